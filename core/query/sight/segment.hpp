// The straight line between two cell centres, which sight, smoothing and validation all follow.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <optional>

#include "core/grid/movement.hpp"
#include "core/query/sight/world_segment.hpp"

namespace gridpath {

inline bool has_plain_segments(const Grid& grid) {
  return grid.lattice().is_square() && !grid.lattice().wraps() && grid.barriers() == nullptr;
}

// What a segment needs of the two cells beside an exact corner.
inline Diagonal corner_rule(Diagonal rule) {
  return rule == Diagonal::never ? Diagonal::no_corners : rule;
}

template <class Enter>
std::optional<Point> follow_plain_segment(const Grid& grid, Diagonal rule, const Passing& passing,
                                          Point from, Point to, Enter enter) {
  const auto is_open = [&](Point p) { return passing.is_open(grid, p); };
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
      if (!passes_corner(rule, is_open(beside), is_open(ahead))) {
        return is_open(beside) ? ahead : beside;
      }
      at = at + step;
      lean += 2 * (dx - dy);
    }
    if (!is_open(at) || !enter(at)) return at;
  }
  return std::nullopt;
}

// Calls `enter` for each open cell that the segment passes through after `from`, in order. Returns
// what stopped it: a wall in the way, a wall beside an exact corner that the rule does not let it
// pass, the cell behind a barrier, a cell for which `enter` returned false, or `to` if that is on
// another floor. Nothing means that it reached `to`.
template <class Enter>
std::optional<Point> follow_segment(const Grid& grid, Diagonal rule, const Passing& passing,
                                    Point from, Point to, Enter enter) {
  const Lattice& lattice = grid.lattice();
  if (lattice.floor_of(from) != lattice.floor_of(to)) return to;
  if (has_plain_segments(grid))
    return follow_plain_segment(grid, corner_rule(rule), passing, from, to, enter);
  for (WorldSegment segment(grid, corner_rule(rule), passing, from, to); !segment.has_arrived();) {
    if (const std::optional<Point> stop = segment.advance()) return stop;
    for (const Point cell : segment.entered()) {
      if (!enter(cell)) return cell;
    }
  }
  return std::nullopt;
}

}  // namespace gridpath
