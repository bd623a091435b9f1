// Tells whether walling one block of cells would part two connected cells, without a search.
//
// Two cells are apart exactly when a closed chain of walls runs between them. Draw a ray upwards
// from each: such a chain is one that crosses the two rays an odd number of times in all. While
// the cells are connected every chain is even, so each wall has a well-defined parity: that of the
// crossings on any way to it from the first wall of its clump. A new block closes an odd chain if
// it touches one clump at both parities. Articulation points would serve for single cells, but one
// wall takes a whole block of positions from a wide unit.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/query/unit/unit_grid.hpp"

namespace gridpath {

class CutFinder {
 public:
  // A route must join the two cells.
  CutFinder(const UnitGrid& unit, Point from, Point to);

  // `block` is inside the grid. Takes time in line with its perimeter; each clump of walls is also
  // marked, once, when it is first touched.
  bool cuts(Rect block);

 private:
  // Twice the number of the wall's clump, plus its parity; 0 until known.
  using Mark = std::uint32_t;

  Mark& mark(Point wall) { return marks_[(wall.y + 1) * stride_ + wall.x + 1]; }
  Mark crossings(Point a, Point b) const;
  void mark_clump(Point first);
  void touch(Rect block, Point wall);

  const Grid& grid_;
  std::array<Point, 2> ends_;
  int wall_directions_;  // Walls chain across corners unless units can slip through them.
  std::ptrdiff_t stride_;
  std::vector<Mark> marks_;  // With a border of walls.
  Mark last_clump_ = 0;
  std::vector<Mark> touched_;
};

}  // namespace gridpath
