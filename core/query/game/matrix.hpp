// The costs between many positions of one unit.
#pragma once

#include <span>

#include "core/query/unit/unit_grid.hpp"

namespace gridpath {

struct MatrixEnds {
  std::span<const Point> sources;
  std::span<const Point> targets;
  Cost max_cost = kNoCost;
};

// Writes a row of targets for each source. The caller has weighed the work against the budget.
// False if the deadline passed.
bool fill_matrix(const IndexedGrid& indexed, const UnitGrid& unit, const MatrixEnds& ends,
                 const QueryContext& context, std::span<Cost> costs, QueryStats& stats);

}  // namespace gridpath
