// Routes as turning points, joined by straight or diagonal runs.
#pragma once

#include <span>
#include <vector>

#include "core/grid/movement.hpp"

namespace gridpath {

// Extends a route by one straight or diagonal run, keeping only real turns.
inline void append_turn(std::vector<Point>& turns, Point next) {
  const std::size_t count = turns.size();
  if (count > 0 && turns.back() == next) return;
  if (count > 1 && unit_step(next - turns.back()) == unit_step(turns.back() - turns[count - 2])) {
    turns.back() = next;
  } else {
    turns.push_back(next);
  }
}

// Every cell of the route.
std::vector<Point> cells_along(std::span<const Point> turns);

}  // namespace gridpath
