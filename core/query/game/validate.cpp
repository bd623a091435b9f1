// Judges a route that a client claims to have walked.
#include "core/query/checks.hpp"
#include "core/query/game/game_queries.hpp"
#include "core/query/sight/segment_cost.hpp"

namespace gridpath {

Expected<ValidateAnswer> validate_route(const IndexedGrid& indexed, const ValidateQuery& query,
                                        const QueryContext& context) {
  const std::span<const Point> points = query.waypoints;
  if (auto error = check_not_empty(points, "waypoints")) return *error;
  if (auto error = check_inside(indexed.grid(), points, "waypoints")) return *error;
  if (auto error = check_max_cost(query.max_cost)) return *error;
  const auto unit = unit_grid_for(indexed.grid_ptr(), query.movement, points.first(1), context);
  if (!unit) return unit.error();

  QueryStats stats{"segment", 1};
  if (!unit->grid().open(points[0])) {
    return ValidateAnswer{RouteFault::start_blocked, 0, kNoCost, stats};
  }
  const Cost limit = cost_limit(query.max_cost);
  Cost cost = 0;
  for (std::size_t i = 1; i < points.size(); ++i) {
    if (i % 64 == 0 && context.deadline.passed()) return timed_out("validating the route");
    const SegmentVerdict segment = judge_segment(*unit, points[i - 1], points[i], query.smooth);
    stats.expanded += segment.cells;
    if (segment.fault != RouteFault::none) return ValidateAnswer{segment.fault, i, kNoCost, stats};
    cost += segment.cost;
    if (cost > limit) return ValidateAnswer{RouteFault::max_cost, i, kNoCost, stats};
    if (cost > kMaxTotalCost) return total_cost_too_large("waypoints");
  }
  return ValidateAnswer{RouteFault::none, 0, cost, stats};
}

}  // namespace gridpath
