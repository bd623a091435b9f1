// Counts convex corners: squares of four cells of which exactly one is a wall.
#include "core/search/clutter.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>

#include "core/grid/movement.hpp"

namespace gridpath {

bool is_cluttered(const Grid& grid, Point start, Point goal) {
  constexpr std::int32_t kShortTrip = 64;
  constexpr int kSamples = 8;
  constexpr int kSampleCells = BitLine::kSpan - 1;
  constexpr std::uint64_t kSample = (std::uint64_t{1} << kSampleCells) - 1;

  // For 100 open cells. The methods tie at 30 to 40 on scattered walls and on tiny rooms. A maze of
  // one-cell corridors has 35, and jumps still win there.
  constexpr int kMostCorners = 45;

  const Point trip = goal - start;
  if (steps_across(trip) < kShortTrip) return false;
  int corners = 0;
  int open = 0;
  for (int i = 0; i < kSamples; ++i) {
    const std::int32_t x = std::max(0, start.x + trip.x * i / (kSamples - 1) - kSampleCells / 2);
    const std::int32_t y = start.y + trip.y * i / (kSamples - 1);
    const std::uint64_t upper = grid.rows().line(y).from(x);
    const std::uint64_t lower = grid.rows().line(y + 1).from(x);
    const std::uint64_t both = upper & lower;
    const std::uint64_t one = upper ^ lower;
    corners += std::popcount(((both & one >> 1) | (one & both >> 1)) & kSample);
    open += std::popcount(upper & kSample) + std::popcount(lower & kSample);
  }
  // `open` covers two rows for each row of squares.
  return 200 * corners > kMostCorners * open;
}

}  // namespace gridpath
