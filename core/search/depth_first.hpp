// Greedy depth-first search on any topology. The table of arrivals is its stack: each cell names
// its parent.
#pragma once

#include <limits>

#include "core/search/arrivals.hpp"
#include "core/search/progress.hpp"
#include "core/search/scratch.hpp"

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
    if (const std::int64_t remoteness = area.remoteness(next, least); remoteness < least) {
      least = remoteness;
      chosen = next;
      chosen_step = step;
      chosen_move = move;
    }
  });
  if (chosen != at) arrivals[chosen] = {arrivals[at].cost() + chosen_step, at, chosen_move};
  return chosen;
}

template <Topology T>
Route depth_first(const T& topology, Point start, const Target& target,
                  const SearchLimits& limits) {
  const TargetArea area(target);
  Progress progress(limits, area);
  const Scratch<Arrivals<T>> scratch;
  Arrivals<T>& arrivals = *scratch;
  arrivals.reset(topology.grid(), Arrival<T>::never());
  arrivals[start] = {};

  for (Point at = start; progress.expand(at, arrivals[at].cost(), pack_point(at));) {
    if (area.contains(at)) {
      const Cost cost = arrivals[at].cost();
      if (cost <= limits.max_cost) return progress.found(cost, turns_to(topology, arrivals, at));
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
  return progress.failed(pack_point(start), [&](std::uint64_t cell) {
    return turns_to(topology, arrivals, unpack_point(cell));
  });
}

}  // namespace gridpath
