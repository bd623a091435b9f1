// Makes a sheet's symbols out of what its sinks took, and checks its stated size.
#include "proto/maps/json/json_sheet.hpp"

#include "proto/maps/text/symbol_rows.hpp"
#include "proto/text/text.hpp"

namespace gridpath::maps {

Error field_error(Code code, std::string_view key, const std::string& detail,
                  const std::string& pointer) {
  return {code, std::string(key) + ": " + detail, pointer + text::pointer_step(key)};
}

JsonSink* JsonSheet::sink_for(std::string_view key) {
  list_ = key.empty() ? pointer_ : pointer_ + text::pointer_step(key);
  if (key == "blocked") return &blocked_.emplace(list_);
  return &cells_.emplace(list_, budget_, context_);
}

Result<SymbolGrid> JsonSheet::read(JsonValue sheet, JsonValue root) {
  sheet_ = sheet;
  root_ = root;
  Result<SymbolGrid> grid = cells_ ? read_cells(*cells_) : read_blocked();
  cells_.reset();
  blocked_.reset();
  if (!grid) return grid;
  if (auto error = check_side("width", grid->width)) return *error;
  if (auto error = check_side("height", grid->height)) return *error;
  return grid;
}

Error JsonSheet::side_error(Code code, std::string_view key, const std::string& detail) const {
  return field_error(code, key, detail, !sheet_.has(key) && root_.has(key) ? "" : pointer_);
}

Result<std::int64_t> JsonSheet::side(std::string_view key) const {
  const auto size = (sheet_.has(key) ? sheet_ : root_)[key].as_integer();
  if (size && *size >= 1) return *size;
  return side_error(Code::bad_request, key, "expected a whole number above 0");
}

std::optional<Error> JsonSheet::check_side(std::string_view key, std::int32_t found) const {
  if (!has_side(key)) return std::nullopt;
  const Result<std::int64_t> given = side(key);
  if (!given) return given.error();
  if (*given == found) return std::nullopt;
  return side_error(
      Code::bad_map, key,
      std::to_string(*given) + " is given, but the cells make it " + std::to_string(found));
}

Result<SymbolGrid> JsonSheet::read_cells(CellsSink& cells) {
  switch (cells.form()) {
    case CellsSink::Form::empty:
      return Error{Code::bad_map, "the map has no rows", list_};
    case CellsSink::Form::strings:
      return read_strings(cells);
    case CellsSink::Form::matrix:
      return cells.take_grid(0);
    case CellsSink::Form::flat:
      break;
  }
  if (!has_side("width")) {
    return Error{Code::bad_map,
                 R"(expected rows of cells; a flat list is {"cells":[...],"width":N})", list_};
  }
  const Result<std::int64_t> width = side("width");
  if (!width) return width.error();
  return cells.take_grid(*width);
}

Result<SymbolGrid> JsonSheet::read_strings(const CellsSink& cells) {
  std::vector<Line> rows;
  for (const std::string& row : cells.strings()) rows.push_back({row});
  const bool exact = root_.has("terrains");
  if (!exact) {
    // As left by splitting a file at its line feeds.
    for (Line& row : rows) {
      while (row.text.ends_with('\r') || row.text.ends_with('\n')) row.text.remove_suffix(1);
    }
  }
  SymbolGrid grid{.defaults = text_terrains()};
  grid.field_of = [list = list_](Point p) { return list + "/" + std::to_string(p.y); };
  const RowStyle style = exact ? RowStyle::exact : row_style(rows, context_.options);
  return read_rows(rows, style, std::move(grid), context_);
}

Result<SymbolGrid> JsonSheet::read_blocked() {
  if (!blocked_ && !has_side("width") && !has_side("height")) {
    return Error{
        Code::bad_map,
        pointer_.empty()
            ? R"(the body needs "rows", "cells", "floors", "from", or "width" and "height")"
            : R"(a floor needs "rows", "cells", or "width" and "height")",
        pointer_};
  }
  const Result<std::int64_t> width = side("width");
  if (!width) return width.error();
  const Result<std::int64_t> height = side("height");
  if (!height) return height.error();

  SymbolGrid grid{.defaults = text_terrains()};
  if (auto error = grid.allocate(context_, *width, *height, grid.symbols.id("."))) return *error;
  if (!blocked_) return grid;
  const TerrainId wall = grid.symbols.id("#");
  const Point corner = context_.options.top_left.value_or(Point{});
  std::size_t index = 0;
  for (const Point p : blocked_->points()) {
    const std::int64_t x = std::int64_t{p.x} - corner.x;
    const std::int64_t y = std::int64_t{p.y} - corner.y;
    if (x < 0 || y < 0 || x >= grid.width || y >= grid.height) {
      const std::string pointer = list_ + "/" + std::to_string(index);
      return Error{Code::out_of_bounds,
                   pointer + ": the point is outside the grid, which is " + std::to_string(*width) +
                       " wide and " + std::to_string(*height) + " high" +
                       (corner == Point{} ? "" : " from the top_left " + describe_address(corner)),
                   pointer};
    }
    grid.row(y)[x] = wall;
    ++index;
  }
  return grid;
}

}  // namespace gridpath::maps
