// The straight line between two cell centres, which sight, smoothing and validation all follow.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <optional>

#include "core/grid/movement.hpp"

namespace gridpath {

inline std::int64_t squared_length(Point delta) {
  return std::int64_t{delta.x} * delta.x + std::int64_t{delta.y} * delta.y;
}

// Calls `enter` for each open cell that the segment passes through after `from`, in order. Returns
// what stopped it: a wall in the way, a wall beside an exact corner that the rule does not let it
// pass, or a cell for which `enter` returned false. Nothing means that it reached `to`.
template <class Enter>
std::optional<Point> follow_segment(const Grid& grid, Diagonal rule, Point from, Point to,
                                    Enter enter) {
  const Diagonal corner_rule = rule == Diagonal::never ? Diagonal::no_corners : rule;
  const Point step = unit_step(to - from);
  const std::int32_t dx = std::abs(to.x - from.x);
  const std::int32_t dy = std::abs(to.y - from.y);

  // Positive if the line leaves the cell sideways, negative if up or down, zero at a corner.
  std::int32_t lean = dx - dy;
  for (Point at = from; at != to;) {
    if (lean > 0) {
      at.x += step.x;
      lean -= 2 * dy;
    } else if (lean < 0) {
      at.y += step.y;
      lean += 2 * dx;
    } else {
      const Point beside{at.x + step.x, at.y};
      const Point ahead{at.x, at.y + step.y};
      if (!passes_corner(corner_rule, grid.open(beside), grid.open(ahead))) {
        return grid.open(beside) ? ahead : beside;
      }
      at = at + step;
      lean += 2 * (dx - dy);
    }
    if (!grid.open(at) || !enter(at)) return at;
  }
  return std::nullopt;
}

}  // namespace gridpath
