// The cells to mark when drawing a route of any shape.
#pragma once

#include <span>
#include <vector>

#include "core/grid/types.hpp"

namespace gridpath::maps {

// The waypoints, with the cells nearest to the straight lines between them.
std::vector<Point> route_cells(std::span<const Point> waypoints);

}  // namespace gridpath::maps
