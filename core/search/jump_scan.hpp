// Finds the next jump point along a row or column, 56 cells to a load (Harabor and Grastien,
// "Improving Jump Point Search", 2014). A jump point is a cell with an open side cell just past a
// wall: the only kind of place where a shortest route has cause to leave a straight line.
#pragma once

#include <bit>
#include <cstdint>

#include "core/grid/bit_plane.hpp"

namespace gridpath {

struct Jump {
  int steps;  // To the cell where the scan stopped.
  bool open;  // False if that cell is a wall.
};

// A scan stops on an ordinary cell after this many steps, so that its cost is bounded.
inline constexpr int kScanStride = BitLine::kSpan - 1;
inline constexpr int kLongestScan = 4 * kScanStride;

// Scans line `index` from the open cell `at`, towards higher positions if kForward.
template <bool kForward>
Jump scan_line(const BitPlane& plane, int index, int at) {
  const BitLine one_side = plane.line(index - 1);
  const BitLine middle = plane.line(index);
  const BitLine other_side = plane.line(index + 1);
  for (int done = 0; done < kLongestScan; done += kScanStride) {
    if constexpr (kForward) {
      const std::uint64_t a = one_side.from(at + done);
      const std::uint64_t b = other_side.from(at + done);
      const std::uint64_t open = middle.from(at + done);
      const int steps = std::countr_zero((a & ~a << 1) | (b & ~b << 1) | ~open);
      if (steps <= kScanStride) return {done + steps, ((open >> steps) & 1) != 0};
    } else {
      const std::uint64_t a = one_side.upto(at - done);
      const std::uint64_t b = other_side.upto(at - done);
      const std::uint64_t open = middle.upto(at - done);
      const int steps = std::countl_zero((a & ~a >> 1) | (b & ~b >> 1) | ~open);
      if (steps <= kScanStride) return {done + steps, ((open << steps) >> 63) != 0};
    }
  }
  return {kLongestScan, true};
}

}  // namespace gridpath
