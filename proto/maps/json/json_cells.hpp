// The large arrays of a JSON upload, taken a value at a time.
#pragma once

#include <array>
#include <deque>
#include <string>
#include <vector>

#include "proto/json/json_document.hpp"
#include "proto/maps/symbol_grid.hpp"

namespace gridpath::maps {

// The cells that the arrays of one upload may still take between them.
struct CellBudget {
  std::string_view json;
  bool is_shared = false;  // By several floors.
  std::size_t most = 0;    // Worked out when it is first needed.
  std::size_t taken = 0;
  std::int32_t rows = 0;
};

// "rows", "cells", or a bare array. Its first item tells which of three forms it has.
class CellsSink : public JsonSink {
 public:
  enum class Form : std::uint8_t { empty, strings, matrix, flat };

  // `field` is the array's JSON pointer.
  CellsSink(std::string field, CellBudget& budget, ReadContext& context)
      : budget_(budget), context_(context), field_(std::move(field)) {
    by_integer_.fill(Symbols::kNone);
  }

  std::optional<Error> value(JsonValue value, std::string_view key, std::size_t depth) override;
  std::optional<Error> close(std::size_t depth) override;

  Form form() const { return form_; }
  const std::vector<std::string>& strings() const { return strings_; }

  // For a matrix, or flat cells, which need `flat_width`.
  Result<SymbolGrid> take_grid(std::int64_t flat_width);

 private:
  std::optional<Error> choose_form(JsonValue first);
  std::optional<Error> add_cell(JsonValue value);
  TerrainId symbol_of(JsonValue value);
  Error error_here(Code code, const std::string& detail, bool in_cell) const;

  CellBudget& budget_;
  ReadContext& context_;
  std::string field_;
  Form form_ = Form::empty;
  std::vector<std::string> strings_;
  SymbolGrid grid_;
  std::size_t row_start_ = 0;
  std::array<TerrainId, 1024> by_integer_{};
};

// "blocked": points, as [x, y] or {"x": x, "y": y}.
class PointsSink : public JsonSink {
 public:
  explicit PointsSink(std::string field) : field_(std::move(field)) {}

  std::optional<Error> value(JsonValue value, std::string_view key, std::size_t depth) override;
  std::optional<Error> close(std::size_t depth) override;

  const std::deque<Point>& points() const { return points_; }

 private:
  Error not_a_point() const;

  std::string field_;
  std::deque<Point> points_;  // Grows without copying.
  bool by_name_ = false;
  std::array<std::optional<std::int32_t>, 2> axes_;
};

}  // namespace gridpath::maps
