// The cells in which two snapshots of one size differ, in time that follows the rows they do not
// share.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>

#include "core/grid/grid.hpp"

namespace gridpath {

// Whether a cell that has the same terrain id in both snapshots is sure to have the same weight.
inline bool weigh_alike(const Grid& a, const Grid& b) {
  const std::span<const Weight> in_a = a.weights();
  const std::span<const Weight> in_b = b.weights();
  if (in_a.data() == in_b.data()) return true;
  for (std::size_t i = 0; i < std::min(in_a.size(), in_b.size()); ++i) {
    const auto id = static_cast<TerrainId>(i);
    if (in_a[id] != in_b[id] && a.cells_of(id) != 0 && b.cells_of(id) != 0) return false;
  }
  return true;
}

inline bool is_cheaper(Weight was, Weight is) { return is != kWall && (was == kWall || is < was); }

// Calls visit(cell, was, is), in reading order, for each cell whose weight differs, until it
// returns false. Returns whether it never did.
template <class Visit>
bool for_each_difference(const Grid& before, const Grid& after, Visit visit) {
  constexpr std::int32_t kStretch = 32;
  const bool alike = weigh_alike(before, after);
  const auto same = [&](const TerrainId* a, const TerrainId* b, std::int32_t cells) {
    return alike && (a == b || std::memcmp(a, b, cells * sizeof(TerrainId)) == 0);
  };
  const std::int32_t width = before.width();
  for (std::int32_t y = 0; y < before.height(); ++y) {
    const TerrainId* const old_row = before.terrain_row(y).data();
    const TerrainId* const new_row = after.terrain_row(y).data();
    if (same(old_row, new_row, width)) continue;
    for (std::int32_t first = 0; first < width; first += kStretch) {
      const std::int32_t end = std::min(first + kStretch, width);
      if (same(old_row + first, new_row + first, end - first)) continue;
      for (std::int32_t x = first; x < end; ++x) {
        const Weight was = before.weights()[old_row[x]];
        const Weight is = after.weights()[new_row[x]];
        if (was != is && !visit(Point{x, y}, was, is)) return false;
      }
    }
  }
  return true;
}

}  // namespace gridpath
