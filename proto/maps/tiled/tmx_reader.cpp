// Tiled's XML format. A path that the file names is never opened.
#include <algorithm>
#include <pugixml.hpp>

#include "proto/maps/readers.hpp"
#include "proto/maps/tiled/tiled_map.hpp"
#include "proto/text/text.hpp"

namespace gridpath::maps {
namespace {

// If `xml` starts with <tile/> or <tile gid="N"/>, takes it off and gives the id.
std::optional<std::string_view> take_tile_element(std::string_view& xml) {
  if (!xml.starts_with("<tile")) return std::nullopt;
  std::string_view rest = xml.substr(5);
  std::string_view id = "0";
  if (rest.starts_with(" gid=\"") || rest.starts_with(" gid='")) {
    id = rest.substr(6, rest.substr(6, 12).find(rest[5]));
    if (!is_digits(id)) return std::nullopt;
    rest.remove_prefix(std::min(rest.size(), 7 + id.size()));
  }
  if (rest.starts_with(' ')) rest.remove_prefix(1);
  if (!rest.starts_with("/>")) return std::nullopt;
  xml = rest.substr(2);
  return id;
}

// The XML encoding has an element for each tile, and a node takes 100 bytes. This copy, which
// pugixml needs anyway, has them as CSV, on the same lines.
std::string with_tile_elements_as_csv(std::string_view xml) {
  std::string out;
  out.reserve(xml.size());
  while (!xml.empty()) {
    if (const auto id = take_tile_element(xml)) {
      out += *id;
      out += ',';
    } else {
      const std::size_t next = std::min(xml.find('<', 1), xml.size());
      out += xml.substr(0, next);
      xml.remove_prefix(next);
    }
  }
  return out;
}

class TmxParser {
 public:
  Result<TiledMap> parse(pugi::xml_node root) {
    map_.orientation = root.attribute("orientation").value();
    map_.width = count(root, "width");
    map_.height = count(root, "height");
    map_.tile_size = {number(root, "tilewidth"), number(root, "tileheight")};
    map_.infinite = root.attribute("infinite").as_bool();
    for (const pugi::xml_node tileset : root.children("tileset")) read_tileset(tileset);
    read_layers(root, {});
    if (error_) return *error_;
    return std::move(map_);
  }

 private:
  void fail(std::optional<Error> error) {
    if (!error_) error_ = std::move(error);
  }

  double number(std::string_view spelling, const char* what) {
    const auto value = parse_number(text::trim(spelling));
    if (!value)
      fail(bad_map(std::string(what) + " is " + text::quote(spelling) + ", not a number"));
    return value.value_or(0);
  }

  double number(pugi::xml_node node, const char* name) {
    return number(node.attribute(name).as_string("0"), name);
  }

  std::int64_t count(pugi::xml_node node, const char* name, std::int64_t otherwise = 0) {
    return node.attribute(name).empty() ? otherwise : tile_count(number(node, name));
  }

  void read_tileset(pugi::xml_node tileset) {
    if (const pugi::xml_attribute source = tileset.attribute("source")) {
      map_.external_tilesets.emplace_back(source.value());
    }
    const std::int64_t first = count(tileset, "firstgid", 1);
    map_.alignments[first] = tileset.attribute("objectalignment").value();
    for (const pugi::xml_node tile : tileset.children("tile")) {
      for (const pugi::xml_node property : tile.child("properties").children("property")) {
        fail(map_.add_property(first + count(tile, "id"), property.attribute("name").value(),
                               property.attribute("value").as_string(property.child_value())));
      }
    }
  }

  void read_layers(pugi::xml_node parent, const TiledLayer& group) {
    for (const pugi::xml_node node : parent.children()) {
      const std::string_view kind = node.name();
      if (kind != "layer" && kind != "objectgroup" && kind != "group") continue;
      TiledLayer layer = group.child(node.attribute("name").value(),
                                     {number(node, "offsetx"), number(node, "offsety")});
      if (kind == "group") {
        fail(layer.become_group());
        if (!error_) read_layers(node, layer);
        continue;
      }
      layer.has_objects = kind == "objectgroup";
      for (const pugi::xml_node object : node.children("object")) {
        layer.objects.push_back(read_object(object));
      }
      if (!layer.has_objects) read_data(node, layer);
      fail(map_.add_layer(std::move(layer)));
      if (error_) return;
    }
  }

  void read_data(pugi::xml_node node, TiledLayer& layer) {
    const pugi::xml_node data = node.child("data");
    layer.encoding = data.attribute("encoding").value();
    layer.compression = data.attribute("compression").value();
    for (const pugi::xml_node chunk : data.children("chunk")) {
      layer.blocks.push_back({count(chunk, "x"), count(chunk, "y"), count(chunk, "width"),
                              count(chunk, "height"), data_text(chunk)});
    }
    const std::string_view tiles = data_text(data);
    if (layer.blocks.empty() && (!map_.infinite || !text::trim(tiles).empty())) {
      layer.blocks.push_back(
          {0, 0, count(node, "width", map_.width), count(node, "height", map_.height), tiles});
    }
  }

  // Comments split the text, and tile elements in an unusual spelling are still elements.
  std::string_view data_text(pugi::xml_node data) {
    if (!data.child("tile") && data.first_child() == data.last_child()) return data.child_value();
    std::string joined;
    for (const pugi::xml_node child : data.children()) {
      const bool tile = std::string_view(child.name()) == "tile";
      joined += tile ? child.attribute("gid").as_string("0") : child.value();
      if (tile) joined += ',';
    }
    data.remove_attribute("joined");
    pugi::xml_attribute kept = data.append_attribute("joined");
    kept.set_value(joined.c_str());
    return kept.value();
  }

  TiledObject read_object(pugi::xml_node node) {
    using Shape = TiledObject::Shape;
    TiledObject object{.at = {number(node, "x"), number(node, "y")},
                       .size = {number(node, "width"), number(node, "height")},
                       .rotation = number(node, "rotation"),
                       .tile = tile_id(number(node, "gid"))};
    if (!node.attribute("template").empty()) object.shape = Shape::templated;
    if (!node.attribute("gid").empty()) object.shape = Shape::tile;
    if (!node.child("ellipse").empty()) object.shape = Shape::ellipse;
    if (!node.child("text").empty()) object.shape = Shape::text;
    for (const Shape shape : {Shape::polygon, Shape::polyline}) {
      if (const pugi::xml_node path =
              node.child(shape == Shape::polygon ? "polygon" : "polyline")) {
        object.shape = shape;
        object.points = read_points(path.attribute("points").value());
      }
    }
    return object;
  }

  // "0,0 16,0 16,8"
  std::vector<Vec2> read_points(std::string_view list) {
    std::vector<Vec2> points;
    for (list = text::trim(list); !list.empty() && !error_;) {
      const std::string_view pair = list.substr(0, list.find(' '));
      const std::size_t comma = std::min(pair.find(','), pair.size() - 1);
      points.push_back({number(pair.substr(0, comma), "a point's x"),
                        number(pair.substr(comma + 1), "a point's y")});
      list = text::trim(list.substr(pair.size()));
    }
    return points;
  }

  TiledMap map_;
  std::optional<Error> error_;
};

}  // namespace

Result<Sheet> read_tmx(std::string_view xml, Reading& reading) {
  constexpr std::size_t kMostNodes = std::size_t{1} << 22;
  constexpr std::size_t kBytesPerNode = 128;
  if (auto error = reading.admit(xml.size())) return *error;
  std::string compact = with_tile_elements_as_csv(xml);
  const auto nodes = static_cast<std::size_t>(
      std::count_if(compact.begin(), compact.end(), [](char c) { return c == '<' || c == '='; }));
  if (nodes > kMostNodes) {
    return Error{Code::too_large, "the XML has over four million tags and attributes"};
  }
  if (auto error = reading.admit(nodes * kBytesPerNode)) return *error;

  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer_inplace(
      compact.data(), compact.size(), pugi::parse_default & ~pugi::parse_eol);
  if (!parsed) {
    // Parsing in place has overwritten some line ends.
    std::string().swap(compact);
    return error_on_line(
        Code::bad_map,
        line_at(with_tile_elements_as_csv(xml), static_cast<std::size_t>(parsed.offset)),
        std::string("the XML is damaged: ") + parsed.description());
  }
  const pugi::xml_node root = document.document_element();
  if (std::string_view(root.name()) != "map") {
    return bad_map("this XML holds " + text::quote(root.name()) + ", not a Tiled \"map\"");
  }
  const Result<TiledMap> map = TmxParser().parse(root);
  if (!map) return map.error();
  return tiled_cells(*map, reading);
}

}  // namespace gridpath::maps
