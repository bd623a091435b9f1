#include "core/query/path/followed_route.hpp"

#include <algorithm>
#include <limits>

#include "core/query/game/game_queries.hpp"
#include "core/query/path/destination.hpp"
#include "core/query/path/shaping.hpp"
#include "core/search/turns.hpp"

namespace gridpath {
namespace {

// Any failure but of the budget only means that the route must be searched for again.
Expected<bool> no_unless_over_budget(const EngineError& error) {
  if (error.kind == ErrorKind::over_budget) return error;
  return false;
}

// In steps, squared. Of a jump only the ends count.
double gap_to_segment(const Lattice& lattice, Point cell, Point from, Point to, bool is_jump) {
  constexpr double kAway = std::numeric_limits<double>::infinity();
  if (is_jump) return cell == from || cell == to ? 0 : kAway;
  const Centre a = lattice.centre(from);
  const Centre b = lattice.centre(to);
  const Centre c = lattice.centre(cell);
  if (c.floor != a.floor) return kAway;
  const Point way{b.u - a.u, b.v - a.v};
  const Point offset{c.u - a.u, c.v - a.v};
  const auto dot = [&](Point p, Point q) { return static_cast<double>(lattice.dot(p, q)); };
  const double along = std::clamp(dot(offset, way) / dot(way, way), 0.0, 1.0);
  const Point step = lattice.heading(std::countr_zero(lattice.edges()));
  return (dot(offset, offset) - along * (2 * dot(offset, way) - along * dot(way, way))) /
         dot(step, step);
}

// The waypoints of a smooth route that a unit at `at` has passed. It is taken to be on the first
// segment that may cross its cell, or else on the nearest.
std::span<const Point> waypoints_passed(const Lattice& lattice, const PathAnswer& answer,
                                        Point at) {
  constexpr double kToCornerSquared = 0.5 + 1e-6;
  const std::span<const Point> waypoints = answer.waypoints;
  std::size_t passed = 0;
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t i = 1; i < waypoints.size() && least > kToCornerSquared; ++i) {
    const bool is_jump = std::ranges::binary_search(answer.jumps, i - 1, {}, &RouteJump::at);
    const double gap = gap_to_segment(lattice, at, waypoints[i - 1], waypoints[i], is_jump);
    if (gap >= least) continue;
    least = gap;
    passed = waypoints[i] == at ? i + 1 : i;
  }
  return waypoints.first(passed);
}

void drop_passed(std::vector<Point>& via, std::span<const Point> passed) {
  auto ahead = via.begin();
  for (const Point cell : passed) {
    while (ahead != via.end() && *ahead == cell) ++ahead;
  }
  via.erase(via.begin(), ahead);
}

// If the route has that cell, drops the via points up to its first visit, and gives the index of
// the turn that follows. Past the deadline it gives nothing, and the search that comes next gives
// up.
template <Topology T>
std::optional<std::size_t> walk_to(const T& topology, std::span<const Point> turns, Point start,
                                   std::vector<Point>& via, const Deadline& deadline) {
  auto ahead = via.begin();
  bool arrived = false;
  const auto pass = [&](Point cell, Move /*by*/) {
    while (ahead != via.end() && *ahead == cell) ++ahead;
    arrived = cell == start;
    return !arrived;
  };
  pass(turns.front(), Move::stay);
  std::size_t next = 0;
  while (!arrived) {
    if (++next == turns.size() || (next % 64 == 0 && deadline.passed())) return std::nullopt;
    topology.walk(turns[next - 1], turns[next], pass);
  }
  via.erase(via.begin(), ahead);
  return next;
}

}  // namespace

Expected<bool> route_holds(const IndexedGrid& indexed, const PathQuery& query,
                           const PathAnswer& answer, const QueryContext& context) {
  if (answer.cost == kNoCost) return false;
  const auto verdict =
      validate_route(indexed, {answer.turns, false, std::nullopt, query.movement}, context);
  if (!verdict) return no_unless_over_budget(verdict.error());
  if (verdict->cost != answer.cost) return false;
  const bool may_jump = !answer.jumps.empty() || indexed.grid().links() != nullptr;
  const bool needs_sight =
      query.target && query.target->sight && answer.status == PathStatus::found;
  const bool is_settled = query.shape == Shape::none || (query.shape != Shape::smooth && !may_jump);
  if (is_settled && !needs_sight) return true;

  const auto unit = unit_grid_for(indexed.grid_ptr(), query.movement, {&query.start, 1}, context);
  if (!unit) return no_unless_over_budget(unit.error());
  if (needs_sight) {
    Destination destination(query, *unit);
    if (auto error = destination.prepare(context)) return no_unless_over_budget(*error);
    if (!destination.contains(answer.turns.back())) return false;
  }
  if (is_settled) return true;
  return std::ranges::equal(jumps_along(*unit, answer.turns), answer.jumps, {}, &RouteJump::link,
                            &RouteJump::link) &&
         (query.shape != Shape::smooth || stays_smooth(*unit, answer));
}

Expected<bool> advance_along(const IndexedGrid& indexed, Point start, PathQuery& query,
                             PathAnswer& answer, const QueryContext& context) {
  const Point old_start = std::exchange(query.start, start);
  if (answer.turns.empty() || !indexed.grid().lattice().contains(start)) return false;
  if (query.shape == Shape::smooth) {
    drop_passed(query.via, waypoints_passed(indexed.grid().lattice(), answer, start));
    return false;
  }

  // Only whether a leg is a jump can depend on the unit.
  const Movement& movement = indexed.grid().has_plain_steps() ? Movement{} : query.movement;
  const auto unit = unit_grid_for(indexed.grid_ptr(), movement, {&old_start, 1}, context);
  if (!unit) return no_unless_over_budget(unit.error());
  const auto next_turn = with_topology(unit->grid(), unit->rule(), [&](const auto& topology) {
    return walk_to(topology, answer.turns, start, query.via, context.deadline);
  });
  if (!next_turn || answer.status != PathStatus::found) return false;

  ValidateQuery rest{.waypoints = {start}, .movement = query.movement};
  extend_route(unit->grid(), unit->rule(), rest.waypoints,
               std::span(answer.turns).subspan(*next_turn));
  const Expected<ValidateAnswer> priced = validate_route(indexed, rest, context);
  if (!priced) return no_unless_over_budget(priced.error());
  if (priced->reason != RouteFault::none) return false;

  answer.cost = priced->cost;
  answer.turns = std::move(rest.waypoints);
  if (query.shape != Shape::none) {
    const std::size_t count = query.shape == Shape::turns
                                  ? answer.turns.size()
                                  : count_cells(unit->grid(), unit->rule(), answer.turns);
    lay_out_route(*unit, query.shape, answer.turns, count, answer);
  }
  answer.trace.clear();
  answer.stats.expanded = 0;
  return true;
}

}  // namespace gridpath
