// Routes as their ends and turning points, joined by legs.
#pragma once

#include <cstddef>
#include <span>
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

template <Topology T>
std::vector<Point> cells_along(const T& topology, std::span<const Point> turns) {
  std::vector<Point> cells(count_cells(topology, turns));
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

// Extends a route through more waypoints, keeping only real turns.
template <Topology T>
void extend_route(const T& topology, std::vector<Point>& turns, std::span<const Point> more) {
  const auto heading = [&](Point from, Point to) {
    Move first = Move::none;
    topology.walk(from, to, [&](Point, Move move) {
      first = move;
      return false;
    });
    return first;
  };
  for (const Point next : more) {
    if (!turns.empty() && turns.back() == next) continue;
    if (turns.size() > 1) {
      const Point at = turns.back();
      if (topology.same_leg(heading(turns.end()[-2], at), at, heading(at, next))) turns.pop_back();
    }
    turns.push_back(next);
  }
}

// The same three, on a grid's own layout. Legs do not depend on the movement rule.
std::size_t count_cells(const Grid& grid, std::span<const Point> turns);
std::vector<Point> cells_along(const Grid& grid, std::span<const Point> turns);
void extend_route(const Grid& grid, std::vector<Point>& turns, std::span<const Point> more);

// extend_route() by one straight or diagonal run, for the methods that are special to squares.
inline void append_turn(std::vector<Point>& turns, Point next) {
  const std::size_t count = turns.size();
  if (count > 0 && turns.back() == next) return;
  if (count > 1 && unit_step(next - turns.back()) == unit_step(turns.back() - turns[count - 2])) {
    turns.back() = next;
  } else {
    turns.push_back(next);
  }
}

}  // namespace gridpath
