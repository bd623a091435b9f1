// How the overlay cuts a grid. Tiles of 16x16 cells overlap by one line, their border, so every
// step between adjacent cells lies inside some tile, and a route changes tile only on a border.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/grid/grid.hpp"
#include "core/overlay/lanes.hpp"

namespace gridpath::overlay {

using TileId = std::uint32_t;
using BorderId = std::uint32_t;

inline constexpr int kTileSide = kLanes;
inline constexpr int kTileCells = kTileSide * kTileSide;

// A tile's sides are top, bottom, left and right. Its ports are their cells, side after side.
inline constexpr int kSides = 4;
inline constexpr int kPorts = kSides * kTileSide;
using PortSet = std::uint64_t;

constexpr std::uint16_t ports_on(PortSet ports, int side) {
  return static_cast<std::uint16_t>(ports >> (side * kTileSide));
}

// Signed, because vector instructions compare only signed numbers. Real costs are below
// kUnreached, and three such values can be added.
using Distance = std::int64_t;
inline constexpr Distance kUnreached = Distance{1} << 61;

using BorderValues = Lanes<Distance>;
using PortValues = std::array<BorderValues, kSides>;

// A tile's cells are numbered row by row.
constexpr int cell_number(Point offset) { return offset.y * kTileSide + offset.x; }
constexpr Point cell_offset(int number) { return {number % kTileSide, number / kTileSide}; }
constexpr bool in_tile(Point offset) {
  return static_cast<unsigned>(offset.x | offset.y) < kTileSide;
}

constexpr int cell_of_port(int port) {
  const int side = port / kTileSide;
  const Point offset{port % kTileSide, side % 2 * (kTileSide - 1)};
  return cell_number(side < 2 ? offset : Point{offset.y, offset.x});
}

class Tiling {
 public:
  explicit Tiling(const Grid& grid) : wide_(across(grid.width())), high_(across(grid.height())) {}

  TileId tile_count() const { return wide_ * high_; }
  BorderId border_count() const { return 2 * tile_count(); }

  // One of the tiles that hold the cell.
  TileId tile_of(Point cell) const {
    return std::min(cell.y / kPitch, high_ - 1) * wide_ + std::min(cell.x / kPitch, wide_ - 1);
  }

  // Calls visit(tile) for all of them, perhaps more than once.
  template <class Visit>
  void for_each_tile_of(Point cell, Visit visit) const {
    const Point before{std::max(cell.x - 1, 0), std::max(cell.y - 1, 0)};
    for (const Point p : {cell, before, Point{cell.x, before.y}, Point{before.x, cell.y}}) {
      visit(tile_of(p));
    }
  }

  Point origin(TileId tile) const {
    return Point{static_cast<int>(tile) % wide_, static_cast<int>(tile) / wide_} * kPitch;
  }

  // A side on the grid's edge has no neighbour and no border.
  bool has_neighbour(TileId tile, int side) const {
    const int at = side < 2 ? static_cast<int>(tile) / wide_ : static_cast<int>(tile) % wide_;
    return at != (side % 2 == 0 ? 0 : (side < 2 ? high_ : wide_) - 1);
  }

  TileId neighbour(TileId tile, int side) const {
    const int stride = side < 2 ? wide_ : 1;
    return side % 2 == 0 ? tile - stride : tile + stride;
  }

  // The neighbour has the same border as its side `side ^ 1`, with the cells in the same order.
  BorderId border(TileId tile, int side) const {
    return 2 * (side % 2 == 0 ? tile : neighbour(tile, side)) + side / 2;
  }

 private:
  static constexpr int kPitch = kTileSide - 1;

  static int across(int cells) { return std::max(1, (cells - 2) / kPitch + 1); }

  int wide_;
  int high_;
};

}  // namespace gridpath::overlay
