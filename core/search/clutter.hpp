// Tells the ground on which jump point search loses to A*: where nearly every cell is beside a
// corner, a jump is a step or two long and costs more than those steps.
#pragma once

#include "core/grid/grid.hpp"

namespace gridpath {

// Judges by a few samples between the two cells, so it takes the same short time on any grid and
// depends on nothing but the cells. A short trip is never cluttered: it is quick by either method.
bool is_cluttered(const Grid& grid, Point start, Point goal);

}  // namespace gridpath
