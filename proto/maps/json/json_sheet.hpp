// The cells of one floor of a JSON upload, or of one that has no floors: rows, cells, a blocked
// list, or a bare array.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "proto/maps/json/json_cells.hpp"

namespace gridpath::maps {

// About the member `key` of the object at `pointer`.
Error field_error(Code code, std::string_view key, const std::string& detail,
                  const std::string& pointer = {});

class JsonSheet {
 public:
  // `pointer` leads to the sheet's object, or its bare array.
  JsonSheet(std::string pointer, CellBudget& budget, ReadContext& context)
      : pointer_(std::move(pointer)), budget_(budget), context_(context) {}

  static bool holds_cells(std::string_view key) {
    return key == "rows" || key == "cells" || key == "blocked";
  }

  // While parsing, for an array under such a key, or under none.
  JsonSink* sink_for(std::string_view key);

  // Afterwards. `root`, the whole upload, may give the size in place of `sheet`.
  Result<SymbolGrid> read(JsonValue sheet, JsonValue root);

 private:
  bool has_side(std::string_view key) const { return sheet_.has(key) || root_.has(key); }
  Error side_error(Code code, std::string_view key, const std::string& detail) const;
  Result<std::int64_t> side(std::string_view key) const;
  std::optional<Error> check_side(std::string_view key, std::int32_t found) const;
  Result<SymbolGrid> read_cells(CellsSink& cells);
  Result<SymbolGrid> read_strings(const CellsSink& cells);
  Result<SymbolGrid> read_blocked();

  std::string pointer_;
  CellBudget& budget_;
  ReadContext& context_;
  std::string list_;  // The pointer to the array that holds the map.
  std::optional<CellsSink> cells_;
  std::optional<PointsSink> blocked_;
  JsonValue sheet_{nullptr};
  JsonValue root_{nullptr};
};

}  // namespace gridpath::maps
