// Cells and points, straight from the parser's events.
#include "proto/maps/json/json_cells.hpp"

#include <algorithm>
#include <limits>

namespace gridpath::maps {

std::optional<Error> CellsSink::value(JsonValue value, std::string_view /*key*/,
                                      std::size_t depth) {
  if (form_ == Form::empty) {
    if (auto error = choose_form(value)) return error;
  }
  if (depth > 1 || form_ == Form::flat) return add_cell(value);

  if (!value.is(form_ == Form::matrix ? JsonKind::array : JsonKind::string)) {
    return error_here(Code::bad_map,
                      form_ == Form::matrix ? "expected an array of cells" : "expected a string",
                      false);
  }
  if (grid_.height == context_.max_side() || budget_.rows++ == kMaxSide) {
    return error_here(Code::too_large, "the map has more rows than the limit", false);
  }
  if (form_ == Form::strings) {
    strings_.emplace_back(value.string());
    ++grid_.height;
  }
  return std::nullopt;
}

std::optional<Error> CellsSink::close(std::size_t depth) {
  if (depth == 0) return std::nullopt;
  const auto width = static_cast<std::int32_t>(grid_.cells.size() - row_start_);
  if (grid_.height == 0) {
    grid_.width = width;
    if (auto error = context_.check_size(width, 1))
      return error_here(error->code, error->detail, false);
  } else if (width != grid_.width) {
    return error_here(Code::bad_map,
                      "this row has " + std::to_string(width) + " cells where the first has " +
                          std::to_string(grid_.width),
                      false);
  }
  row_start_ = grid_.cells.size();
  ++grid_.height;
  return std::nullopt;
}

std::optional<Error> CellsSink::choose_form(JsonValue first) {
  if (first.is(JsonKind::string) && !field_.ends_with("/cells")) {
    form_ = Form::strings;
    return std::nullopt;
  }
  form_ = first.is(JsonKind::array) ? Form::matrix : Form::flat;
  if (budget_.most > 0) return std::nullopt;
  // The size is not known yet, but every cell except the last has a comma after it.
  const std::int64_t commas = std::ranges::count(budget_.json, ',');
  budget_.most = static_cast<std::size_t>(std::min(commas + 1, context_.max_cells()));
  if (auto error = context_.admit(budget_.most)) return error;
  if (!budget_.is_shared) grid_.cells.reserve(budget_.most);
  return std::nullopt;
}

std::optional<Error> CellsSink::add_cell(JsonValue value) {
  const bool named = !value.string_or_empty().empty();
  if (!value.is(JsonKind::number) && !value.is(JsonKind::boolean) && !named) {
    return error_here(Code::bad_map, "a cell must be a number, a terrain's name, true or false",
                      true);
  }
  if (budget_.taken++ == budget_.most) {
    return Error{Code::too_large,
                 "the map has more than the limit of " + std::to_string(budget_.most) + " cells",
                 field_};
  }
  const TerrainId symbol = symbol_of(value);
  if (symbol == Symbols::kNone) return too_many_symbols();
  grid_.cells.push_back(symbol);
  return std::nullopt;
}

TerrainId CellsSink::symbol_of(JsonValue value) {
  if (value.is(JsonKind::string)) return grid_.symbols.id(value.string());
  if (value.number() >= 0 && value.number() < static_cast<double>(by_integer_.size())) {
    const auto whole = static_cast<std::size_t>(value.number());
    if (static_cast<double>(whole) == value.number()) {
      TerrainId& symbol = by_integer_[whole];
      if (symbol == Symbols::kNone) symbol = grid_.symbols.id(std::to_string(whole));
      return symbol;
    }
  }
  return grid_.symbols.id(terrain_name(value.number()));
}

Error CellsSink::error_here(Code code, const std::string& detail, bool in_cell) const {
  std::string field = field_;
  if (form_ != Form::flat) field += "/" + std::to_string(grid_.height);
  if (in_cell) field += "/" + std::to_string(grid_.cells.size() - row_start_);
  return {code, field + ": " + detail, field};
}

Result<SymbolGrid> CellsSink::take_grid(std::int64_t flat_width) {
  const bool flat = form_ == Form::flat;
  const std::int64_t count = std::ssize(grid_.cells);
  const std::int64_t width = flat ? flat_width : grid_.width;
  if (count % width != 0) {
    return Error{
        Code::bad_map,
        std::to_string(count) + " cells do not fill rows of width " + std::to_string(width),
        field_};
  }
  if (auto error = context_.check_size(width, count / width)) return *error;
  grid_.width = static_cast<std::int32_t>(width);
  grid_.height = static_cast<std::int32_t>(count / width);
  grid_.defaults = number_terrains();
  grid_.numbers_are_costs = true;
  grid_.field_of = [field = field_, flat, width](Point p) {
    return field + "/" +
           (flat ? std::to_string(p.y * width + p.x)
                 : std::to_string(p.y) + "/" + std::to_string(p.x));
  };
  return std::move(grid_);
}

std::optional<Error> PointsSink::value(JsonValue value, std::string_view key, std::size_t depth) {
  if (depth == 1) {
    if (!value.is(JsonKind::array) && !value.is(JsonKind::object)) return not_a_point();
    by_name_ = value.is(JsonKind::object);
    axes_ = {};
    return std::nullopt;
  }
  if (by_name_ && key != "x" && key != "y") return not_a_point();
  const bool second = by_name_ ? key == "y" : axes_[0].has_value();
  std::optional<std::int32_t>& axis = axes_[second ? 1 : 0];
  const auto number = value.as_integer();
  if (axis || !number) return not_a_point();
  using Range = std::numeric_limits<std::int32_t>;
  axis = static_cast<std::int32_t>(std::clamp<std::int64_t>(*number, Range::min(), Range::max()));
  return std::nullopt;
}

std::optional<Error> PointsSink::close(std::size_t depth) {
  if (depth == 0) return std::nullopt;
  const auto [x, y] = axes_;
  if (!x || !y) return not_a_point();
  points_.push_back({*x, *y});
  return std::nullopt;
}

Error PointsSink::not_a_point() const {
  const std::string field = field_ + "/" + std::to_string(points_.size());
  return {Code::bad_request, field + ": expected a point: [x, y], in whole numbers", field};
}

}  // namespace gridpath::maps
