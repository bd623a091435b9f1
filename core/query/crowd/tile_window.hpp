// A value for some of a grid's tiles of 8x8 cells: one span of them in each row, so that its size
// follows the area that a search has covered.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/grid/move.hpp"

namespace gridpath::crowds {

constexpr Point tile_of(Point cell) { return {cell.x >> 3, cell.y >> 3}; }
constexpr int place_in_tile(Point cell) { return (cell.y & 7) * 8 + (cell.x & 7); }

// By place in a tile: the directions that lead out of it.
inline constexpr std::array<Moves, 64> kLeavingTile = [] {
  std::array<Moves, 64> leaving{};
  for (int place = 0; place < 64; ++place) {
    for (int direction = 0; direction < 8; ++direction) {
      const Point next = Point{place & 7, place >> 3} + kSteps[direction];
      if (tile_of(next) != Point{}) leaving[place] |= 1U << direction;
    }
  }
  return leaving;
}();

template <class Tile>
class TileWindow {
 public:
  // It holds at least `tiles`, of which there must be one, and all are `blank`.
  TileWindow(std::span<const Point> tiles, const Tile& blank) {
    const auto [top, bottom] = std::ranges::minmax(tiles, {}, &Point::y);
    first_row_ = top.y;
    rows_.resize(bottom.y - top.y + 1);
    for (const Point tile : tiles) {
      Row& row = rows_[tile.y - first_row_];
      row.first = std::min(row.first, tile.x);
      row.end = std::max(row.end, tile.x + 1);
    }
    std::int32_t size = 0;
    for (Row& row : rows_) {
      row.offset = size - row.first;
      size += std::max(row.end - row.first, 0);
    }
    tiles_.assign(size, blank);
  }

  // Null if it does not hold the tile.
  const Tile* find(Point tile) const {
    const auto y = static_cast<std::uint32_t>(tile.y - first_row_);
    if (y >= rows_.size()) return nullptr;
    const Row& row = rows_[y];
    return tile.x >= row.first && tile.x < row.end ? &tiles_[row.offset + tile.x] : nullptr;
  }

  Tile& operator[](Point tile) { return tiles_[rows_[tile.y - first_row_].offset + tile.x]; }

  std::size_t memory_bytes() const {
    return rows_.size() * sizeof(Row) + tiles_.size() * sizeof(Tile);
  }

 private:
  struct Row {
    std::int32_t first = kMaxSide;
    std::int32_t end = 0;
    std::int32_t offset = 0;
  };

  std::int32_t first_row_ = 0;
  std::vector<Row> rows_;
  std::vector<Tile> tiles_;
};

}  // namespace gridpath::crowds
