// Finds the subgoals (the convex corners of the walls), and the cells that each one sees.
//
// A corner sees a cell when every shortest open-ground route between them is legal, none passes
// another corner that could take its place, and a taut string from the cell could bend round the
// corner. This is the subgoal graph of Uras, Koenig and Hernandez (ICAPS 2013) without the edges
// that no taut route uses; those are the ones that grow as the square of a diagonal wall's length.
//
// The end of a link is a corner round which a string can bend in every way.
#pragma once

#include <cstdint>
#include <vector>

#include "core/grid/movement.hpp"
#include "core/index/build/build_control.hpp"

namespace gridpath::indexing {

// Bit x is set where cell 64 * word + x of row y is a convex corner, by where its wall is.
struct CornerBits {
  std::uint64_t rising = 0;   // Up-right or down-left: routes pass it heading down-right or back.
  std::uint64_t falling = 0;  // Up-left or down-right: routes pass it heading up-right or back.
};
CornerBits corner_bits(const Grid& grid, std::int32_t y, std::int32_t word);

// Calls visit(link, cost) for those that can be taken.
template <class Visit>
void for_each_usable_link(const Grid& grid, Visit visit) {
  if (grid.links() == nullptr) return;
  grid.links()->for_each([&](const Link& link) {
    const Cost cost = link.cost_under(grid.weights());
    if (cost != kNoCost && grid.open(link.from) && grid.open(link.to)) visit(link, cost);
  });
}

class SubgoalScanner {
 public:
  static constexpr std::size_t kBytesPerCell = 2;

  // Incomplete if `control` stops it.
  SubgoalScanner(const Grid& grid, BuildControl& control);

  // Row by row.
  const std::vector<Point>& corners() const { return corners_; }

  // Calls see(cell, mutual) at least once for each cell that `corner` sees. `mutual` says that the
  // cell is a corner which sees this one too.
  template <class See>
  void look(Point corner, See&& see) const {
    for (int direction = 0; direction < 4; ++direction) look_along(corner, direction, see);
    for (int diagonal = 4; diagonal < 8; ++diagonal) {
      const Point step = kSteps[diagonal];
      const std::uint8_t kind = step.x == step.y ? kRising : kFalling;
      if ((cell(corner).kinds & kind) == 0) continue;
      const int horizontal = direction_of({step.x, 0});
      const int vertical = direction_of({0, step.y});
      if (diagonals_) {
        look_between(corner, horizontal, diagonal, kind, see);
        look_between(corner, vertical, diagonal, kind, see);
      } else {
        look_between(corner, horizontal, vertical, kind, see);
      }
    }
  }

 private:
  static constexpr std::uint8_t kRising = 1;
  static constexpr std::uint8_t kFalling = 2;

  struct Cell {
    Moves moves = 0;
    std::uint8_t kinds = 0;
  };

  const Cell& cell(Point p) const { return cells_[p.y * width_ + p.x]; }
  bool can_step(Point p, int direction) const { return (cell(p).moves >> direction & 1) != 0; }

  // A straight line is taut at every corner, so any corner ends it.
  template <class See>
  void look_along(Point at, int direction, See& see) const {
    for (bool ended = false; !ended && can_step(at, direction);) {
      at = at + kSteps[direction];
      ended = cell(at).kinds != 0;
      see(at, ended);
    }
  }

  // Sweeps the cone between two directions in lines that run `along`, each a step `across` from the
  // last. A line reaches no further than the one before it, and ends at a corner of this `kind`.
  template <class See>
  void look_between(Point corner, int along, int across, std::uint8_t kind, See& see) const {
    const Point step = kSteps[along];
    std::int32_t width = 1;
    for (Point at = corner; can_step(at, along) && (cell(at + step).kinds & kind) == 0; ++width) {
      at = at + step;
    }
    for (Point line = corner; width > 0; line = line + kSteps[across]) {
      std::int32_t passed = 0;
      for (Point from = line; passed < width && can_step(from, across); from = from + step) {
        const Point at = from + kSteps[across];
        const bool ended = (cell(at).kinds & kind) != 0;
        if (passed > 0 || diagonals_) see(at, ended);  // Else it is look_along()'s to judge.
        if (ended) break;
        ++passed;
      }
      width = passed;
    }
  }

  std::int32_t width_;
  bool diagonals_;
  std::vector<Cell> cells_;
  std::vector<Point> corners_;
};

}  // namespace gridpath::indexing
