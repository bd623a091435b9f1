#include "core/query/looks/smooth.hpp"

#include <algorithm>

#include "core/query/looks/string_pulling.hpp"
#include "core/query/sight/segment.hpp"
#include "core/query/sight/segment_cost.hpp"

namespace gridpath {

bool can_replace(const UnitGrid& unit, std::span<const Point> cells) {
  const Grid& grid = unit.grid();
  if (grid.uniform()) {
    return !follow_segment(grid, unit.rule(), {}, cells.front(), cells.back(),
                           [](Point) { return true; });
  }
  // The stretch is read only as far as is needed to find a cell as dear as the one being crossed.
  Weight dearest = 0;
  auto next = cells.begin();
  return !follow_segment(grid, unit.rule(), {}, cells.front(), cells.back(), [&](Point at) {
    const Weight crossed = grid.weight(at);
    while (dearest < crossed && next != cells.end())
      dearest = std::max(dearest, grid.weight(*next++));
    return crossed <= dearest;
  });
}

Cost smooth_cost(const UnitGrid& unit, std::span<const Point> waypoints) {
  Cost cost = 0;
  for (std::size_t i = 1; i < waypoints.size(); ++i) {
    cost += judge_segment(unit, waypoints[i - 1], waypoints[i], true).cost;
  }
  return cost;
}

bool lines_are_cheapest(const UnitGrid& unit) {
  const Grid& grid = unit.grid();
  return grid.uniform() && grid.geometry().diagonal_cost == kRootTwo;
}

std::optional<std::vector<Point>> smooth_route(const UnitGrid& unit, std::span<const Point> cells,
                                               Pricing pricing, const Deadline& deadline) {
  std::vector<Cost> so_far;
  if (pricing == Pricing::kept && !lines_are_cheapest(unit)) {
    so_far.resize(cells.size());
    for (std::size_t i = 1; i < cells.size(); ++i) {
      so_far[i] = so_far[i - 1] + judge_segment(unit, cells[i - 1], cells[i], false).cost;
    }
  }
  const auto kept = pull_string(cells.size(), deadline, [&](std::size_t from, std::size_t to) {
    return can_replace(unit, cells.subspan(from, to - from + 1)) &&
           (so_far.empty() ||
            judge_segment(unit, cells[from], cells[to], true).cost <= so_far[to] - so_far[from]);
  });
  if (!kept) return std::nullopt;
  std::vector<Point> waypoints;
  waypoints.reserve(kept->size());
  for (const std::size_t index : *kept) waypoints.push_back(cells[index]);
  return waypoints;
}

}  // namespace gridpath
