// Joins the ends of a route to the ports of their tiles: the cheapest routes, inside one tile, from
// some of its cells to all the others, or back.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/overlay/tiling.hpp"

namespace gridpath::overlay {

class TileTree {
 public:
  // The roots are open cells. Those outside the tile are ignored.
  TileTree(const Grid& grid, const Tiling& tiling, TileId tile, std::span<const Point> roots,
           bool towards_roots);

  TileId tile() const { return tile_; }
  Distance distance(int cell) const { return distances_[cell]; }
  const BorderValues& distances_on(int side) const { return at_ports_[side]; }

  // The neighbour on the way between the cell and its root. A root is its own.
  int parent(int cell) const { return parents_[cell]; }

 private:
  PortValues at_ports_;
  TileId tile_;
  std::array<Distance, kTileCells> distances_;
  std::array<std::uint8_t, kTileCells> parents_;
};

}  // namespace gridpath::overlay
