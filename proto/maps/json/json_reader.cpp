// The JSON upload bodies: rows, cells, a blocked list, a bare array, or a fork.
#include <algorithm>

#include "proto/maps/json/json_cells.hpp"
#include "proto/maps/readers.hpp"
#include "proto/maps/text/symbol_rows.hpp"
#include "proto/text/text.hpp"

namespace gridpath::maps {
namespace {

constexpr std::array<std::string_view, 7> kMapFields{"rows",  "cells",  "blocked", "from",
                                                     "width", "height", "terrains"};

bool is_map_field(std::string_view key) {
  return std::find(kMapFields.begin(), kMapFields.end(), key) != kMapFields.end();
}

Error field_error(Code code, std::string_view key, const std::string& detail) {
  return {code, std::string(key) + ": " + detail, text::pointer_step(key)};
}

class JsonUpload {
 public:
  JsonUpload(std::string_view json, ReadContext& context)
      : json_(json), context_(context), cells_(json, context) {}

  Result<std::variant<SymbolGrid, Fork>> read() {
    if (auto error = parse()) return *error;
    if (auto error = read_options()) return *error;
    if (root_.has("from")) return read_fork();

    Result<SymbolGrid> grid = body_ == "rows" || body_ == "cells" ? read_cells() : read_blocked();
    if (!grid) return grid.error();
    if (auto error = check_side("width", grid->width)) return *error;
    if (auto error = check_side("height", grid->height)) return *error;
    if (auto error = read_terrains(*grid)) return *error;
    return {std::move(*grid)};
  }

 private:
  std::optional<Error> parse() {
    JsonHooks hooks;
    hooks.check_key = [this](const std::string& key) { return check_key(key); };
    hooks.sink_for = [this](std::string_view key, std::size_t depth) -> JsonSink* {
      if (depth == 1 && key == "blocked") return &blocked_;
      if (depth > 1 || (depth == 1 && key != "rows" && key != "cells")) return nullptr;
      if (depth == 0) body_ = "rows";
      cells_.begin(depth == 0 ? "" : text::pointer_step(key));
      return &cells_;
    };
    Result<JsonDocument> document = parse_json(json_, context_.limits().max_json_depth, hooks);
    if (!document) return document.error();
    root_ = document_.emplace(std::move(*document)).root();
    const std::optional<JsonValue> body = root_.find(body_);
    if (body && body_ != "from" && !body->is(JsonKind::array)) {
      return field_error(Code::bad_request, body_, "expected an array");
    }
    return std::nullopt;
  }

  std::optional<Error> check_key(const std::string& key) {
    std::vector<std::string_view> known(kMapFields.begin(), kMapFields.end());
    known.insert(known.end(), option_names().begin(), option_names().end());
    if (std::find(known.begin(), known.end(), key) == known.end()) {
      return Error{Code::bad_request, text::unknown_name("field", key, known),
                   text::pointer_step(key)};
    }
    if (std::find(keys_.begin(), keys_.end(), key) != keys_.end()) {
      return field_error(Code::bad_request, key, "this field is given twice");
    }
    keys_.push_back(key);
    if (key != "rows" && key != "cells" && key != "blocked" && key != "from") return std::nullopt;
    if (!body_.empty()) {
      return field_error(Code::bad_request, key, "give either this or \"" + body_ + "\", not both");
    }
    body_ = key;
    return std::nullopt;
  }

  // The query string is applied again, since it overrides the body.
  std::optional<Error> read_options() {
    Options options;
    for (const JsonValue key : root_) {
      if (is_map_field(key.string())) continue;
      if (auto error = options.set(key.string(), key.value())) return error;
    }
    if (auto error = options.set_all(context_.parameters)) return error;
    context_.options = std::move(options);
    return std::nullopt;
  }

  Result<std::variant<SymbolGrid, Fork>> read_fork() const {
    const std::string from(root_["from"].string_or_empty());
    if (from.empty()) {
      return field_error(Code::bad_request, "from", "expected the name of a grid");
    }
    for (const std::string_view key : {"width", "height", "terrains", "others"}) {
      if (root_.has(key) || (key == "others" && context_.options.others)) {
        return field_error(Code::bad_request, key, "a fork takes its cells from the other grid");
      }
    }
    return {Fork{from, context_.options.diagonal, context_.options.legend}};
  }

  Result<std::int64_t> side(std::string_view key) const {
    const auto size = root_[key].as_integer();
    if (size && *size >= 1) return *size;
    return field_error(Code::bad_request, key, "expected a whole number above 0");
  }

  std::optional<Error> check_side(std::string_view key, std::int32_t found) const {
    if (!root_.has(key)) return std::nullopt;
    const Result<std::int64_t> given = side(key);
    if (!given) return given.error();
    if (*given == found) return std::nullopt;
    return field_error(
        Code::bad_map, key,
        std::to_string(*given) + " is given, but the cells make it " + std::to_string(found));
  }

  Result<SymbolGrid> read_cells() {
    const std::string pointer = root_.is(JsonKind::array) ? "" : "/" + body_;
    switch (cells_.form()) {
      case CellsSink::Form::empty:
        return Error{Code::bad_map, "the map has no rows", pointer};
      case CellsSink::Form::strings:
        return read_strings(pointer);
      case CellsSink::Form::matrix:
        return cells_.take_grid(0);
      case CellsSink::Form::flat:
        break;
    }
    if (!root_.has("width")) {
      return Error{Code::bad_map,
                   R"(expected rows of cells; a flat list is {"cells":[...],"width":N})", pointer};
    }
    const Result<std::int64_t> width = side("width");
    if (!width) return width.error();
    return cells_.take_grid(*width);
  }

  Result<SymbolGrid> read_strings(const std::string& pointer) {
    std::vector<Line> rows;
    for (const std::string& row : cells_.strings()) rows.push_back({row});
    const bool exact = root_.has("terrains");
    if (!exact) {
      // As left by splitting a file at its line feeds.
      for (Line& row : rows) {
        while (row.text.ends_with('\r') || row.text.ends_with('\n')) row.text.remove_suffix(1);
      }
    }
    SymbolGrid grid{.defaults = text_terrains()};
    grid.field_of = [pointer](Point p) { return pointer + "/" + std::to_string(p.y); };
    const RowStyle style = exact ? RowStyle::exact : row_style(rows, context_.options);
    return read_rows(rows, style, std::move(grid), context_);
  }

  Result<SymbolGrid> read_blocked() {
    if (body_ != "blocked" && !root_.has("width") && !root_.has("height")) {
      return bad_map(R"(the body needs "rows", "cells", "from", or "width" and "height")");
    }
    const Result<std::int64_t> width = side("width");
    if (!width) return width.error();
    const Result<std::int64_t> height = side("height");
    if (!height) return height.error();

    SymbolGrid grid{.defaults = text_terrains()};
    if (auto error = grid.allocate(context_, *width, *height, grid.symbols.id("."))) return *error;
    const TerrainId wall = grid.symbols.id("#");
    std::size_t index = 0;
    for (const Point p : blocked_.points()) {
      if (p.x < 0 || p.y < 0 || p.x >= grid.width || p.y >= grid.height) {
        const std::string pointer = "/blocked/" + std::to_string(index);
        return Error{Code::out_of_bounds,
                     pointer + ": the point is outside the grid, which is " +
                         std::to_string(*width) + " wide and " + std::to_string(*height) + " high",
                     pointer};
      }
      grid.row(p.y)[p.x] = wall;
      ++index;
    }
    return grid;
  }

  // An export lists its terrains, in place of the format's defaults. Their order decides what
  // "open" and "wall" mean, and a JSON object's order does not survive every tool.
  std::optional<Error> read_terrains(SymbolGrid& grid) const {
    if (!root_.has("terrains")) return std::nullopt;
    const Error invalid = field_error(Code::bad_request, "terrains",
                                      "expected two or more different names, each in `legend`");
    const JsonValue list = root_["terrains"];
    if (!list.is(JsonKind::array) || list.size() < 2) return invalid;
    std::vector<std::string> names;
    for (const JsonValue name : list) names.emplace_back(name.string_or_empty());

    std::map<std::string, Weight> weights;
    for (const Terrain& terrain : grid.defaults.terrains()) weights[terrain.name] = terrain.weight;
    for (const Terrain& terrain : context_.options.legend) weights[terrain.name] = terrain.weight;
    grid.defaults = Legend(names[0], names[1]);
    for (std::size_t i = 0; i < names.size(); ++i) {
      const auto found = weights.find(terrain_name(names[i]));
      if (found == weights.end()) return invalid;
      const Result<TerrainId> id = grid.defaults.set(found->first, found->second);
      if (!id) return id.error();
      if (*id != i) return invalid;
    }
    return std::nullopt;
  }

  std::string_view json_;
  ReadContext& context_;
  CellsSink cells_;
  PointsSink blocked_;
  std::optional<JsonDocument> document_;
  JsonValue root_{nullptr};
  std::vector<std::string> keys_;
  std::string body_;  // The field that holds the map.
};

}  // namespace

Result<std::variant<SymbolGrid, Fork>> read_json(std::string_view json, ReadContext& context) {
  return JsonUpload(json, context).read();
}

}  // namespace gridpath::maps
