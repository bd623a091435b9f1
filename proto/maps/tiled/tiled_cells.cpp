// Paints the cells of a Tiled map: its ground first, from a terrain layer or the properties of
// tiles, and then its walls.
#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_map>

#include "proto/maps/tiled/tiled_map.hpp"
#include "proto/text/text.hpp"

namespace gridpath::maps {
namespace {

class TiledCells {
 public:
  TiledCells(const TiledMap& map, const ChosenLayers& chosen, ReadContext& context)
      : map_(map),
        context_(context),
        options_(context.options),
        walls_(chosen.walls),
        terrain_(chosen.terrain) {}

  Result<SymbolGrid> read() {
    if (auto error = allocate()) return *error;
    if (auto error = terrain_.empty() ? paint_properties() : paint_terrain()) return *error;
    if (auto error = paint_property_walls()) return *error;
    for (const TiledLayer* layer : walls_) {
      const auto error =
          layer->has_objects
              ? draw_objects(map_, *layer, origin_, wall_, grid_, work_)
              : for_each_tile(*layer, [&](TerrainId& cell, std::uint32_t /*id*/) { cell = wall_; });
      if (error) return *error;
    }
    if (overflowed_) return too_many_symbols();
    return std::move(grid_);
  }

 private:
  std::optional<Error> allocate() {
    std::int64_t width = map_.width;
    std::int64_t height = map_.height;
    if (map_.infinite) {
      constexpr std::int64_t kFar = std::numeric_limits<std::int32_t>::max();
      std::int64_t left = kFar, top = kFar, right = -kFar, bottom = -kFar;
      for (const TiledLayer& layer : map_.layers) {
        for (const TileBlock& block : layer.blocks) {
          left = std::min(left, block.x);
          top = std::min(top, block.y);
          right = std::max(right, block.x + block.width);
          bottom = std::max(bottom, block.y + block.height);
        }
      }
      if (left != kFar) {
        origin_ = {static_cast<std::int32_t>(left), static_cast<std::int32_t>(top)};
        width = right - left;
        height = bottom - top;
      }
      grid_.origin = origin_;
    }
    wall_ = grid_.symbols.id("#");
    const TerrainId ground = grid_.symbols.id(".");
    if (auto error = grid_.allocate(context_, width, height, ground)) return error;
    work_ = 64 * std::ssize(grid_.cells) + (std::int64_t{1} << 28);
    return std::nullopt;
  }

  std::optional<Error> decode(const TiledLayer& layer, const TileBlock& block) {
    const std::int64_t x = block.x - origin_.x;
    const std::int64_t y = block.y - origin_.y;
    if (block.width < 1 || block.height < 1 || x < 0 || y < 0 || x + block.width > grid_.width ||
        y + block.height > grid_.height) {
      return bad_map("layer " + text::quote(layer.name) + ": its size does not fit the map's");
    }
    // Each layer inflates into the same memory, so it is their time that needs a bound.
    const auto tiles = static_cast<std::size_t>(block.width * block.height);
    decoded_ += tiles;
    if (decoded_ > context_.limits().max_inflated_bytes) {
      return Error{Code::too_large,
                   "the map's layers hold too many tiles; name fewer with `layer`"};
    }
    return decode_tiles(layer, block, ids_);
  }

  // Visits each cell in which the layer has a tile.
  template <class Visit>
  std::optional<Error> for_each_tile(const TiledLayer& layer, Visit visit) {
    if (!layer.blocks.empty() && (layer.offset.x != 0 || layer.offset.y != 0)) {
      context_.warn("the pixel offset of layer " + text::quote(layer.name) + " was not applied");
    }
    for (const TileBlock& block : layer.blocks) {
      if (auto error = decode(layer, block)) return error;
      const std::uint32_t* id = ids_.data();
      for (std::int64_t y = 0; y < block.height; ++y) {
        TerrainId* cell = grid_.row(block.y - origin_.y + y) + (block.x - origin_.x);
        for (std::int64_t x = 0; x < block.width; ++x, ++id) {
          if (*id != 0) visit(cell[x], *id);
        }
      }
    }
    return std::nullopt;
  }

  // Puts, in each cell, the symbol of the topmost tile that has one.
  std::optional<Error> paint(const std::unordered_map<std::uint32_t, TerrainId>& symbols) {
    if (symbols.empty()) return std::nullopt;
    for (const TiledLayer& layer : map_.layers) {
      auto error = for_each_tile(layer, [&](TerrainId& cell, std::uint32_t id) {
        if (const auto found = symbols.find(id); found != symbols.end()) cell = found->second;
      });
      if (error) return error;
    }
    return std::nullopt;
  }

  TerrainId add_symbol(const std::string& name, std::optional<Weight> implied) {
    const TerrainId symbol = grid_.symbols.add(name, name, implied);
    overflowed_ = overflowed_ || symbol == Symbols::kNone;
    return symbol;
  }

  Weight weight_of_cost(double cost) {
    const Weight weight = weight_of(cost).value_or(kWall);
    if (auto warning = rounding_warning(cost, weight)) context_.warn(std::move(*warning));
    return weight;
  }

  std::optional<Error> paint_terrain() {
    const TerrainId empty = add_symbol("0", kWall);
    std::fill(grid_.cells.begin(), grid_.cells.end(), empty);
    std::unordered_map<std::uint32_t, TerrainId> symbols;
    for (const TiledLayer* layer : terrain_) {
      auto error = for_each_tile(*layer, [&](TerrainId& cell, std::uint32_t id) {
        if (overflowed_) return;
        const auto [entry, fresh] = symbols.try_emplace(id);
        if (fresh) entry->second = add_symbol(std::to_string(id), weight_by_properties(id));
        cell = entry->second;
      });
      if (error) return error;
    }
    if (!options_.others && !options_.legend_names("0") &&
        std::find(grid_.cells.begin(), grid_.cells.end(), empty) != grid_.cells.end()) {
      context_.warn("cells with no tile are walls; give tile id 0 a cost in `legend` to open them");
    }
    warn_of_absent_tiles();
    return std::nullopt;
  }

  // Tiled's tileset view and CSV export count from 0, which is an easy slip to make.
  void warn_of_absent_tiles() {
    for (const Terrain& terrain : options_.legend) {
      const auto id = parse_number(terrain.name);
      if (!id || *id == 0 || grid_.symbols.find(terrain.name) != Symbols::kNone) continue;
      const std::string next = terrain_name(*id + 1);
      if (grid_.symbols.find(next) == Symbols::kNone || options_.legend_names(next)) continue;
      context_.warn("the layer has no tile " + terrain.name + " but has " + next +
                    "; a legend takes global tile ids, which count from 1");
      return;
    }
  }

  std::optional<Weight> weight_by_properties(std::uint32_t id) {
    const auto found = map_.tiles.find(id);
    if (found == map_.tiles.end()) return std::nullopt;
    return found->second.wall ? kWall : weight_of_cost(found->second.cost.value_or(1));
  }

  // Where tiles are only ever marked as walkable, the marks would mean nothing unless the other
  // tiles are walls.
  bool only_marked_tiles_are_open() const {
    bool any_walkable = false;
    for (const auto& [id, tile] : map_.tiles) {
      if (tile.wall) return false;
      any_walkable = any_walkable || tile.walkable;
    }
    return any_walkable && walls_.empty();
  }

  std::optional<Error> paint_properties() {
    std::unordered_map<std::uint32_t, TerrainId> symbols;
    if (only_marked_tiles_are_open()) {
      context_.warn("tiles are marked only as walkable, so cells without such a tile are walls");
      std::fill(grid_.cells.begin(), grid_.cells.end(), wall_);
      for (const auto& [id, tile] : map_.tiles) {
        if (tile.walkable) symbols[id] = grid_.symbols.id(".");
      }
      if (auto error = paint(symbols)) return error;
      symbols.clear();
    }
    for (const auto& [id, tile] : map_.tiles) {
      if (!tile.cost || tile.wall) continue;
      const Weight weight = weight_of_cost(*tile.cost);
      const std::string name = terrain_name(static_cast<double>(weight) / kUnitWeight);
      symbols[id] = add_symbol(name, weight);
      // As one of the file's own terrains, it is beyond the reach of `others`.
      if (const auto added = grid_.defaults.set(name, weight); !added) return added.error();
    }
    return paint(symbols);
  }

  // Comes last, so that nothing drawn above a wall opens it. The legend rules a terrain layer.
  std::optional<Error> paint_property_walls() {
    if (!walls_.empty() || !terrain_.empty()) return std::nullopt;
    std::unordered_map<std::uint32_t, TerrainId> symbols;
    for (const auto& [id, tile] : map_.tiles) {
      if (tile.wall) symbols[id] = wall_;
    }
    if (auto error = paint(symbols)) return error;
    for (const TiledLayer& layer : map_.layers) {
      TiledLayer solid{.name = layer.name, .offset = layer.offset};
      std::copy_if(layer.objects.begin(), layer.objects.end(), std::back_inserter(solid.objects),
                   [&](const TiledObject& object) { return symbols.contains(object.tile); });
      if (solid.objects.empty()) continue;
      if (auto error = draw_objects(map_, solid, origin_, wall_, grid_, work_)) return error;
    }
    return std::nullopt;
  }

  const TiledMap& map_;
  ReadContext& context_;
  const Options& options_;
  const LayerList& walls_;
  const LayerList& terrain_;
  SymbolGrid grid_;
  Point origin_;
  TerrainId wall_ = 0;
  bool overflowed_ = false;
  std::vector<std::uint32_t> ids_;
  std::size_t decoded_ = 0;
  std::int64_t work_ = 0;
};

}  // namespace

Result<SymbolGrid> tiled_cells(const TiledMap& map, ReadContext& context) {
  if (map.orientation == "hexagonal" || map.orientation == "staggered") {
    return Error{Code::unsupported,
                 map.orientation +
                     " Tiled files are not read yet, only orthogonal and isometric ones; "
                     "export the layer as CSV, and upload that with a `layout`"};
  }
  if (map.orientation != "orthogonal" && map.orientation != "isometric" &&
      !map.orientation.empty()) {
    return Error{Code::unsupported,
                 "the orientation " + text::quote(map.orientation) + " is not supported"};
  }
  const Result<ChosenLayers> chosen = choose_layers(map, context);
  if (!chosen) return chosen.error();
  return TiledCells(map, *chosen, context).read();
}

}  // namespace gridpath::maps
