// Pulls a cheapest route taut, as a string between the walls on either side of it, and gives the
// cells nearest that string. A taut string is shortest by every measure at once, so they cost what
// the route did. It takes time in line with the route's length.
#pragma once

#include <span>
#include <vector>

#include "core/search/search.hpp"

namespace gridpath {

inline bool can_pull_taut(const Grid& grid, Diagonal rule) { return jps_serves(grid, rule); }

std::vector<Point> taut_route(const Grid& grid, Diagonal rule, std::span<const Point> turns);

}  // namespace gridpath
