// The "floors" of a JSON upload: a list of sheets of one size.
#pragma once

#include <deque>

#include "proto/maps/json/json_sheet.hpp"

namespace gridpath::maps {

class JsonFloors {
 public:
  JsonFloors(CellBudget& budget, ReadContext& context) : budget_(budget), context_(context) {}

  // While parsing, for an array within the list, as JsonHooks::sink_for is asked.
  JsonSink* sink_for(std::string_view key, std::size_t depth);

  // While parsing, as each item of the list begins.
  std::optional<Error> begin_floor();

  // Afterwards, with the whole upload.
  Result<SymbolGrid> read(JsonValue root);

 private:
  Result<SymbolGrid> read_floor(std::size_t floor, JsonValue value, JsonValue root);

  CellBudget& budget_;
  ReadContext& context_;
  std::deque<JsonSheet> sheets_;
};

}  // namespace gridpath::maps
