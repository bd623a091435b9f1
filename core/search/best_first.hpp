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

// An entry of the queue. `known` is what the table holds for its cell.
template <Topology T>
struct OpenCell {
  OpenCell() = default;
  OpenCell(Cost cost, Move move, Point at)
      : known(cost), cell(static_cast<std::uint64_t>(move) << 32 | pack_point(at)) {}

  static Cost cost_of(Cost known) { return known; }
  static Cost never() { return kNoCost; }
  Move move() const { return static_cast<Move>(cell >> 32); }

  Cost known;
  std::uint64_t cell;  // With the move above it: copying a struct with padding stalls.
};

template <>
struct OpenCell<SquareTopology> {
  OpenCell() = default;
  OpenCell(Cost cost, Move move, Point at)
      : known(cost, static_cast<int>(move)), cell(pack_point(at)) {}

  static Cost cost_of(SquareArrival known) { return known.cost(); }
  static SquareArrival never() { return SquareArrival::never(); }
  Move move() const { return known.move(); }

  SquareArrival known;
  std::uint32_t cell;
};

template <Topology T>
struct Memory {
  CellTable<decltype(OpenCell<T>::known)> table;
  BucketQueue<OpenCell<T>> queue;

  std::size_t memory_bytes() const { return table.memory_bytes() + queue.memory_bytes(); }
};

// `expand(at, cost, move, visit)` gives the successors that are worth trying.
template <Topology T, class Expand, class Estimate, class EndsAt>
Route search(const T& topology, Memory<T>& memory, Point start, const Expand expand,
             const Estimate estimate, const EndsAt ends_at, const SearchLimits& limits,
             Progress& progress) {
  using Open = OpenCell<T>;
  auto& table = memory.table;
  auto& queue = memory.queue;
  // A partial route may end on any cell within max_cost, however hopeless its estimate.
  const Cost max_cost = limits.max_cost;
  const Cost max_estimate = limits.partial ? kNoCost : max_cost;

  table.reset(topology.grid(), Open::never());
  queue.reset(estimate(start), 2 * topology.dearest_step());
  const Open first(0, Move::up, start);
  table[start] = first.known;
  queue.push(queue.floor(), first);
  while (!queue.empty()) {
    const auto open = queue.pop();
    const auto cell = static_cast<std::uint32_t>(open.cell);
    const Point at = unpack_point(cell);
    if (table[at] != open.known) continue;  // Reached more cheaply since it was queued.
    const Cost cost = Open::cost_of(open.known);
    if (cost > max_cost || queue.floor() > max_estimate) {
      progress.passed_max_cost();
      continue;
    }
    if (!progress.expand(at, cost, cell)) break;
    if (ends_at(at)) return progress.found(cost, turns_to(topology, table, at));

    expand(at, cost, open.move(), [&](Point next, Cost step, Move move) {
      auto& known = table[next];
      if (cost + step >= Open::cost_of(known)) return;
      Open reached(cost + step, move, next);
      known = reached.known;
      queue.push(cost + step + estimate(next), reached);
    });
  }
  return progress.failed(pack_point(start), [&](std::uint64_t cell) {
    return turns_to(topology, table, unpack_point(cell));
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
  const Scratch<best_first_detail::Memory<T>> memory;
  if (!target.is_one_cell()) {
    const auto to_end = area.estimate(topology);
    const auto estimate = [&](Point p) { return informed ? to_end(p) : 0; };
    const auto ends_at = [&](Point p) { return area.contains(p); };
    return search(topology, *memory, start, expansion<false>(topology), estimate, ends_at, limits,
                  progress);
  }
  const Point goal = target.goals.front();
  const auto estimate = [=, to_goal = topology.towards(goal)](Point p) {
    return informed ? to_goal(p) : 0;
  };
  const auto ends_at = [=](Point p) { return p == goal; };
  const auto run = [&](auto expand) {
    return search(topology, *memory, start, expand, estimate, ends_at, limits, progress);
  };
  return with_best_instructions([&] {
    return topology.grid().uniform() ? run(expansion<true>(topology))
                                     : run(expansion<false>(topology));
  });
}

// Explores all routes to the target that cost `cost`, which none undercuts. Unless a budget runs
// out, it then calls use(ends, cost_at) with the cells where they end. cost_at(cell) is exact for
// every cell on such a route; elsewhere it is that of some route, or more than any.
template <Topology T, class Use>
Route explore_cheapest(const T& topology, Point start, const Target& target, Cost cost,
                       SearchLimits limits, Use use) {
  limits.max_cost = cost;
  limits.partial = false;
  const TargetArea area(topology.grid().lattice(), target);
  Progress progress(limits, area);
  const Scratch<best_first_detail::Memory<T>> memory;
  std::vector<Point> ends;
  const auto note = [&](Point p) {
    if (area.contains(p)) ends.push_back(p);
    return false;
  };
  Route explored = best_first_detail::search(topology, *memory, start,
                                             best_first_detail::expansion<false>(topology),
                                             area.estimate(topology), note, limits, progress);
  if (explored.outcome == Outcome::max_expanded || explored.outcome == Outcome::timeout)
    return explored;
  use(std::move(ends),
      [&](Point p) { return best_first_detail::OpenCell<T>::cost_of(memory->table.at(p)); });
  return {Outcome::found, cost, explored.expanded};
}

}  // namespace gridpath
