// The geometry of square cells: which neighbours one has, and what a step costs. For the square
// topology and the methods that are special to it; other code asks core/grid/topology.hpp.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string_view>

#include "core/grid/grid.hpp"

namespace gridpath {

constexpr Cost step_length(int direction) {
  return is_diagonal(direction) ? kDiagonalLength : kStraightLength;
}

// Whether a diagonal step may pass between two side cells.
constexpr bool passes_corner(Diagonal rule, bool side_a_open, bool side_b_open) {
  switch (rule) {
    case Diagonal::no_corners:
      return side_a_open && side_b_open;
    case Diagonal::one_corner:
      return side_a_open || side_b_open;
    default:
      return rule == Diagonal::always;
  }
}

// The open cells of the 3x3 block around a cell: bit 3 * (dy + 1) + (dx + 1).
inline unsigned neighbourhood(const Grid& grid, Point p) {
  const BitPlane& rows = grid.rows();
  return static_cast<unsigned>((rows.line(p.y - 1).from(p.x - 1) & 7) |
                               (rows.line(p.y).from(p.x - 1) & 7) << 3 |
                               (rows.line(p.y + 1).from(p.x - 1) & 7) << 6);
}

constexpr bool open_in(unsigned block, Point offset) {
  return ((block >> (3 * (offset.y + 1) + offset.x + 1)) & 1) != 0;
}

// Whether a unit may step between two adjacent cells of a 3x3 block.
constexpr bool steps_within(unsigned block, Diagonal rule, Point from, Point to) {
  if (!open_in(block, to)) return false;
  if (from.x == to.x || from.y == to.y) return true;
  return passes_corner(rule, open_in(block, {from.x, to.y}), open_in(block, {to.x, from.y}));
}

// The legal moves for each rule and neighbourhood.
extern const std::array<std::array<Moves, 512>, 4> kMovesByRule;

// The steps that a unit on the open cell `p` may take. Every step is legal backwards too.
inline Moves legal_moves(const Grid& grid, Diagonal rule, Point p) {
  return kMovesByRule[static_cast<std::size_t>(rule)][neighbourhood(grid, p)];
}

inline Cost step_cost(const Grid& grid, Point entered, int direction) {
  return step_length(direction) * grid.weight(entered);
}

// The length of a shortest route across `delta` on open ground. Times a weight, it is a cost.
inline Cost open_distance(Diagonal rule, Point delta) {
  const auto dx = static_cast<Cost>(std::abs(delta.x));
  const auto dy = static_cast<Cost>(std::abs(delta.y));
  if (rule == Diagonal::never) return (dx + dy) * kStraightLength;
  // Each diagonal step saves on two straight ones. With both min and max, compilers would branch.
  return (dx + dy) * kStraightLength - std::min(dx, dy) * (2 * kStraightLength - kDiagonalLength);
}

std::string_view name_of(Diagonal rule);
std::optional<Diagonal> diagonal_named(std::string_view name);

}  // namespace gridpath
