// The parts of reading a Tiled map that TMX and TMJ share.
#include "proto/maps/tiled/tiled_map.hpp"

#include <algorithm>
#include <cmath>

#include "proto/text/text.hpp"

namespace gridpath::maps {

TiledLayer TiledLayer::child(std::string_view child_name, Vec2 child_offset) const {
  constexpr std::size_t kLongestLayerName = 256;
  return {std::string(child_name.substr(0, kLongestLayerName)),
          groups,
          {offset.x + child_offset.x, offset.y + child_offset.y}};
}

std::optional<Error> TiledLayer::become_group() {
  constexpr std::size_t kDeepestGroup = 32;
  if (groups.size() == kDeepestGroup) return bad_map("groups of layers nest more than 32 deep");
  groups.push_back(name);
  return std::nullopt;
}

std::optional<Error> TiledMap::add_layer(TiledLayer layer) {
  constexpr std::size_t kMostLayers = 4096;
  if (layers.size() == kMostLayers) return Error{Code::too_large, "the map has over 4096 layers"};
  layers.push_back(std::move(layer));
  return std::nullopt;
}

std::optional<Error> TiledMap::add_property(std::int64_t tile, std::string_view name,
                                            std::string_view value) {
  const std::string key = text::lower(text::trim(name));
  if (key != "collides" && key != "solid" && key != "walkable" && key != "cost")
    return std::nullopt;
  const auto fail = [&](const std::string& expected) {
    return bad_map("tile " + std::to_string(tile) + ": the property " + key + " is " +
                   text::quote(value) + "; expected " + expected);
  };
  const std::string word = text::lower(text::trim(value));
  TileProperties& meaning = tiles[static_cast<std::uint32_t>(tile)];
  if (key == "cost") {
    const auto cost = word == "wall" ? 0 : parse_number(word);
    if (!cost || (*cost != 0 && !weight_of(*cost))) return fail("0 for a wall, or 0.001 to 10000");
    meaning.cost = cost;
    meaning.wall = meaning.wall || *cost == 0;
    return std::nullopt;
  }
  const bool yes = word == "true" || word == "1" || word == "yes";
  if (!yes && word != "false" && word != "0" && word != "no") return fail("true or false");
  meaning.wall = meaning.wall || yes != (key == "walkable");
  meaning.walkable = meaning.walkable || (yes && key == "walkable");
  return std::nullopt;
}

std::int64_t tile_count(double number) {
  return std::isnan(number) ? 0 : static_cast<std::int64_t>(std::clamp(number, -0x1p30, 0x1p30));
}

std::optional<std::uint32_t> flagged_tile_id(double number) {
  if (number != std::floor(number) || number < -0x1p31 || number >= 0x1p32) return std::nullopt;
  return static_cast<std::uint32_t>(static_cast<std::int64_t>(number));
}

std::uint32_t tile_id(double number) {
  if (!(std::abs(number) < 0x1p32)) return 0;
  return static_cast<std::uint32_t>(static_cast<std::int64_t>(number)) & kTileIdBits;
}

}  // namespace gridpath::maps
