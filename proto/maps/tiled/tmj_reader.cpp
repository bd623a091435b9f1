// Tiled's JSON format. Arrays of tile ids go past the tree, at four bytes a tile.
#include <cmath>

#include "proto/maps/readers.hpp"
#include "proto/maps/tiled/tiled_map.hpp"
#include "proto/text/text.hpp"

namespace gridpath::maps {
namespace {

// Keeps every "data" array. The tree's empty array holds its place in the list as its number.
class TileArrays : public JsonSink {
 public:
  explicit TileArrays(Reading& reading) : reading_(reading) {}

  JsonSink* divert(JsonValue& array) {
    if (array.key != "data") return nullptr;
    array.number = static_cast<double>(arrays_.size());
    arrays_.emplace_back();
    return this;
  }

  std::optional<Error> value(const JsonValue& value, std::size_t /*depth*/) override {
    const double id = value.as_number().value_or(0.5);
    // Some writers give a flipped tile as a signed number.
    if (id != std::floor(id) || id < -0x1p31 || id >= 0x1p32) {
      return bad_map("a layer's data holds something that is not a tile id");
    }
    arrays_.back().push_back(static_cast<std::uint32_t>(static_cast<std::int64_t>(id)));
    return grow(sizeof(std::uint32_t));
  }

  std::optional<Error> close(std::size_t /*depth*/) override {
    constexpr std::size_t kEmptyDequeBytes = 700;
    return grow(kEmptyDequeBytes);
  }

  const std::deque<std::uint32_t>& of(const JsonValue& array) const {
    return arrays_[static_cast<std::size_t>(array.number)];
  }

 private:
  std::optional<Error> grow(std::size_t bytes) {
    unadmitted_ += bytes;
    if (unadmitted_ < (std::size_t{1} << 20)) return std::nullopt;
    return reading_.admit(std::exchange(unadmitted_, 0));
  }

  Reading& reading_;
  std::deque<std::deque<std::uint32_t>> arrays_;
  std::size_t unadmitted_ = 0;
};

const JsonValue& member(const JsonValue& object, std::string_view key) {
  static const JsonValue kAbsent;
  const JsonValue* found = object.find(key);
  return found != nullptr ? *found : kAbsent;
}

std::string word_of(const JsonValue& value) {
  if (value.kind == JsonKind::boolean) return value.number != 0 ? "true" : "false";
  if (value.kind == JsonKind::number) return terrain_name(value.number);
  return value.kind == JsonKind::string ? value.text : "";
}

class TmjParser {
 public:
  explicit TmjParser(const TileArrays& arrays) : arrays_(arrays) {}

  Result<TiledMap> parse(const JsonValue& root) {
    map_.orientation = word_of(member(root, "orientation"));
    map_.width = count(root, "width");
    map_.height = count(root, "height");
    map_.tile_size = {number(root, "tilewidth"), number(root, "tileheight")};
    map_.infinite = member(root, "infinite").number != 0;
    for (const JsonValue& tileset : member(root, "tilesets").items) read_tileset(tileset);
    read_layers(root, {});
    if (error_) return *error_;
    return std::move(map_);
  }

 private:
  void fail(std::optional<Error> error) {
    if (!error_) error_ = std::move(error);
  }

  double number(const JsonValue& object, std::string_view key, double otherwise = 0) {
    const JsonValue& value = member(object, key);
    if (value.kind == JsonKind::null) return otherwise;
    const auto found = value.as_number();
    if (!found) fail(bad_map("the field " + text::quote(key) + " is not a number"));
    return found.value_or(0);
  }

  std::int64_t count(const JsonValue& object, std::string_view key, std::int64_t otherwise = 0) {
    return tile_count(number(object, key, static_cast<double>(otherwise)));
  }

  // Before version 1.2, tiles and properties were objects keyed by id and by name.
  void read_tileset(const JsonValue& tileset) {
    if (const JsonValue* source = tileset.find("source")) {
      map_.external_tilesets.push_back(word_of(*source));
    }
    const std::int64_t first = count(tileset, "firstgid", 1);
    map_.alignments[first] = word_of(member(tileset, "objectalignment"));
    for (const JsonValue& tile : member(tileset, "tiles").items) {
      read_properties(first + count(tile, "id"), member(tile, "properties"));
    }
    for (const JsonValue& tile : member(tileset, "tileproperties").items) {
      read_properties(first + tile_count(parse_number(tile.key).value_or(0)), tile);
    }
  }

  void read_properties(std::int64_t tile, const JsonValue& properties) {
    const bool keyed = properties.kind == JsonKind::object;
    for (const JsonValue& property : properties.items) {
      fail(map_.add_property(tile, keyed ? property.key : word_of(member(property, "name")),
                             word_of(keyed ? property : member(property, "value"))));
    }
  }

  void read_layers(const JsonValue& parent, const TiledLayer& group) {
    for (const JsonValue& node : member(parent, "layers").items) {
      const std::string kind = word_of(member(node, "type"));
      if (kind == "imagelayer") continue;
      TiledLayer layer = group.child(word_of(member(node, "name")),
                                     {number(node, "offsetx"), number(node, "offsety")});
      if (kind == "group") {
        fail(layer.become_group());
        if (!error_) read_layers(node, layer);
        continue;
      }
      layer.has_objects = kind == "objectgroup";
      for (const JsonValue& object : member(node, "objects").items) {
        layer.objects.push_back(read_object(object));
      }
      if (!layer.has_objects) read_data(node, layer);
      fail(map_.add_layer(std::move(layer)));
      if (error_) return;
    }
  }

  void read_data(const JsonValue& node, TiledLayer& layer) {
    layer.encoding = word_of(member(node, "encoding"));
    layer.compression = word_of(member(node, "compression"));
    for (const JsonValue& chunk : member(node, "chunks").items) {
      layer.blocks.push_back(read_block(chunk, count(chunk, "x"), count(chunk, "y")));
    }
    if (node.find("data") != nullptr || (layer.blocks.empty() && !map_.infinite)) {
      layer.blocks.push_back(read_block(node, 0, 0));
    }
  }

  TileBlock read_block(const JsonValue& node, std::int64_t x, std::int64_t y) {
    TileBlock block{x, y, count(node, "width", map_.width), count(node, "height", map_.height)};
    const JsonValue& data = member(node, "data");
    if (data.kind == JsonKind::array) block.ids = &arrays_.of(data);
    if (data.kind == JsonKind::string) block.text = data.text;
    return block;
  }

  TiledObject read_object(const JsonValue& node) {
    using Shape = TiledObject::Shape;
    TiledObject object{.at = {number(node, "x"), number(node, "y")},
                       .size = {number(node, "width"), number(node, "height")},
                       .rotation = number(node, "rotation"),
                       .tile = tile_id(number(node, "gid"))};
    if (node.find("template") != nullptr) object.shape = Shape::templated;
    if (node.find("gid") != nullptr) object.shape = Shape::tile;
    if (member(node, "ellipse").number != 0) object.shape = Shape::ellipse;
    if (node.find("text") != nullptr) object.shape = Shape::text;
    for (const Shape shape : {Shape::polygon, Shape::polyline}) {
      for (const JsonValue& p :
           member(node, shape == Shape::polygon ? "polygon" : "polyline").items) {
        object.shape = shape;
        object.points.push_back({number(p, "x"), number(p, "y")});
      }
    }
    return object;
  }

  const TileArrays& arrays_;
  TiledMap map_;
  std::optional<Error> error_;
};

}  // namespace

Result<Sheet> read_tmj(std::string_view json, Reading& reading) {
  TileArrays arrays(reading);
  JsonHooks hooks;
  hooks.divert = [&](JsonValue& array, std::size_t /*depth*/) { return arrays.divert(array); };
  hooks.admit = [&](std::size_t bytes) { return reading.admit(bytes); };
  // Base64 data is kept in the tree as text.
  if (auto error = reading.admit(json.size())) return *error;
  const Result<JsonValue> root = parse_json(json, reading.limits().max_json_depth, hooks);
  if (!root) return root.error();
  if (member(*root, "layers").kind != JsonKind::array) {
    return bad_map("this JSON has no \"layers\", so it is not a Tiled map");
  }
  const Result<TiledMap> map = TmjParser(arrays).parse(*root);
  if (!map) return map.error();
  return tiled_cells(*map, reading);
}

}  // namespace gridpath::maps
