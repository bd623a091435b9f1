#include "core/query/unit/footprint.hpp"

namespace gridpath {

bool covers(const Lattice& lattice, Point position, UnitSize size, Point cell) {
  if (size == 1) return position == cell;
  const Centre from = lattice.centre(position);
  const Centre to = lattice.centre(cell);
  if (lattice.is_hex()) return lattice.steps(lattice.gap(from, to)) < size.width;
  if (from.floor != to.floor) return false;

  // A block reaches down, and perhaps over a seam.
  const Point period = lattice.period();
  Point offset = lattice.way(from, to);
  if (offset.y < 0) offset.y += period.y;
  if (lattice.is_square()) {
    return (offset.x < 0 ? offset.x + period.x : offset.x) < size.width && offset.y < size.height;
  }
  for (const std::int32_t aside : {offset.x - period.x, offset.x, offset.x + period.x}) {
    for (const std::int32_t below : {offset.y, offset.y + period.y}) {
      if (below >= std::abs(aside) && (below + aside) / 2 < size.width &&
          (below - aside) / 2 < size.height) {
        return true;
      }
    }
  }
  return false;
}

bool may_fit(const Lattice& lattice, UnitSize size) {
  if (lattice.is_square()) {
    return size.width <= lattice.width() && size.height <= lattice.floor_height();
  }
  return (std::int64_t{size.width} + size.height) / 2 <=
         std::min(lattice.width(), lattice.floor_height());
}

Rect positions_over(const Lattice& lattice, Rect cells, UnitSize size) {
  const Rect near = lattice.around(cells, size.longest() - 1);
  if (!lattice.is_square() || lattice.wraps()) return near;
  return near.overlap({cells.x - size.width + 1, cells.y - size.height + 1,
                       cells.width + size.width - 1, cells.height + size.height - 1});
}

// On hexes they are a third of a turn apart.
std::array<Point, 2> footprint_axes(const Lattice& lattice) {
  using enum Move;
  const auto axes = [&](Move across, Move down) {
    return std::array{lattice.heading(static_cast<int>(across)),
                      lattice.heading(static_cast<int>(down))};
  };
  if (lattice.is_square()) return axes(right, down);
  if (lattice.is_staggered()) return axes(down_right, down_left);
  return lattice.pushes_rows() ? axes(down_left, right) : axes(up_right, down);
}

std::vector<Point> footprint_sweeps(const Lattice& lattice, UnitSize size) {
  std::vector<Point> headings;
  const auto add = [&](Point heading, std::int32_t cells) {
    for (std::int32_t span = 1; span < cells; span *= 2)
      headings.push_back(heading * std::min(span, cells - span));
  };
  const auto [across, down] = footprint_axes(lattice);
  add(across, size.width);
  add(down, size.height);
  if (lattice.is_hex()) add(Point{} - across - down, size.width);
  return headings;
}

}  // namespace gridpath
