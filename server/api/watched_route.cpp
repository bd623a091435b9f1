#include "server/api/watched_route.hpp"

#include <utility>

#include "core/grid/wording.hpp"
#include "core/query/checks.hpp"
#include "core/query/locate.hpp"
#include "core/query/path/followed_route.hpp"

namespace gridpath::api {
namespace {

// Only a smooth route's waypoints do not follow from its turns.
bool same_route(const PathAnswer& a, const PathAnswer& b, Shape shape) {
  return a.status == b.status && a.cost == b.cost && a.turns == b.turns && a.jumps == b.jumps &&
         (shape != Shape::smooth || a.waypoints == b.waypoints);
}

// Whether a cell has the same address and neighbours in both.
bool same_cells(const Lattice& a, const Lattice& b) {
  return a.matches(b) || (a.is_sheet() && b.is_sheet() && a.geometry() == b.geometry());
}

bool same_target(const PathTarget& a, const PathTarget& b) {
  return a.rect == b.rect && a.within == b.within && a.metric == b.metric && a.sight == b.sight;
}

bool has_another_end(const PathQuery& moved, const PathQuery& watched) {
  if (moved.target) return !watched.target || !same_target(*moved.target, *watched.target);
  return moved.goal && moved.goal != watched.goal;
}

}  // namespace

WatchedRoute::WatchedRoute(service::GridVersionPtr grid, PathQuery query, bool improve)
    : grid_(std::move(grid)), query_(std::move(query)), improve_(improve) {
  query_.keep_turns = true;
}

Expected<WatchedRoute> WatchedRoute::find(service::GridVersionPtr grid, PathQuery query,
                                          bool improve, const QueryContext& context) {
  WatchedRoute route(std::move(grid), std::move(query), improve);
  if (auto error = locate(route.lattice(), route.query_)) return std::move(*error);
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
  const service::GridVersionPtr old = std::exchange(grid_, std::move(grid));
  if (!same_cells(old->grid().lattice(), lattice())) {
    to_addresses(old->grid().lattice(), query_);
    if (auto error = locate(lattice(), query_)) return std::move(*error);
    if (auto error = search(context)) return std::move(*error);
    return true;
  }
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

std::optional<EngineError> WatchedRoute::move(const wire::UnitMove& move,
                                              const QueryContext& context) {
  const Point start = move.start.value_or(lattice().address_of(query_.start));
  if (!lattice().cell_at(start)) return outside(lattice(), start, {"start"});
  PathQuery moved{.start = start, .goal = move.goal, .target = move.target};
  if (auto error = locate(lattice(), moved)) return error;

  const Expected<bool> kept = advance_along(*grid_->indexed, moved.start, query_, answer_, context);
  if (!kept) return kept.error();
  if (has_another_end(moved, query_)) return chase(moved, context);
  return *kept ? std::nullopt : search(context);
}

std::optional<EngineError> WatchedRoute::chase(const PathQuery& moved,
                                               const QueryContext& context) {
  query_.goal = moved.goal;
  std::vector<Point>().swap(query_.goals);
  query_.target = moved.target;
  if (query_.target) query_.range.reset();
  // The caller chose this budget by the query as it was.
  if (!context.allows(estimate_work(*grid_->indexed, query_))) return over_budget();
  return search(context);
}

void WatchedRoute::pack() {
  if (query_.shape != Shape::smooth) std::vector<Point>().swap(answer_.waypoints);
  std::vector<Point>().swap(answer_.trace);
}

std::size_t WatchedRoute::memory_bytes() const {
  std::size_t bytes = query_.movement.memory_bytes();
  for (const std::vector<Point>* points :
       {&query_.goals, &query_.via, &query_.no_stop, &answer_.waypoints, &answer_.turns}) {
    bytes += points->capacity() * sizeof(Point);
  }
  for (const RouteJump& jump : answer_.jumps) bytes += sizeof jump + jump.link.size();
  return bytes;
}

}  // namespace gridpath::api
