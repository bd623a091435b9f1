// Crossing open ground in two runs.
#pragma once

#include <algorithm>
#include <cstdlib>

#include "core/grid/movement.hpp"

namespace gridpath::indexing {

// Where a shortest route over open ground turns if it takes its straight run (under `never`, its
// horizontal run) first. With the ends swapped, it is the turn of the other order.
inline Point straight_first(Diagonal rule, Point from, Point to) {
  if (rule == Diagonal::never) return {to.x, from.y};
  const Point delta = to - from;
  return to - unit_step(delta) * std::min(std::abs(delta.x), std::abs(delta.y));
}

// Whether every step of a straight or diagonal run from the open cell `from` is legal.
bool run_is_legal(const Grid& grid, Point from, Point to);

}  // namespace gridpath::indexing
