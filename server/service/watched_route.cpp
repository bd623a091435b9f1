#include "server/service/watched_route.hpp"

#include <algorithm>
#include <utility>

#include "core/query/game_queries.hpp"
#include "core/search/turns.hpp"

namespace gridpath::service {
namespace {

bool same_route(const PathAnswer& a, const PathAnswer& b) {
  return a.status == b.status && a.cost == b.cost && a.turns == b.turns &&
         a.waypoints == b.waypoints;
}

// The first of the cells that are nearest to `point`.
std::size_t nearest_cell(std::span<const Point> cells, Point point) {
  const auto distance = [point](Point cell) {
    const Point gap = cell - point;
    return std::int64_t{gap.x} * gap.x + std::int64_t{gap.y} * gap.y;
  };
  const auto closer = [&](Point a, Point b) { return distance(a) < distance(b); };
  return std::min_element(cells.begin(), cells.end(), closer) - cells.begin();
}

}  // namespace

WatchedRoute::WatchedRoute(Pin grid, PathQuery query, bool improve)
    : grid_(std::move(grid)), query_(std::move(query)), improve_(improve) {
  query_.keep_turns = true;
}

Result<WatchedRoute> WatchedRoute::find(Pin grid, PathQuery query, bool improve,
                                        const QueryContext& context) {
  WatchedRoute route(std::move(grid), std::move(query), improve);
  if (std::optional<Error> error = route.search(context)) return std::move(*error);
  return route;
}

std::optional<Error> WatchedRoute::search(const QueryContext& context) {
  Result<PathAnswer> found = find_path(*grid_->board, query_, context);
  if (!found) return found.error();
  answer_ = std::move(*found);
  return std::nullopt;
}

Result<bool> WatchedRoute::follow(Pin grid, const QueryContext& context) {
  grid_ = std::move(grid);
  const bool holds = route_holds(*grid_->board, query_, answer_, context);
  if (holds && answer_.status == PathStatus::found && !improve_) return false;

  Result<PathAnswer> fresh = find_path(*grid_->board, query_, context);
  if (!fresh) return fresh.error();
  const bool news = holds ? is_better(*fresh) : !same_route(*fresh, answer_);
  if (news || !holds) answer_ = std::move(*fresh);
  return news;
}

// Asked while the present route is still legal.
bool WatchedRoute::is_better(const PathAnswer& other) const {
  if (other.turns.empty()) return false;
  if (other.status != answer_.status) return other.status == PathStatus::found;
  const bool goes_further = other.status == PathStatus::partial &&
                            other.reason != PathReason::timeout &&
                            other.turns.back() != answer_.turns.back();
  return goes_further || (improve_ && other.cost < answer_.cost);
}

std::optional<Error> WatchedRoute::move_to(Point start, const QueryContext& context) {
  const std::vector<Point> route = cells_along(answer_.turns);
  const std::span<const Point> cells = route;
  const std::size_t place = nearest_cell(cells, start);
  const bool on_route = !cells.empty() && cells[place] == start;
  const bool smooth = query_.shape == Shape::smooth;

  // A smooth route runs beside its cells, not through them.
  if (on_route || (smooth && !cells.empty())) drop_passed_via(cells.first(place + 1));
  query_.start = start;
  const bool can_keep = on_route && !smooth && answer_.status == PathStatus::found;
  if (can_keep && keep_rest(cells.subspan(place), context)) return std::nullopt;
  return search(context);
}

void WatchedRoute::drop_passed_via(std::span<const Point> passed) {
  auto ahead = query_.via.begin();
  for (const Point cell : passed) {
    while (ahead != query_.via.end() && *ahead == cell) ++ahead;
  }
  query_.via.erase(query_.via.begin(), ahead);
}

bool WatchedRoute::keep_rest(std::span<const Point> cells, const QueryContext& context) {
  ValidateQuery rest{.movement = query_.movement};
  for (const Point cell : cells) append_turn(rest.waypoints, cell);
  const Result<ValidateAnswer> priced = validate_route(*grid_->board, rest, context);
  if (!priced || priced->reason != RouteFault::none) return false;

  answer_.cost = priced->cost;
  answer_.turns = std::move(rest.waypoints);
  if (query_.shape == Shape::cells) answer_.waypoints.assign(cells.begin(), cells.end());
  if (query_.shape == Shape::turns) answer_.waypoints = answer_.turns;
  answer_.trace.clear();
  answer_.stats.expanded = 0;
  return true;
}

}  // namespace gridpath::service
