#include "core/query/unit/footprint.hpp"

namespace gridpath {
namespace {

constexpr Moves moves_of(std::initializer_list<Move> moves) {
  unsigned bits = 0;
  for (const Move move : moves) bits |= 1U << static_cast<int>(move);
  return static_cast<Moves>(bits);
}

}  // namespace

// On hexes, three that are a third of a turn apart, and so come back to the middle.
Moves footprint_sweeps(const Lattice& lattice) {
  using enum Move;
  if (lattice.is_square()) return moves_of({down, right});
  if (lattice.is_staggered()) return moves_of({down_left, down_right});
  return lattice.pushes_rows() ? moves_of({right, up_left, down_left})
                               : moves_of({down, up_left, up_right});
}

bool covers(const Lattice& lattice, Point position, std::int32_t size, Point cell) {
  if (size == 1) return position == cell;
  const Centre from = lattice.centre(position);
  const Centre to = lattice.centre(cell);
  if (lattice.is_hex()) return lattice.steps(lattice.gap(from, to)) < size;
  if (from.floor != to.floor) return false;

  // A block reaches down, and on squares to the right, perhaps over a seam.
  Point offset = lattice.way(from, to);
  if (offset.y < 0) offset.y += lattice.period().y;
  if (lattice.is_square()) {
    return (offset.x < 0 ? offset.x + lattice.period().x : offset.x) < size && offset.y < size;
  }
  const std::int32_t aside = std::abs(offset.x);
  while (offset.y < aside) offset.y += lattice.period().y;
  return offset.y + aside < 2 * size;
}

Rect positions_over(const Lattice& lattice, Rect cells, std::int32_t size) {
  const Rect near = lattice.around(cells, size - 1);
  if (!lattice.is_square() || lattice.wraps()) return near;
  return {near.x, near.y, cells.x + cells.width - near.x, cells.y + cells.height - near.y};
}

}  // namespace gridpath
