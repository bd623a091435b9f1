// Dijkstra's algorithm for when many cells' costs are wanted: it keeps them in one dense table.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <queue>
#include <span>
#include <vector>

#include "core/query/unit/unit_grid.hpp"

namespace gridpath {

// A step costs what the cell that it enters does, so the two ways differ on weighted ground.
enum class FloodWay : std::uint8_t { from_seeds, to_seeds };

class Flood {
 public:
  // The arrival of a seed, and of a cell that was not reached.
  static constexpr std::uint8_t kSeed = 8;
  static constexpr std::uint8_t kUnreached = 9;

  // Seeds that are walls are ignored. The table covers only what `max_cost` could reach.
  Flood(const UnitGrid& unit, FloodWay way, std::span<const Point> seeds, const Deadline& deadline,
        Cost max_cost = kNoCost);

  // Each returns false if the deadline passed. settle_all() stops once settled() passes `limit`.
  bool settle(Point cell);  // Makes the cost of this cell of window() final.
  bool settle_all(std::uint64_t limit = std::numeric_limits<std::uint64_t>::max());

  Rect window() const { return window_; }
  std::uint64_t settled() const { return settled_; }

  // For cells and rows of window(): the cost or kNoCost, and the direction of the flood's step in.
  Cost cost(Point cell) const { return costs_[index_of(cell)]; }
  std::span<const Cost> cost_row(std::int32_t y) const {
    return std::span(costs_).subspan(index_of({window_.x, y}), window_.width);
  }
  std::span<const std::uint8_t> arrival_row(std::int32_t y) const {
    return std::span(arrivals_).subspan(index_of({window_.x, y}), window_.width);
  }

 private:
  struct Entry {
    Cost cost = 0;
    Point at;

    friend bool operator<(const Entry& a, const Entry& b) { return a.cost > b.cost; }
  };

  static constexpr std::size_t kBuckets = 64;

  std::size_t index_of(Point cell) const {
    return (cell.y - window_.y + 1) * stride_ + (cell.x - window_.x + 1);
  }
  bool finished() const { return filled_ == 0 && far_.empty(); }
  void push(const Entry& entry);
  bool settle_bucket();
  template <FloodWay way>
  void spread_from(const Entry& entry);

  const Grid& grid_;
  Diagonal rule_;
  FloodWay way_;
  Deadline deadline_;
  Cost max_cost_;
  Rect window_;
  std::ptrdiff_t stride_;
  MemoryCharge charge_;
  std::vector<Cost> costs_;  // With a border, so that any cell's neighbours can be read.
  std::vector<std::uint8_t> arrivals_;
  std::uint64_t settled_ = 0;
  std::uint64_t next_clock_check_ = 0;

  // No bucket is wider than the cheapest step, so its cells cannot improve each other and need no
  // order. Buckets form a ring; what lies beyond the ring waits in a heap.
  int bucket_shift_;
  Cost current_bucket_ = 0;
  std::uint64_t filled_ = 0;  // Bit i: bucket current_bucket_ + i has entries.
  std::array<std::vector<Entry>, kBuckets> buckets_;
  std::priority_queue<Entry> far_;
};

}  // namespace gridpath
