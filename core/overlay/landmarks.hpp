// Distances between every border cell and a few landmarks, which bound the distance between any two
// by the triangle inequality (ALT: Goldberg and Harrelson, SODA 2005).
//
// The bounds hold as long as no step beats the table. Walls built and costs raised leave that
// true. Where an edit made a step cheaper, a table is lowered from there, when a search first
// wants it, and shares the rest with the snapshot before.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "core/grid/shared_rows.hpp"
#include "core/overlay/tiles.hpp"

namespace gridpath::overlay {

// One table has a landmark in each region of the map.
class LandmarkTable {
 public:
  // Nothing is reached.
  LandmarkTable(const Tiling& tiling, bool towards);
  LandmarkTable(const LandmarkTable& base)
      : towards_(base.towards_), rows_(base.rows_, MemoryUse::indexes) {}

  static std::size_t bytes_for(const Tiling& tiling) {
    return (tiling.border_count() + kRowBorders) * sizeof(BorderValues);
  }

  // Whether it holds distances to the landmarks, or from them.
  bool towards() const { return towards_; }

  const BorderValues& at(BorderId border) const {
    return rows_.row(border / kRowBorders)[border % kRowBorders];
  }
  BorderValues& writable(BorderId border) {
    return rows_.writable_row(border / kRowBorders)[border % kRowBorders];
  }

  // No step lowers it by more than the step's cost.
  BorderValues potentials(BorderId border) const {
    return at(border) ^ BorderValues(towards_ ? 0 : -1);
  }

 private:
  static constexpr BorderId kRowBorders = 32;

  bool towards_;
  SharedRows<BorderValues> rows_;
};

class Landmarks {
 public:
  static constexpr std::size_t kMost = 32;

  // Up to `count` tables; fewer if the deadline passes.
  Landmarks(const Tiles& tiles, std::size_t count, const Deadline& deadline);

  // For a snapshot whose tiles were made from those of the base's.
  Landmarks(const Landmarks& base, const Tiles& tiles);

  std::size_t size() const { return entries_.size(); }

  // Good enough to choose a table by, but not to bound a distance.
  const LandmarkTable& latest(std::size_t index) const {
    const LandmarkTable* valid = entries_[index].valid.load(std::memory_order_acquire);
    return valid != nullptr ? *valid : *entries_[index].inherited;
  }

  bool is_valid(std::size_t index) const {
    return entries_[index].valid.load(std::memory_order_acquire) != nullptr;
  }

  // More tables give better bounds, but a version may be asked too little to repay their repair. So
  // past the first few, repairs may take only half as much work as searches have.
  bool can_afford_repair() const { return credit_.load(std::memory_order_relaxed) >= 0; }
  void count_search(std::uint64_t work) const {
    if (!can_afford_repair())
      credit_.fetch_add(static_cast<std::int64_t>(work / 2), std::memory_order_relaxed);
  }

  // The table, valid for these tiles. Null if the effort ran out.
  const LandmarkTable* valid(std::size_t index, const Tiles& tiles, Effort& effort) const {
    const LandmarkTable* valid = entries_[index].valid.load(std::memory_order_acquire);
    return valid != nullptr ? valid : repair(entries_[index], tiles, effort);
  }

 private:
  using TablePtr = std::shared_ptr<const LandmarkTable>;

  struct Entry {
    TablePtr inherited;
    std::uint64_t generation = 0;  // Of the tiles for which `inherited` is valid.
    TablePtr repaired;             // Set once, under the mutex, and before `valid`.
    std::atomic<const LandmarkTable*> valid = nullptr;
  };

  const LandmarkTable* repair(Entry& entry, const Tiles& tiles, Effort& effort) const;

  std::uint64_t generation_;
  mutable std::atomic<std::int64_t> credit_ = 0;
  mutable std::mutex mutex_;
  mutable std::vector<Entry> entries_;
};

}  // namespace gridpath::overlay
