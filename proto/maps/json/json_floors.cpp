// Reads each floor as a sheet, and stacks them.
#include "proto/maps/json/json_floors.hpp"

#include <algorithm>
#include <array>

#include "proto/text/text.hpp"

namespace gridpath::maps {
namespace {

std::string floor_pointer(std::size_t floor) { return "/floors/" + std::to_string(floor); }

std::string size_in_words(const SymbolGrid& grid) {
  return std::to_string(grid.width) + "x" + std::to_string(grid.height);
}

std::optional<Error> check_floor_fields(JsonValue floor, const std::string& pointer) {
  static constexpr std::array<std::string_view, 5> kFields{"rows", "cells", "blocked", "width",
                                                           "height"};
  if (floor.is(JsonKind::array)) return std::nullopt;
  if (!floor.is(JsonKind::object)) {
    return Error{Code::bad_request, R"(expected an object such as {"rows":[...]})", pointer};
  }
  std::string body;
  for (const JsonValue key : floor) {
    const std::string_view name = key.string();
    if (std::ranges::count(kFields, name) == 0) {
      return Error{Code::bad_request, text::unknown_name("field", name, kFields),
                   pointer + text::pointer_step(name)};
    }
    if (!JsonSheet::holds_cells(name)) continue;
    if (!body.empty()) {
      return field_error(Code::bad_request, name, "give either this or \"" + body + "\", not both",
                         pointer);
    }
    if (!key.value().is(JsonKind::array)) {
      return field_error(Code::bad_request, name, "expected an array", pointer);
    }
    body = name;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Error> JsonFloors::begin_floor() {
  if (std::ssize(sheets_) == kMaxFloors) {
    return field_error(Code::too_large, "floors",
                       "a grid has at most " + std::to_string(kMaxFloors));
  }
  budget_.is_shared = true;
  sheets_.emplace_back(floor_pointer(sheets_.size()), budget_, context_);
  return std::nullopt;
}

JsonSink* JsonFloors::sink_for(std::string_view key, std::size_t depth) {
  const bool is_bare = depth == 2 && key.empty();
  const bool is_member = depth == 3 && JsonSheet::holds_cells(key);
  return !sheets_.empty() && (is_bare || is_member) ? sheets_.back().sink_for(key) : nullptr;
}

Result<SymbolGrid> JsonFloors::read_floor(std::size_t floor, JsonValue value, JsonValue root) {
  const std::optional<Error> misfit = check_floor_fields(value, floor_pointer(floor));
  Result<SymbolGrid> grid = misfit ? *misfit : sheets_[floor].read(value, root);
  if (grid) return grid;
  Error error = grid.error();
  error.detail = "floor " + std::to_string(floor) + ": " + error.detail;
  return error;
}

Result<SymbolGrid> JsonFloors::read(JsonValue root) {
  if (sheets_.empty()) return field_error(Code::bad_map, "floors", "expected at least one floor");
  context_.floors = static_cast<std::int32_t>(sheets_.size());
  SymbolGrid stack;
  for (const JsonValue value : root["floors"]) {
    const auto index = static_cast<std::size_t>(stack.floors);
    Result<SymbolGrid> floor = read_floor(index, value, root);
    if (!floor) return floor;
    if (index == 0) {
      stack.width = floor->width;
      stack.height = floor->height;
      stack.cells.reserve(floor->cells.size() * sheets_.size());
    } else if (floor->width != stack.width || floor->height != stack.height) {
      return Error{Code::bad_map,
                   "floors must have one size, but floor " + std::to_string(index) + " is " +
                       size_in_words(*floor) + " and floor 0 is " + size_in_words(stack),
                   floor_pointer(index)};
    }
    if (auto error = stack.add_floor(std::move(*floor))) return *error;
  }
  return stack;
}

}  // namespace gridpath::maps
