// What the successive versions of one grid share: the indexes last built for any of them, the last
// repairs of those, and a tally of the time that a new build would save. Safe on any thread.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "core/index/query/older_index.hpp"
#include "core/overlay/overlay.hpp"

namespace gridpath {

class IndexedGrid;
using IndexedGridPtr = std::shared_ptr<const IndexedGrid>;

// Built from one snapshot. Either may be null.
struct Indexes {
  IndexPtr index;
  OverlayPtr overlay;

  bool empty() const { return !index && !overlay; }
  bool are_of(const Grid& grid) const {
    return !empty() && (index ? index->grid() : overlay->grid()).get() == &grid;
  }
  std::size_t memory_bytes() const {
    return (index ? index->memory_bytes() : 0) + (overlay ? overlay->memory_bytes() : 0);
  }

  friend bool operator==(const Indexes&, const Indexes&) = default;
};

class Lineage {
 public:
  // An upload's. Those that branch from it wait for its first build.
  Lineage();

  enum class Branch : std::uint8_t {
    following,  // It waits for the first build, if that is still to come, and helps to earn it.
    apart,      // It is so unlike the other that it expects a first build of its own.
    passing,    // It lasts for one query.
  };

  // One that starts with what the lineage of `version` has.
  Lineage(const IndexedGrid& version, Branch kind);

  // No other lineage in the process has this id. `family` is that of the upload's.
  std::uint64_t id() const { return id_; }
  std::uint64_t family() const { return family_; }

  // Rises whenever indexes() may have changed in any lineage, so that one load tells that it has
  // not.
  static std::uint64_t epoch() { return epoch_.load(std::memory_order_acquire); }

  Indexes indexes();
  void publish(Indexes indexes);
  void end_build();
  void drop_indexes();

  // Brings a built index or overlay to another version, starting from the last that was. Each
  // is null if too much has changed.
  std::shared_ptr<const OlderIndex> older_index_for(const IndexPtr& built, const GridPtr& grid);
  OverlayPtr overlay_for(const OverlayPtr& built, const GridPtr& grid);

  // An older index is tried while it saves more time than it takes. After that, trying it again
  // gets a small share of the time that searches take. `cost` is that of the route, if it gave one.
  bool older_index_pays() const { return credit_ns_.load(std::memory_order_relaxed) >= 0; }
  void count_older_index(std::chrono::nanoseconds time, std::optional<Cost> cost);

  // After a large edit, direct searches go on until they have cost a good part of what repairing
  // the overlay will, or one across so many `steps` is sure to. That bounds the loss on a grid that
  // is about to change again.
  bool overlay_is_worth_repairing(std::int32_t steps);

  // Search time that new indexes would have saved. It goes to the version whose first build this
  // lineage waits for, if there is one. `cost` is that of the route found.
  void add_search_time(std::chrono::nanoseconds time, Cost cost = kNoCost);
  std::chrono::nanoseconds search_time() const {
    return std::chrono::nanoseconds(search_ns_.load(std::memory_order_relaxed));
  }
  void scale_search_time(double factor);

  // Versions of other lineages whose builds would serve queries on this one: the version that it
  // waits for, and those that unit sizes and costs have derived.
  void add_derived(const IndexedGridPtr& version, const IndexedGrid* replaced);
  std::vector<IndexedGridPtr> relatives() const;

  // A build is not worth making for less search time than this. Only the builder uses these two.
  std::atomic<std::chrono::nanoseconds> break_even{};
  std::atomic<int> builds_under_way = 0;

 private:
  // The version whose first build a lineage waits for. Holding its lineage keeps that build wanted.
  struct Leader {
    IndexedGridPtr version;
    std::shared_ptr<Lineage> lineage;
  };

  void set(Indexes indexes);

  static inline std::atomic<std::uint64_t> epoch_ = 1;

  const std::uint64_t id_;
  const std::uint64_t family_;
  mutable std::mutex mutex_;
  Indexes indexes_;
  bool expects_build_ = true;
  bool has_compared_ = false;
  Leader leader_;
  std::shared_ptr<const OlderIndex> last_older_index_;
  OverlayPtr last_overlay_;
  std::vector<std::weak_ptr<const IndexedGrid>> derived_;

  // Threads may overwrite each other's counts, which only steer a choice between exact methods.
  std::atomic<double> credit_ns_;
  std::atomic<double> recent_search_ns_ = 0;
  std::atomic<double> recent_search_cost_ = 0;
  std::atomic<std::int64_t> repair_debt_ns_ = 0;
  std::atomic<std::int64_t> search_ns_ = 0;
};

}  // namespace gridpath
