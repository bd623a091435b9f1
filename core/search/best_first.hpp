// A* and Dijkstra on any topology: one best-first search, with and without an estimate.
#pragma once

#include <type_traits>

#include "core/search/arrivals.hpp"
#include "core/search/bucket_queue.hpp"
#include "core/search/cpu.hpp"
#include "core/search/onward_moves.hpp"
#include "core/search/progress.hpp"
#include "core/search/scratch.hpp"

namespace gridpath {
namespace best_first_detail {

template <Topology T>
struct Memory {
  struct OpenCell {
    Arrival<T> arrival;
    std::uint32_t cell;
  };

  Arrivals<T> arrivals;
  BucketQueue<OpenCell> queue;

  std::size_t memory_bytes() const { return arrivals.memory_bytes() + queue.memory_bytes(); }
};

// `expand(at, arrival, visit)` gives the successors that are worth trying.
template <Topology T, class Expand, class Estimate, class EndsAt>
Route search(const T& topology, Point start, const Expand expand, const Estimate estimate,
             const EndsAt ends_at, const SearchLimits& limits, Progress& progress) {
  const Scratch<Memory<T>> scratch;
  Arrivals<T>& arrivals = scratch->arrivals;
  auto& queue = scratch->queue;
  // A partial route may end on any cell within max_cost, however hopeless its estimate.
  const Cost max_cost = limits.max_cost;
  const Cost max_estimate = limits.partial ? kNoCost : max_cost;

  arrivals.reset(topology.grid(), Arrival<T>::never());
  queue.reset(estimate(start), 2 * topology.dearest_step());
  queue.push(queue.floor(), {arrivals[start] = {}, pack_point(start)});
  while (!queue.empty()) {
    const auto open = queue.pop();
    const Point at = unpack_point(open.cell);
    if (arrivals[at] != open.arrival) continue;  // Reached more cheaply since it was queued.
    const Cost cost = open.arrival.cost();
    if (cost > max_cost || queue.floor() > max_estimate) {
      progress.passed_max_cost();
      continue;
    }
    if (!progress.expand(at, cost, open.cell)) break;
    if (ends_at(at)) return progress.found(cost, turns_to(topology, arrivals, at));

    expand(at, open.arrival, [&](Point next, Cost step, Move move) {
      Arrival<T>& known = arrivals[next];
      if (cost + step >= known.cost()) return;
      known = {cost + step, at, move};
      queue.push(cost + step + estimate(next), {known, pack_point(next)});
    });
  }
  return progress.failed(pack_point(start), [&](std::uint64_t cell) {
    return turns_to(topology, arrivals, unpack_point(cell));
  });
}

template <bool kUniform, Topology T>
auto expansion(const T& topology) {
  if constexpr (std::is_same_v<T, SquareTopology>) {
    return OnwardSuccessors<kUniform>(topology);
  } else {
    return OnwardWorldSuccessors<kUniform>(topology);
  }
}

}  // namespace best_first_detail

// A* if `informed`, and otherwise Dijkstra.
template <Topology T>
Route best_first(const T& topology, Point start, const Target& target, const SearchLimits& limits,
                 bool informed) {
  using best_first_detail::expansion;
  using best_first_detail::search;
  const TargetArea area(topology.grid().lattice(), target);
  Progress progress(limits, area);
  if (target.goals.size() != 1 || target.range != 0 || target.flee) {
    const auto to_end = area.estimate(topology);
    const auto estimate = [&](Point p) { return informed ? to_end(p) : 0; };
    const auto ends_at = [&](Point p) { return area.contains(p); };
    return search(topology, start, expansion<false>(topology), estimate, ends_at, limits, progress);
  }
  const Point goal = target.goals.front();
  const auto estimate = [=, to_goal = topology.towards(goal)](Point p) {
    return informed ? to_goal(p) : 0;
  };
  const auto ends_at = [=](Point p) { return p == goal; };
  const auto run = [&](auto expand) {
    return search(topology, start, expand, estimate, ends_at, limits, progress);
  };
  return with_best_instructions([&] {
    return topology.grid().uniform() ? run(expansion<true>(topology))
                                     : run(expansion<false>(topology));
  });
}

}  // namespace gridpath
