// Fills in the lines between waypoints.
#include "proto/maps/write/route_cells.hpp"

#include <algorithm>
#include <cmath>

namespace gridpath::maps {

std::vector<Point> route_cells(std::span<const Point> waypoints) {
  std::vector<Point> cells;
  for (const Point to : waypoints) {
    const Point from = cells.empty() ? to : cells.back();
    const Point delta = to - from;
    const std::int32_t steps = std::max(std::abs(delta.x), std::abs(delta.y));
    for (std::int32_t step = 1; step < steps; ++step) {
      const double share = static_cast<double>(step) / steps;
      cells.push_back(from + Point{static_cast<std::int32_t>(std::lround(delta.x * share)),
                                   static_cast<std::int32_t>(std::lround(delta.y * share))});
    }
    cells.push_back(to);
  }
  return cells;
}

}  // namespace gridpath::maps
