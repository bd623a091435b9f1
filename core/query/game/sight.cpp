// Line of sight, and validating a route that a client claims to have walked.
#include <array>
#include <cmath>
#include <utility>

#include "core/grid/topology.hpp"
#include "core/query/checks.hpp"
#include "core/query/game/game_queries.hpp"
#include "core/query/segment.hpp"
#include "core/query/unit/unit_grid.hpp"

namespace gridpath {
namespace {

struct SegmentVerdict {
  RouteFault fault = RouteFault::none;
  Cost cost = 0;
  std::uint64_t cells = 0;
};

template <Topology T>
SegmentVerdict judge_leg(const T& topology, Point from, Point to) {
  SegmentVerdict verdict;
  Point at = from;
  const bool is_leg = topology.walk(from, to, [&](Point entered, Move move) {
    const Step step = topology.step(std::exchange(at, entered), move);
    if (step.cost == kNoCost) {
      verdict.fault = step.barred ? RouteFault::diagonal : RouteFault::blocked;
      return false;
    }
    verdict.cost += step.cost;
    ++verdict.cells;
    return true;
  });
  return is_leg ? verdict : SegmentVerdict{RouteFault::not_straight};
}

SegmentVerdict judge_line(const UnitGrid& unit, Point from, Point to) {
  Cost weights = 0;
  std::uint64_t cells = 0;
  const auto wall =
      follow_segment(unit.grid(), unit.rule(), Passing::walk, from, to, [&](Point at) {
        weights += unit.grid().weight(at);
        ++cells;
        return true;
      });
  if (wall) return {RouteFault::blocked, 0, cells};

  const Lattice& lattice = unit.grid().lattice();
  if (const std::optional<Run> run = lattice.run(from, to)) {
    if (unit.grid().is_plain(Diagonal::always)) {
      return {RouteFault::none, weights * step_length(run->direction), cells};
    }
    // Under this rule, a run along a clear line is legal.
    return judge_leg(WorldTopology(unit.grid(), Diagonal::always), from, to);
  }
  const Centre a = lattice.centre(from);
  const Centre b = lattice.centre(to);
  const double length = lattice.length({b.u - a.u, b.v - a.v}) * kStraightLength;
  const double mean_weight = static_cast<double>(weights) / static_cast<double>(cells);
  return {RouteFault::none, static_cast<Cost>(std::llround(length * mean_weight)), cells};
}

// A clear line or, if that is cheaper, a jump.
SegmentVerdict judge_smooth(const UnitGrid& unit, Point from, Point to) {
  const SegmentVerdict line = judge_line(unit, from, to);
  if (unit.grid().has_plain_steps()) return line;
  const WorldTopology topology(unit.grid(), unit.rule());
  if (!topology.jump(from, to)) return line;
  const SegmentVerdict jump = judge_leg(topology, from, to);
  const bool line_wins =
      line.fault == RouteFault::none && (jump.fault != RouteFault::none || line.cost <= jump.cost);
  return line_wins ? line : jump;
}

SegmentVerdict judge_segment(const UnitGrid& unit, Point from, Point to, bool smooth) {
  if (from == to) return {};
  if (smooth) return judge_smooth(unit, from, to);
  return with_topology(unit.grid(), unit.rule(),
                       [&](const auto& topology) { return judge_leg(topology, from, to); });
}

}  // namespace

Expected<SightAnswer> line_of_sight(const IndexedGrid& indexed, const SightQuery& query,
                                    const QueryContext& context) {
  if (auto error = check_inside(indexed.grid(), query.start, "start")) return *error;
  if (auto error = check_inside(indexed.grid(), query.goal, "goal")) return *error;
  const std::array ends{query.start, query.goal};
  const auto unit = unit_grid_for(indexed.grid_ptr(), query.movement, ends, context);
  if (!unit) return unit.error();

  SightAnswer answer{.blocked_at = query.start, .stats = {"segment", 1}};
  if (!unit->grid().open(query.start)) return answer;
  answer.blocked_at = follow_segment(unit->grid(), unit->rule(), Passing::sight, query.start,
                                     query.goal, [&](Point) {
                                       ++answer.stats.expanded;
                                       return true;
                                     });
  return answer;
}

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
