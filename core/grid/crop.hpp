// A part of a grid, as a grid of its own.
#pragma once

#include "core/grid/grid.hpp"

namespace gridpath {

// The cells and barriers of a window on one floor, with no link or seam. Its cell [0,0] is the
// window's top left one.
GridPtr cropped(const Grid& grid, Rect window);

}  // namespace gridpath
