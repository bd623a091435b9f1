// Grids made from other grids, so that the searches need to know nothing of a unit's size.
#pragma once

#include <cstdint>

#include "core/grid/deadline.hpp"
#include "core/grid/grid.hpp"

namespace gridpath {

// `grid`, and the snapshot that it was made from.
struct Derivation {
  GridPtr source;
  GridPtr grid;
};

// The grid of a large unit's positions, as positions.hpp has them. The legend must have a wall.
GridPtr positions_for_size(const Grid& source, std::int32_t size);

// The grid that is to `source` as `known.grid` is to `known.source`: it has the legend of
// `known.grid`, and cells as positions_for_size() gives them. It is made by patching what lies near
// the cells that differ. Null if the two sources have too little in common for that to pay, or
// for it to end by the deadline.
GridPtr derive_incrementally(const Derivation& known, const Grid& source, std::int32_t size,
                             const Deadline& deadline = {});

}  // namespace gridpath
