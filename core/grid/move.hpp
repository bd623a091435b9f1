// The name of one step, on any layout.
#pragma once

#include <cstdint>

#include "core/grid/types.hpp"

namespace gridpath {

// No two steps out of a cell have the same move. A step to a neighbour takes the nearest of the
// eight headings; a cell's other steps are numbered from first_link.
enum class Move : std::uint8_t {
  up,
  down,
  left,
  right,
  up_left,
  up_right,
  down_left,
  down_right,
  stay,  // No step is needed: the cell is a goal.
  none,  // No step helps.
  first_link,
};

struct Step {
  Point to;
  Cost cost = kNoCost;  // kNoCost if the step is not legal.
  bool barred = false;  // It would not be legal even if `to` were open.
};

}  // namespace gridpath
