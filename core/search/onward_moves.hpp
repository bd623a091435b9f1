// The moves that a best-first search needs to try from a cell, given how it arrived. Leaving out
// the rest changes no cost: each leads to a cell that another way reaches as cheaply.
#pragma once

#include <array>

#include "core/grid/movement.hpp"

namespace gridpath {

// By the direction of arrival, then the neighbourhood.
using OnwardMoves = std::array<std::array<Moves, 512>, 8>;

// Ground of one cost (`uniform`) allows far more to be left out.
const OnwardMoves& onward_moves(Diagonal rule, bool uniform);

}  // namespace gridpath
