// How much work a query is, in nanoseconds on a nominal machine. It is counted and never timed, so
// the same query on the same grid always fits the same budget.
#pragma once

#include <algorithm>
#include <limits>

#include "core/grid/grid.hpp"

namespace gridpath {

struct Work {
  static constexpr double kUnbounded = std::numeric_limits<double>::infinity();

  double total = 0;
  double uninterrupted = 0;  // The longest stretch that a deadline cannot cut short.
};

inline constexpr double kWorkPerExpansion = 128;  // What SearchLimits::max_expanded counts.
inline constexpr double kWorkPerWaypoint = 8;     // To walk to it, and to write it out.

// A pass that visits each of `cells`, as a flood does, after it has cleared a table of them.
inline Work work_of_pass(double cells) { return {32 * cells, 2 * cells}; }

inline Work work_of_pass(const Grid& grid) {
  return work_of_pass(static_cast<double>(grid.width()) * grid.height());
}

// The most cells that a unit can reach for `cost`, where none is cheaper than `cheapest`.
inline double cells_within(const Grid& grid, double cost, Weight cheapest) {
  const double lines_per_step = grid.lattice().is_staggered() ? 2 : 1;
  const double side = grid.links() != nullptr
                          ? Work::kUnbounded
                          : 2 * lines_per_step * cost * kUnitWeight / cheapest + 1;
  return std::min<double>(grid.width(), side) * std::min<double>(grid.height(), side);
}

}  // namespace gridpath
