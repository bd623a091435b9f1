// A Tiled map as far as walls and costs go. TMX and TMJ both parse into this.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "proto/maps/symbol_grid.hpp"

namespace gridpath::maps {

// The four bits above these say how a tile is flipped or turned.
inline constexpr std::uint32_t kTileIdBits = 0x0FFF'FFFF;

struct Vec2 {
  double x = 0;
  double y = 0;
};

// A finite layer's tiles, or one chunk of an infinite layer's. They are decoded only if needed.
struct TileBlock {
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::int64_t width = 0;
  std::int64_t height = 0;
  std::string_view text;                           // CSV or base64,
  const std::deque<std::uint32_t>* ids = nullptr;  // or a JSON array.
};

struct TiledObject {
  enum class Shape : std::uint8_t { rectangle, ellipse, polygon, polyline, tile, text, templated };
  Shape shape = Shape::rectangle;
  Vec2 at;
  Vec2 size;
  double rotation = 0;  // Degrees, clockwise, about `at`.
  std::vector<Vec2> points;
  std::uint32_t tile = 0;  // A tile object's global id.
};

struct TiledLayer {
  std::string name;
  std::vector<std::string> groups;  // Around it, outermost first.
  Vec2 offset;                      // In pixels, with those of its groups.
  bool has_objects = false;
  std::vector<TiledObject> objects;
  std::string encoding;
  std::string compression;
  std::vector<TileBlock> blocks;

  // A layer inside this one, which is a group or, at the top, an empty layer.
  TiledLayer child(std::string_view child_name, Vec2 child_offset) const;

  // Fails if groups nest too deep.
  std::optional<Error> become_group();
};

// What a tile's properties say.
struct TileProperties {
  bool wall = false;
  bool walkable = false;
  std::optional<double> cost;
};

struct TiledMap {
  std::string orientation;
  std::int64_t width = 0;
  std::int64_t height = 0;
  Vec2 tile_size;
  bool infinite = false;
  std::vector<TiledLayer> layers;                 // Bottom first, out of their groups.
  std::map<std::uint32_t, TileProperties> tiles;  // By global id.
  std::vector<std::string> external_tilesets;
  std::map<std::int64_t, std::string> alignments;  // Each tileset's, by its first global id.

  // Fails if there are too many.
  std::optional<Error> add_layer(TiledLayer layer);

  // Notes the property if it is one of those that say what a tile is.
  std::optional<Error> add_property(std::int64_t tile, std::string_view name,
                                    std::string_view value);
};

// A whole number of tiles, kept small enough that sums cannot overflow.
std::int64_t tile_count(double number);

// A gid with its flag bits, if the number is one. Some writers give a flipped tile as negative.
std::optional<std::uint32_t> flagged_tile_id(double number);

// An object's gid, without the flag bits.
std::uint32_t tile_id(double number);

// Decodes one block, row by row, into `ids`, without the flag bits.
std::optional<Error> decode_tiles(const TiledLayer& layer, const TileBlock& block,
                                  std::vector<std::uint32_t>& ids);

// Makes a wall of every cell that one of the layer's shapes overlaps. `origin` is the tile at the
// grid's top left. `work` is lowered by the cells and edges visited, and may not run out.
std::optional<Error> draw_objects(const TiledMap& map, const TiledLayer& layer, Point origin,
                                  TerrainId wall, SymbolGrid& grid, std::int64_t& work);

using LayerList = std::vector<const TiledLayer*>;

struct ChosenLayers {
  LayerList walls;
  LayerList terrain;
};

// Fails, listing the layers, if nothing says what a wall is.
Result<ChosenLayers> choose_layers(const TiledMap& map, ReadContext& context);

// Picks the layers that the options ask for and makes cells of them.
Result<SymbolGrid> tiled_cells(const TiledMap& map, ReadContext& context);

}  // namespace gridpath::maps
