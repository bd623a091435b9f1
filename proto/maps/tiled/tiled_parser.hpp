// The structure of a Tiled file, which is the same in XML and JSON. A subclass gives the syntax.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "proto/maps/tiled/tiled_map.hpp"

namespace gridpath::maps {

template <class Node>
class TiledParser {
 public:
  virtual ~TiledParser() = default;

  Result<SymbolGrid> read(Node root, ReadContext& context) {
    map_.orientation = word(root, "orientation");
    map_.width = count(root, "width");
    map_.height = count(root, "height");
    map_.tile_size = pair(root, "tilewidth", "tileheight");
    map_.infinite = is_infinite(root);
    for (const Node tileset : children(root, "tileset")) read_tileset(tileset);
    read_layers(root, {});
    if (error_) return *error_;
    return tiled_cells(map_, context);
  }

 protected:
  // These three read an attribute. An absent one is an empty word, and no number.
  virtual bool has(Node node, const char* name) = 0;
  virtual std::string word(Node node, const char* name) = 0;
  virtual std::optional<double> number(Node node, const char* name) = 0;

  // `kind` is the name of the XML element.
  virtual std::vector<Node> children(Node node, const std::string& kind) = 0;

  // With each one's type: "group", "objectgroup" or any other for tiles. Images are left out.
  virtual std::vector<std::pair<std::string, Node>> layers(Node parent) = 0;

  virtual bool is_infinite(Node root) = 0;
  virtual void read_properties(Node tileset, std::int64_t first_id) = 0;
  virtual void read_data(Node node, TiledLayer& layer) = 0;
  virtual void read_shape(Node node, TiledObject& object) = 0;

  void fail(std::optional<Error> error) {
    if (!error_) error_ = std::move(error);
  }

  std::int64_t count(Node node, const char* name, std::int64_t otherwise = 0) {
    return tile_count(number(node, name).value_or(otherwise));
  }

  Vec2 pair(Node node, const char* x, const char* y) {
    return {number(node, x).value_or(0), number(node, y).value_or(0)};
  }

  TiledMap map_;
  std::optional<Error> error_;

 private:
  void read_tileset(Node tileset) {
    if (has(tileset, "source")) map_.external_tilesets.push_back(word(tileset, "source"));
    const std::int64_t first_id = count(tileset, "firstgid", 1);
    map_.alignments[first_id] = word(tileset, "objectalignment");
    read_properties(tileset, first_id);
  }

  void read_layers(Node parent, const TiledLayer& group) {
    for (const auto& [type, node] : layers(parent)) {
      TiledLayer layer = group.child(word(node, "name"), pair(node, "offsetx", "offsety"));
      if (type == "group") {
        fail(layer.become_group());
        if (!error_) read_layers(node, layer);
        continue;
      }
      layer.has_objects = type == "objectgroup";
      for (const Node object : children(node, "object")) {
        layer.objects.push_back(read_object(object));
      }
      if (!layer.has_objects) read_data(node, layer);
      fail(map_.add_layer(std::move(layer)));
      if (error_) return;
    }
  }

  TiledObject read_object(Node node) {
    TiledObject object{.at = pair(node, "x", "y"),
                       .size = pair(node, "width", "height"),
                       .rotation = number(node, "rotation").value_or(0),
                       .tile = tile_id(number(node, "gid").value_or(0))};
    if (has(node, "template")) object.shape = TiledObject::Shape::templated;
    if (has(node, "gid")) object.shape = TiledObject::Shape::tile;
    read_shape(node, object);
    return object;
  }
};

}  // namespace gridpath::maps
