// The cells under a unit: a block of squares or diamonds from its position, or the hexes round it.
#pragma once

#include <cstdint>

#include "core/grid/lattice.hpp"

namespace gridpath {

// Whether a unit at `position` stands on `cell`.
bool covers(const Lattice& lattice, Point position, std::int32_t size, Point cell);

// Larger units fit nowhere, or would meet themselves round the world.
inline std::int32_t largest_size(const Lattice& lattice) {
  return std::min(lattice.width(), lattice.floor_height());
}

// The directions that sweep a footprint out of one cell, by size - 1 steps along each in turn.
Moves footprint_sweeps(const Lattice& lattice);

// Cells of one floor, among them every position from which a unit covers one of `cells`.
Rect positions_over(const Lattice& lattice, Rect cells, std::int32_t size);

// Calls visit(heading) from a unit's position to each of its cells.
template <class Visit>
void for_each_part(const Lattice& lattice, std::int32_t size, Visit visit) {
  const Moves sweeps = footprint_sweeps(lattice);
  const Point first = lattice.heading(std::countr_zero(sweeps));
  const Point last = lattice.heading(std::bit_width(sweeps) - 1);
  const std::int32_t least = lattice.is_hex() ? 1 - size : 0;
  for (std::int32_t i = least; i < size; ++i) {
    for (std::int32_t j = least; j < size; ++j) {
      if (std::abs(i - j) < size) visit(first * i + last * j);  // A hexagon lacks two corners.
    }
  }
}

// Calls visit(cell) for those of the grid that lie `sign` times those headings from `from`. Round a
// small world, it may do so twice.
template <class Visit>
void for_each_in_footprint(const Lattice& lattice, Point from, std::int32_t size, int sign,
                           Visit visit) {
  const std::int32_t floor = lattice.floor_of(from);
  for_each_part(lattice, size, [&](Point part) {
    const Point cell =
        lattice.wrapped(from + lattice.offset(lattice.parity(from), part * sign), floor);
    if (lattice.floor_bounds(floor).contains(cell)) visit(cell);
  });
}

template <class Visit>
void for_each_covered(const Lattice& lattice, Point position, std::int32_t size, Visit visit) {
  for_each_in_footprint(lattice, position, size, 1, visit);
}

template <class Visit>
void for_each_position_over(const Lattice& lattice, Point cell, std::int32_t size, Visit visit) {
  for_each_in_footprint(lattice, cell, size, -1, visit);
}

}  // namespace gridpath
