#include "server/api/watched_route.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "core/query/game/game_queries.hpp"
#include "core/search/turns.hpp"

namespace gridpath::api {
namespace {

bool same_route(const PathAnswer& a, const PathAnswer& b) {
  return a.status == b.status && a.cost == b.cost && a.turns == b.turns &&
         a.waypoints == b.waypoints;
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
  const bool news = holds ? is_better(*fresh) : !same_route(*fresh, answer_);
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

  const std::vector<Point> cells = cells_along(grid_->indexed->grid(), answer_.turns);
  const auto place = std::ranges::find(cells, start);
  if (place == cells.end()) return search(context);
  drop_passed_via({cells.begin(), place + 1});
  if (answer_.status != PathStatus::found) return search(context);
  return keep_rest({place, cells.end()}, context);
}

void WatchedRoute::drop_passed_via(std::span<const Point> passed) {
  auto ahead = query_.via.begin();
  for (const Point cell : passed) {
    while (ahead != query_.via.end() && *ahead == cell) ++ahead;
  }
  query_.via.erase(query_.via.begin(), ahead);
}

// Searches again if the rest is no longer legal.
std::optional<EngineError> WatchedRoute::keep_rest(std::span<const Point> cells,
                                                   const QueryContext& context) {
  ValidateQuery rest{.movement = query_.movement};
  extend_route(grid_->indexed->grid(), rest.waypoints, cells);
  const Expected<ValidateAnswer> priced = validate_route(*grid_->indexed, rest, context);
  if (!priced && priced.error().kind == ErrorKind::over_budget) return priced.error();
  if (!priced || priced->reason != RouteFault::none) return search(context);

  answer_.cost = priced->cost;
  answer_.turns = std::move(rest.waypoints);
  if (query_.shape == Shape::cells) answer_.waypoints.assign(cells.begin(), cells.end());
  if (query_.shape == Shape::turns) answer_.waypoints = answer_.turns;
  answer_.trace.clear();
  answer_.stats.expanded = 0;
  return std::nullopt;
}

}  // namespace gridpath::api
