// From symbols to terrains.
#include "proto/maps/symbol_grid.hpp"

#include <algorithm>

#include "proto/maps/text/lines.hpp"
#include "proto/text/text.hpp"

namespace gridpath::maps {
namespace {

std::optional<Weight> weight_in_matrix(const std::string& name, ReadContext& context) {
  if (name == ".") return kUnitWeight;
  if (name == "#") return kWall;
  const auto cost = parse_number(name);
  const auto weight = cost ? weight_of(*cost) : std::nullopt;
  if (!weight) return std::nullopt;
  if (auto warning = rounding_warning(*cost, *weight)) context.warn(std::move(*warning));
  return weight;
}

Geometry geometry_of(const SymbolGrid& grid, const Options& options) {
  return {options.layout, options.wrap, options.diagonal_cost.value_or(kRootTwo),
          options.top_left.value_or(grid.origin.value_or(Point{})), grid.floors};
}

Error unknown_symbol(const SymbolGrid& grid, TerrainId symbol, const Options& options) {
  const std::string& name = grid.symbols.all()[symbol].name;
  const auto index = std::find(grid.cells.begin(), grid.cells.end(), symbol) - grid.cells.begin();
  const Point at{static_cast<std::int32_t>(index % grid.width),
                 static_cast<std::int32_t>(index / grid.width)};
  const Point address = address_on(
      at.y / grid.height, Point{at.x, at.y % grid.height} + geometry_of(grid, options).top_left);
  const std::string quoted = text::quote(name);
  std::string key;
  text::append_json_string(key, text::printable(name));
  const bool number = grid.numbers_are_costs && parse_number(name);
  Error error = bad_map((number ? "the number " + name : "the symbol " + quoted) + " at " +
                        describe_address(address) + " " +
                        (number ? "is not a cost from 0.001 to 10000" : "is unknown") +
                        "; give it a cost or \"wall\" in `legend`, such as {" + key +
                        ":\"wall\"}, or cover all such with `others`");
  const auto row = static_cast<std::size_t>(at.y);
  if (row < grid.lines.size()) error = error_on_line(error.code, grid.lines[row], error.detail);
  if (grid.field_of) error.field = grid.field_of(at);
  return error;
}

Result<Legend> merged_legend(const Legend& defaults, const Options& options) {
  Legend legend = defaults;
  for (const Terrain& terrain : options.legend) {
    const auto usual = defaults.resolve(terrain.name);
    const auto id = legend.set(usual ? defaults[*usual].name : terrain.name, terrain.weight);
    if (!id) return id.error();
  }
  return legend;
}

Result<TerrainId> terrain_of(const SymbolGrid& grid, TerrainId id, Legend& legend,
                             ReadContext& context) {
  const Symbols::Symbol& symbol = grid.symbols.all()[id];
  if (const auto known = legend.resolve(symbol.name)) return *known;
  std::optional<Weight> weight = context.options.others ? context.options.others : symbol.implied;
  if (!weight && grid.numbers_are_costs) weight = weight_in_matrix(symbol.name, context);
  if (!weight) return unknown_symbol(grid, id, context.options);
  if (const auto error = Legend::check_name(symbol.name)) {
    return bad_map("the symbol " + text::quote(symbol.name) + " cannot be used: " + error->detail);
  }
  return legend.set(symbol.name, *weight);
}

// A legend that opens a number other than 1 suggests that numbers are codes, such as tile ids, and
// those must not pass for costs.
void warn_of_codes(const SymbolGrid& grid, ReadContext& context) {
  const Options& options = context.options;
  const auto opens_another = [](const Terrain& terrain) {
    return terrain.weight == kUnitWeight && terrain.name != "1" && parse_number(terrain.name);
  };
  if (std::none_of(options.legend.begin(), options.legend.end(), opens_another)) return;
  const auto& symbols = grid.symbols.all();
  const auto left = [&](const Symbols::Symbol& symbol) {
    return !options.legend_names(symbol.name);
  };
  if (options.others) {
    const bool one_is_open = grid.defaults[0].weight != *options.others;
    if (one_is_open && grid.symbols.find("1") != Symbols::kNone && !options.legend_names("1")) {
      context.warn("1 is open by default, and `others` does not cover it; name it in `legend`");
    }
  } else if (options.legend_names("-1") && std::any_of(symbols.begin(), symbols.end(), left)) {
    context.warn(
        "numbers that the legend lacks were read as costs; if they are Tiled's tile ids, "
        "give others=wall");
  }
}

}  // namespace

TerrainId Symbols::add(std::string_view spelling, const std::string& name,
                       std::optional<Weight> implied) {
  TerrainId symbol = find(name);
  if (symbol == kNone) {
    if (symbols_.size() == Legend::kMaxTerrains) return kNone;
    symbol = static_cast<TerrainId>(symbols_.size());
    symbols_.push_back({name, implied});
    remember(name, symbol);
  }
  // One number has endless spellings, and this is only a cache of them.
  if (by_spelling_.size() < 2 * Legend::kMaxTerrains) remember(spelling, symbol);
  return symbol;
}

void Symbols::remember(std::string_view spelling, TerrainId symbol) {
  if (spelling.size() == 1) {
    by_byte_[static_cast<unsigned char>(spelling[0])] = symbol;
  } else {
    by_spelling_.emplace(spelling, symbol);
  }
}

Error too_many_symbols() {
  return {Code::too_large, "the map has more than 65535 different terrains; round its costs"};
}

std::optional<Error> SymbolGrid::allocate(ReadContext& context, std::int64_t columns,
                                          std::int64_t rows, TerrainId symbol) {
  if (auto error = context.check_size(columns, rows)) return error;
  const auto count = static_cast<std::size_t>(columns * rows);
  if (auto error = context.admit(count)) return error;
  width = static_cast<std::int32_t>(columns);
  height = static_cast<std::int32_t>(rows);
  cells.assign(count, symbol);
  return std::nullopt;
}

std::optional<Error> SymbolGrid::add_floor(SymbolGrid floor) {
  std::vector<TerrainId> own;
  for (const Symbols::Symbol& symbol : floor.symbols.all()) {
    own.push_back(symbols.add(symbol.name, symbol.name, symbol.implied));
    if (own.back() == Symbols::kNone) return too_many_symbols();
  }
  for (const TerrainId cell : floor.cells) cells.push_back(own[cell]);

  // The terrains of text include those of numbers.
  if (floors == 0 || floor.defaults.size() > defaults.size()) defaults = std::move(floor.defaults);
  numbers_are_costs = numbers_are_costs || floor.numbers_are_costs;
  field_of = [above = std::move(field_of), here = std::move(floor.field_of),
              top = floors * height](Point p) {
    if (p.y < top) return above(p);
    return here ? here({p.x, p.y - top}) : "";
  };
  ++floors;
  return std::nullopt;
}

Legend text_terrains() {
  Legend legend;
  for (Weight digit = 0; digit <= 9; ++digit) {
    static_cast<void>(legend.set(std::to_string(digit), digit * kUnitWeight));
  }
  return legend;
}

Legend number_terrains() { return Legend("1", "0"); }

Result<GridData> apply_legend(SymbolGrid grid, ReadContext& context) {
  Result<Legend> legend = merged_legend(grid.defaults, context.options);
  if (!legend) return legend.error();

  // A reader may have met symbols that no cell ended up with, as in a palette.
  std::vector<std::uint8_t> used(grid.symbols.all().size());
  for (const TerrainId cell : grid.cells) used[cell] = 1;

  std::vector<TerrainId> terrains(used.size());
  bool any_open = false;
  for (std::size_t i = 0; i < used.size(); ++i) {
    if (used[i] == 0) continue;
    const auto terrain = terrain_of(grid, static_cast<TerrainId>(i), *legend, context);
    if (!terrain) return terrain.error();
    terrains[i] = *terrain;
    any_open = any_open || (*legend)[*terrain].weight != kWall;
  }
  if (grid.numbers_are_costs) warn_of_codes(grid, context);
  if (!any_open) context.warn("the map has no open cell at all");

  for (TerrainId& cell : grid.cells) cell = terrains[cell];
  const Geometry geometry = geometry_of(grid, context.options);
  // A file's own rule is one for squares.
  const Diagonal implied = is_hex(geometry.layout) ? Diagonal::never : grid.diagonal;
  return GridData{
      grid.width,         grid.height,           context.options.diagonal.value_or(implied),
      std::move(*legend), std::move(grid.cells), geometry};
}

}  // namespace gridpath::maps
