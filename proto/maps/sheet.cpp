// From symbols to terrains.
#include "proto/maps/sheet.hpp"

#include <algorithm>

#include "proto/maps/text/lines.hpp"
#include "proto/text/text.hpp"

namespace gridpath::maps {
namespace {

std::optional<Weight> weight_in_matrix(const std::string& name, Reading& reading) {
  if (name == ".") return kUnitWeight;
  if (name == "#") return kWall;
  const auto cost = parse_number(name);
  const auto weight = cost ? weight_of(*cost) : std::nullopt;
  if (!weight) return std::nullopt;
  if (auto warning = rounding_warning(*cost, *weight)) reading.warn(std::move(*warning));
  return weight;
}

Error unknown_symbol(const Sheet& sheet, TerrainId symbol) {
  const std::string& name = sheet.symbols.all()[symbol].name;
  const auto index =
      std::find(sheet.cells.begin(), sheet.cells.end(), symbol) - sheet.cells.begin();
  const Point at{static_cast<std::int32_t>(index % sheet.width),
                 static_cast<std::int32_t>(index / sheet.width)};
  const std::string quoted = text::quote(name);
  std::string key;
  text::append_json_string(key, text::printable(name));
  const bool number = sheet.numbers_are_costs && parse_number(name);
  Error error = bad_map((number ? "the number " + name : "the symbol " + quoted) + " at [" +
                        std::to_string(at.x) + "," + std::to_string(at.y) + "] " +
                        (number ? "is not a cost from 0.001 to 10000" : "is unknown") +
                        "; give it a cost or \"wall\" in `legend`, such as {" + key +
                        ":\"wall\"}, or cover all such with `others`");
  const auto row = static_cast<std::size_t>(at.y);
  if (row < sheet.lines.size()) error = error_on_line(error.code, sheet.lines[row], error.detail);
  if (sheet.field_of) error.field = sheet.field_of(at);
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

Result<TerrainId> terrain_of(const Sheet& sheet, TerrainId id, Legend& legend, Reading& reading) {
  const Symbols::Symbol& symbol = sheet.symbols.all()[id];
  if (const auto known = legend.resolve(symbol.name)) return *known;
  std::optional<Weight> weight = reading.options.others ? reading.options.others : symbol.implied;
  if (!weight && sheet.numbers_are_costs) weight = weight_in_matrix(symbol.name, reading);
  if (!weight) return unknown_symbol(sheet, id);
  if (const auto error = Legend::check_name(symbol.name)) {
    return bad_map("the symbol " + text::quote(symbol.name) + " cannot be used: " + error->detail);
  }
  return legend.set(symbol.name, *weight);
}

// A legend that opens a number other than 1 suggests that numbers are codes, such as tile ids, and
// those must not pass for costs.
void warn_of_codes(const Sheet& sheet, Reading& reading) {
  const Options& options = reading.options;
  const auto opens_another = [](const Terrain& terrain) {
    return terrain.weight == kUnitWeight && terrain.name != "1" && parse_number(terrain.name);
  };
  if (std::none_of(options.legend.begin(), options.legend.end(), opens_another)) return;
  const auto& symbols = sheet.symbols.all();
  const auto left = [&](const Symbols::Symbol& symbol) {
    return !options.legend_names(symbol.name);
  };
  if (options.others) {
    const bool one_is_open = sheet.defaults[0].weight != *options.others;
    if (one_is_open && sheet.symbols.find("1") != Symbols::kNone && !options.legend_names("1")) {
      reading.warn("1 is open by default, and `others` does not cover it; name it in `legend`");
    }
  } else if (options.legend_names("-1") && std::any_of(symbols.begin(), symbols.end(), left)) {
    reading.warn(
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

std::optional<Error> Sheet::allocate(Reading& reading, std::int64_t columns, std::int64_t rows,
                                     TerrainId symbol) {
  if (auto error = reading.check_size(columns, rows)) return error;
  const auto count = static_cast<std::size_t>(columns * rows);
  if (auto error = reading.admit(count * sizeof(TerrainId), count)) return error;
  width = static_cast<std::int32_t>(columns);
  height = static_cast<std::int32_t>(rows);
  cells.assign(count, symbol);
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

Result<GridData> apply_legend(Sheet sheet, Reading& reading) {
  Result<Legend> legend = merged_legend(sheet.defaults, reading.options);
  if (!legend) return legend.error();

  // A reader may have met symbols that no cell ended up with, as in a palette.
  std::vector<std::uint8_t> used(sheet.symbols.all().size());
  for (const TerrainId cell : sheet.cells) used[cell] = 1;

  std::vector<TerrainId> terrains(used.size());
  bool any_open = false;
  for (std::size_t i = 0; i < used.size(); ++i) {
    if (used[i] == 0) continue;
    const auto terrain = terrain_of(sheet, static_cast<TerrainId>(i), *legend, reading);
    if (!terrain) return terrain.error();
    terrains[i] = *terrain;
    any_open = any_open || (*legend)[*terrain].weight != kWall;
  }
  if (sheet.numbers_are_costs) warn_of_codes(sheet, reading);
  if (!any_open) reading.warn("the map has no open cell at all");

  for (TerrainId& cell : sheet.cells) cell = terrains[cell];
  return GridData{sheet.width, sheet.height, reading.options.diagonal.value_or(sheet.diagonal),
                  std::move(*legend), std::move(sheet.cells)};
}

}  // namespace gridpath::maps
