// What queries run against: one snapshot, and the index of that snapshot once there is one. A fork
// shares its base's IndexedGrid until it is edited. Every member is safe to call from any thread.
#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <memory>
#include <mutex>

#include "core/grid/grid.hpp"

namespace gridpath {

class Index;

class IndexedGrid {
 public:
  explicit IndexedGrid(GridPtr grid) : grid_(std::move(grid)) {}

  const Grid& grid() const { return *grid_; }
  const GridPtr& grid_ptr() const { return grid_; }

  // `index` must have been built from this snapshot.
  void attach_index(const std::shared_ptr<const Index>& index) const;

  // Queries that hold the index finish with it. The tally of avoidable time starts again.
  void drop_index() const;

  bool has_index() const { return indexed_.load(std::memory_order_acquire); }
  std::shared_ptr<const Index> index() const;  // Null if there is none.

  // Time spent in direct searches that an index would have served. A build has paid for itself
  // once this passes the time that it takes.
  std::chrono::nanoseconds avoidable_time() const {
    return std::chrono::nanoseconds(avoidable_ns_.load(std::memory_order_relaxed));
  }
  void add_avoidable_time(std::chrono::nanoseconds time) const {
    avoidable_ns_.fetch_add(time.count(), std::memory_order_relaxed);
  }

 private:
  // Threads read different slots, each with its own lock and reference count: an indexed query is
  // so short that passing one cache line between cores would show.
  struct alignas(64) Slot {
    std::mutex mutex;
    std::shared_ptr<const Index> index;
  };

  GridPtr grid_;
  mutable std::atomic<bool> indexed_ = false;
  mutable std::mutex attaching_;
  mutable std::array<Slot, 8> slots_;
  mutable std::atomic<std::int64_t> avoidable_ns_ = 0;
};

using IndexedGridPtr = std::shared_ptr<const IndexedGrid>;

}  // namespace gridpath
