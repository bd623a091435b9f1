#include "server/api/watched_route.hpp"

#include <utility>

#include "core/grid/wording.hpp"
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

std::optional<EngineError> WatchedRoute::move_to(Point start, const QueryContext& context) {
  const std::optional<Point> cell = lattice().cell_at(start);
  if (!cell) return outside(lattice(), start, {"start"});
  const Expected<bool> kept = advance_along(*grid_->indexed, *cell, query_, answer_, context);
  if (!kept) return kept.error();
  return *kept ? std::nullopt : search(context);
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
  for (const RouteJump& jump : answer_.jumps) bytes += sizeof jump + jump.link.size();
  return bytes;
}

}  // namespace gridpath::api
