// Fills in the lines between waypoints.
#include "proto/maps/write/route_cells.hpp"

#include <cmath>

#include "core/grid/movement.hpp"

namespace gridpath::maps {

std::optional<RouteCells> RouteCells::of(std::span<const Point> waypoints, Rect bounds,
                                         const Deadline& deadline) {
  RouteCells cells;
  cells.width_ = bounds.width;
  if (!waypoints.empty()) cells.marks_.resize(bounds.area());
  for (std::size_t i = 0; i < waypoints.size(); ++i) {
    if (i % 64 == 63 && deadline.passed()) return std::nullopt;
    cells.mark_line(waypoints[i == 0 ? 0 : i - 1], waypoints[i]);
  }
  return cells;
}

void RouteCells::mark_line(Point from, Point to) {
  const Point delta = to - from;
  const std::int32_t steps = steps_across(delta);
  const Point heading = unit_step(delta);
  const bool is_run = heading * steps == delta;
  const auto offset_at = [&](std::int32_t step) -> Point {
    if (is_run) return heading * step;
    const double share = static_cast<double>(step) / steps;
    return {static_cast<std::int32_t>(std::lround(delta.x * share)),
            static_cast<std::int32_t>(std::lround(delta.y * share))};
  };
  for (std::int32_t step = 0; step <= steps; ++step)
    marks_[index_of(from + offset_at(step))] = true;
}

}  // namespace gridpath::maps
