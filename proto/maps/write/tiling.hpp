// The shapes of a lattice's cells on paper. A cell is all that is nearest to its centre.
#pragma once

#include "core/grid/lattice.hpp"

namespace gridpath::maps {

// Any place on a floor, in the units of a Centre.
struct Spot {
  double u = 0;
  double v = 0;
};

// Lengths are in lines: 1 is from one row to the next, or one column if those are what is pushed.
class Tiling {
 public:
  explicit Tiling(const Lattice& lattice);

  // Of one floor.
  double width() const { return (last_.u + 2 * reach_.u) * unit_.u; }
  double height() const { return (last_.v + 2 * reach_.v) * unit_.v; }

  // What lies so far from the left and the top of a floor.
  Spot spot_at(double x, double y) const {
    return {x / unit_.u - reach_.u, y / unit_.v - reach_.v};
  }

  // It may be off the floor.
  Centre nearest(Spot spot, std::int32_t floor) const;
  bool is_on_floor(Centre c) const { return floor_.contains(lattice_.place_of({c.u, c.v})); }

  double squared_distance(Spot spot, Centre c) const;

  // From a spot in a cell to the cell's edge in that direction.
  double distance_to_edge(Spot spot, Centre c, int direction) const;

 private:
  const Lattice& lattice_;
  Rect floor_;
  Spot unit_{1, 1};       // The length of one unit on each axis.
  Spot reach_{0.5, 0.5};  // From a centre to the furthest of its cell.
  Spot last_;             // The furthest that a centre lies.
  std::array<double, 8> step_lengths_{};
};

}  // namespace gridpath::maps
