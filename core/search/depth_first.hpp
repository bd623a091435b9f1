// Greedy depth-first search on any topology. The table of arrivals is its stack: each cell names
// its parent.
#pragma once

#include <limits>

#include "core/search/arrivals.hpp"
#include "core/search/progress.hpp"
#include "core/search/scratch.hpp"
#include "core/search/turns.hpp"

namespace gridpath {

// Enters the first of the unentered successors nearest the goal and returns it, or else `at`.
template <Topology T>
Point enter_greediest(const T& topology, const TargetArea& area, Arrivals<T>& arrivals, Point at) {
  Point chosen = at;
  Cost chosen_step = 0;
  Move chosen_move = Move::none;
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  topology.successors(at, [&](Point next, Cost step, Move move) {
    if (arrivals[next] != Arrival<T>::never()) return;
    const std::int64_t remoteness = area.remoteness(next, least);
    if (remoteness < least || (next == chosen && step < chosen_step)) {
      least = remoteness;
      chosen = next;
      chosen_step = step;
      chosen_move = move;
    }
  });
  if (chosen != at) arrivals[chosen] = {arrivals[at].cost() + chosen_step, at, chosen_move};
  return chosen;
}

// A leg between two waypoints means the cheapest that joins them, which the search need not have
// taken. So the route is read as others will read it.
template <Topology T>
Route as_written(const T& topology, Route route) {
  if (topology.grid().has_plain_steps() || route.turns.empty()) return route;
  const std::vector<Point> cells = cells_along(topology, std::exchange(route.turns, {}));
  route.cost = 0;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (i > 0) route.cost += leg_cost(topology, cells[i - 1], cells[i]);
    append_turn(topology, route.turns, cells[i]);
  }
  return route;
}

template <Topology T>
Route depth_first(const T& topology, Point start, const Target& target,
                  const SearchLimits& limits) {
  const TargetArea area(topology.grid().lattice(), target);
  Progress progress(limits, area);
  const Scratch<Arrivals<T>> scratch;
  Arrivals<T>& arrivals = *scratch;
  arrivals.reset(topology.grid(), Arrival<T>::never());
  arrivals[start] = {};

  for (Point at = start; progress.expand(at, arrivals[at].cost(), pack_point(at));) {
    if (area.contains(at)) {
      Route route = as_written(
          topology, progress.found(arrivals[at].cost(), turns_to(topology, arrivals, at)));
      if (route.cost <= limits.max_cost) return route;
      progress.passed_max_cost();  // The first route found is the only one on offer.
      break;
    }
    Point next;
    while ((next = enter_greediest(topology, area, arrivals, at)) == at && at != start) {
      at = arrivals[at].parent(at);
    }
    if (next == at) break;
    at = next;
  }
  const auto route_to = [&](std::uint64_t cell) {
    return turns_to(topology, arrivals, unpack_point(cell));
  };
  return as_written(topology, progress.failed(pack_point(start), route_to));
}

}  // namespace gridpath
