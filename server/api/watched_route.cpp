#include "server/api/watched_route.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "core/query/game/game_queries.hpp"
#include "core/search/turns.hpp"

namespace gridpath::api {
namespace {

// Only a smooth route's waypoints do not follow from its turns.
bool same_route(const PathAnswer& a, const PathAnswer& b, Shape shape) {
  return a.status == b.status && a.cost == b.cost && a.turns == b.turns &&
         (shape != Shape::smooth || a.waypoints == b.waypoints);
}

double squared_gap_to_segment(Point point, Point from, Point to) {
  const double dx = to.x - from.x;
  const double dy = to.y - from.y;
  const double x = point.x - from.x;
  const double y = point.y - from.y;
  const double along = std::clamp((x * dx + y * dy) / (dx * dx + dy * dy), 0.0, 1.0);
  return (x - along * dx) * (x - along * dx) + (y - along * dy) * (y - along * dy);
}

// The waypoints of a smooth route that a unit at `at` has passed. It is taken to be on the first
// segment that may cross its cell, or else on the nearest.
std::span<const Point> waypoints_passed(std::span<const Point> waypoints, Point at) {
  constexpr double kToCornerSquared = 0.5;
  std::size_t passed = 0;
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t i = 1; i < waypoints.size() && least > kToCornerSquared; ++i) {
    const double gap = squared_gap_to_segment(at, waypoints[i - 1], waypoints[i]);
    if (gap >= least) continue;
    least = gap;
    passed = waypoints[i] == at ? i + 1 : i;
  }
  return waypoints.first(passed);
}

}  // namespace

WatchedRoute::WatchedRoute(service::GridVersionPtr grid, PathQuery query, bool improve)
    : grid_(std::move(grid)), query_(std::move(query)), improve_(improve) {
  query_.keep_turns = true;
}

Expected<WatchedRoute> WatchedRoute::find(service::GridVersionPtr grid, PathQuery query,
                                          bool improve, const QueryContext& context) {
  WatchedRoute route(std::move(grid), std::move(query), improve);
  if (std::optional<EngineError> error = route.search(context)) return std::move(*error);
  return route;
}

std::optional<EngineError> WatchedRoute::search(const QueryContext& context) {
  Expected<PathAnswer> found = find_path(*grid_->indexed, query_, context);
  if (!found) return found.error();
  answer_ = std::move(*found);
  return std::nullopt;
}

Expected<bool> WatchedRoute::follow(service::GridVersionPtr grid, const QueryContext& context) {
  grid_ = std::move(grid);
  const Expected<bool> checked = route_holds(*grid_->indexed, query_, answer_, context);
  if (!checked) return checked.error();
  const bool holds = *checked;
  if (holds && answer_.status == PathStatus::found && !improve_) return false;

  Expected<PathAnswer> fresh = find_path(*grid_->indexed, query_, context);
  if (!fresh) return fresh.error();
  const bool news = holds ? is_better(*fresh) : !same_route(*fresh, answer_, query_.shape);
  if (news || !holds) answer_ = std::move(*fresh);
  return news;
}

// Asked while the present route is still legal.
bool WatchedRoute::is_better(const PathAnswer& other) const {
  if (other.turns.empty()) return false;
  if (other.status != answer_.status) return other.status == PathStatus::found;
  if (other.shortfall != answer_.shortfall) return other.shortfall < answer_.shortfall;
  return improve_ && other.cost < answer_.cost;
}

std::optional<EngineError> WatchedRoute::move_to(Point start, const QueryContext& context) {
  query_.start = start;
  if (query_.shape == Shape::smooth) {
    drop_passed_via(waypoints_passed(answer_.waypoints, start));
    return search(context);
  }

  const std::optional<std::size_t> next_turn = advance_to(start, context.deadline);
  if (!next_turn || answer_.status != PathStatus::found) return search(context);
  return keep_rest(*next_turn, context);
}

// If the route has that cell, drops the via points up to its first visit, and gives the index of
// the turn that follows. Past the deadline it gives nothing, and the search that comes next gives
// up.
std::optional<std::size_t> WatchedRoute::advance_to(Point start, const Deadline& deadline) {
  const std::vector<Point>& turns = answer_.turns;
  if (turns.empty()) return std::nullopt;
  auto ahead = query_.via.begin();
  bool arrived = false;
  const auto pass = [&](Point cell, Move /*by*/) {
    while (ahead != query_.via.end() && *ahead == cell) ++ahead;
    arrived = cell == start;
    return !arrived;
  };
  pass(turns.front(), Move::stay);
  std::size_t next = 0;
  while (!arrived) {
    if (++next == turns.size() || (next % 64 == 0 && deadline.passed())) return std::nullopt;
    with_topology(grid_->grid(), [&](const auto& topology) {
      return topology.walk(turns[next - 1], turns[next], pass);
    });
  }
  query_.via.erase(query_.via.begin(), ahead);
  return next;
}

void WatchedRoute::drop_passed_via(std::span<const Point> passed) {
  auto ahead = query_.via.begin();
  for (const Point cell : passed) {
    while (ahead != query_.via.end() && *ahead == cell) ++ahead;
  }
  query_.via.erase(query_.via.begin(), ahead);
}

// Searches again if the rest is no longer legal.
std::optional<EngineError> WatchedRoute::keep_rest(std::size_t next_turn,
                                                   const QueryContext& context) {
  const Grid& grid = grid_->grid();
  ValidateQuery rest{.waypoints = {query_.start}, .movement = query_.movement};
  extend_route(grid, rest.waypoints, std::span(answer_.turns).subspan(next_turn));
  const Expected<ValidateAnswer> priced = validate_route(*grid_->indexed, rest, context);
  if (!priced && priced.error().kind == ErrorKind::over_budget) return priced.error();
  if (!priced || priced->reason != RouteFault::none) return search(context);

  answer_.cost = priced->cost;
  answer_.turns = std::move(rest.waypoints);
  if (query_.shape == Shape::cells) answer_.waypoints = cells_along(grid, answer_.turns);
  if (query_.shape == Shape::turns) answer_.waypoints = answer_.turns;
  answer_.trace.clear();
  answer_.stats.expanded = 0;
  return std::nullopt;
}

void WatchedRoute::pack() {
  if (query_.shape != Shape::smooth) std::vector<Point>().swap(answer_.waypoints);
  std::vector<Point>().swap(answer_.trace);
}

std::size_t WatchedRoute::memory_bytes() const {
  std::size_t bytes = 0;
  for (const std::vector<Point>* points :
       {&query_.goals, &query_.via, &query_.movement.avoid, &answer_.waypoints, &answer_.turns}) {
    bytes += points->capacity() * sizeof(Point);
  }
  for (const Terrain& terrain : query_.movement.costs)
    bytes += sizeof terrain + terrain.name.size();
  return bytes;
}

}  // namespace gridpath::api
