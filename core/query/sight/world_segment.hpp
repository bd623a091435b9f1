// The straight line between two centres on any lattice, with seams and barriers. It leaves each
// cell by the edge that it meets first.
#pragma once

#include <array>
#include <optional>

#include "core/grid/grid.hpp"

namespace gridpath {

// Sight goes the shorter way round, over ledges and along the map's ragged edge. A walk does none
// of those.
struct Passing {
  bool is_sight = false;
  std::array<Rect, 2> ignored;  // Cells that count as open.

  bool is_open(const Grid& grid, Point p) const {
    return grid.open(p) || ignored[0].contains(p) || ignored[1].contains(p);
  }
};

class WorldSegment {
 public:
  // The cells are on one floor. `rule` is for exact corners.
  WorldSegment(const Grid& grid, Diagonal rule, const Passing& passing, Point from, Point to);

  bool has_arrived() const { return done_ == way_; }

  // Goes on to the next cell, or gives the one that stops the line.
  std::optional<Point> advance();

  // The open cells that the last advance() came to: one or, along the edge of two hexes, the dearer
  // of those and then the one beyond.
  std::span<const Point> entered() const { return std::span(entered_).first(entered_count_); }

 private:
  // The second is -1, unless the line leaves exactly through the corner of two edges.
  std::array<int, 2> exits() const;

  bool is_clear(Point p) const;
  bool stops(Point p, int direction) const;
  int direction_between(int from, int to) const;
  std::optional<Point> pass_corner(int a, int b);
  std::optional<Point> pass_between_hexes(int nearer, int other);
  std::optional<Point> enter(Point cell, Point heading);

  const Grid& grid_;
  const Lattice& lattice_;
  Diagonal rule_;
  const Passing& passing_;
  Point at_;
  Point way_;
  Point done_;
  std::array<Point, 2> entered_;
  std::size_t entered_count_ = 0;
};

}  // namespace gridpath
