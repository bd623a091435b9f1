// Tests that draw their map, and the matcher that judges a route on one.
#pragma once

#include <gmock/gmock.h>

#include <map>
#include <string_view>
#include <vector>

#include "core/search/search.hpp"
#include "tests/support/fields.hpp"

namespace gridpath::test {

// A route as some method gave it, with what is needed to judge it.
struct Attempt {
  const Field* field = nullptr;
  Diagonal rule = Diagonal::never;
  Point start;
  Point end;
  std::vector<Point> waypoints;  // Cells or turns.
  double cost = reference::kUnreachable;
};

Attempt attempt(const Field& field, Diagonal rule, Point start, Point end, const Route& route);

// Prints the route over the map.
void PrintTo(const Attempt& attempt, std::ostream* out);

// The waypoints run legally from start to end, and both walking them and the reported cost give
// `cost`. With kUnreachable: there are no waypoints.
testing::Matcher<const Attempt&> IsLegalRouteCosting(double cost);

// `.` is open, `#` a wall, a digit that cost, and a letter an open place. Indentation is ignored.
class Sketch {
 public:
  explicit Sketch(std::string_view drawing, Diagonal rule = Diagonal::never);

  Point operator[](char place) const { return places_.at(place); }
  const Field& field() const { return field_; }
  const GridPtr& grid() const { return grid_; }

  // By A*.
  Attempt route(char from, char to) const;

 private:
  Field field_;
  GridPtr grid_;
  std::map<char, Point> places_;
};

}  // namespace gridpath::test
