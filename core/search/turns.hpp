// Routes as their ends and turning points, joined by legs.
#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "core/grid/topology.hpp"

namespace gridpath {

// How many cells the route has.
template <Topology T>
std::size_t count_cells(const T& topology, std::span<const Point> turns) {
  std::size_t count = turns.empty() ? 0 : 1;
  for (std::size_t i = 1; i < turns.size(); ++i)
    count += topology.leg_steps(turns[i - 1], turns[i]);
  return count;
}

// `count` is what count_cells() gives.
template <Topology T>
std::vector<Point> cells_along(const T& topology, std::span<const Point> turns, std::size_t count) {
  std::vector<Point> cells(count);
  if (turns.empty()) return cells;
  Point* out = cells.data();
  *out = turns.front();
  for (std::size_t i = 1; i < turns.size(); ++i) {
    topology.walk(turns[i - 1], turns[i], [&](Point entered, Move) {
      *++out = entered;
      return true;
    });
  }
  return cells;
}

// The same sooner: each leg is read once, and a run's cells do not wait for each other.
std::vector<Point> cells_along(const WorldTopology& topology, std::span<const Point> turns,
                               std::size_t count);

template <Topology T>
std::vector<Point> cells_along(const T& topology, std::span<const Point> turns) {
  return cells_along(topology, turns, count_cells(topology, turns));
}

// kNoCost if no legal leg joins the two cells. The first may be a wall.
template <Topology T>
Cost leg_cost(const T& topology, Point from, Point to) {
  Cost cost = 0;
  Point at = from;
  const bool is_leg = topology.walk(from, to, [&](Point entered, Move move) {
    const Cost step = topology.step(std::exchange(at, entered), move).cost;
    cost = step == kNoCost ? kNoCost : cost + step;
    return step != kNoCost;
  });
  return is_leg ? cost : kNoCost;
}

// Extends a route by a leg, keeping only real turns. `legs` is a topology, or its static part.
template <class Legs>
void append_turn(const Legs& legs, std::vector<Point>& turns, Point next) {
  const std::size_t count = turns.size();
  if (count > 0 && turns.back() == next) return;
  if (count > 1 && legs.extends(turns[count - 2], turns.back(), next)) {
    turns.back() = next;
  } else {
    turns.push_back(next);
  }
}

// For the methods that are special to plain squares.
inline void append_turn(std::vector<Point>& turns, Point next) {
  append_turn(SquareLegs(), turns, next);
}

// On the topology that a grid has under a rule.
std::size_t count_cells(const Grid& grid, Diagonal rule, std::span<const Point> turns);
std::vector<Point> cells_along(const Grid& grid, Diagonal rule, std::span<const Point> turns);
void extend_route(const Grid& grid, Diagonal rule, std::vector<Point>& turns,
                  std::span<const Point> more);

}  // namespace gridpath
