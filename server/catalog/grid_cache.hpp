// The grids that are in memory, and when each was last used. Its lock is never held across more
// than a change to the table, so a reader does not wait for a writer's work.
#pragma once

#include <atomic>
#include <chrono>
#include <shared_mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/catalog/indexer.hpp"
#include "server/catalog/notifier.hpp"

namespace gridpath::service {

class GridCache {
 public:
  using Clock = std::chrono::steady_clock;

  struct Usage {
    GridVersionPtr grid;
    Clock::time_point last_used;
  };

  // A stored grid that has a ttl, and when it was last used.
  struct Lease {
    std::string name;
    std::string id;
    std::uint64_t original_version = 0;
    std::chrono::milliseconds ttl{0};
    Clock::time_point last_used;

    static Lease of(const GridVersion& grid, Clock::time_point last_used = {}) {
      return {grid.name, grid.id, grid.original_version, grid.settings.ttl, last_used};
    }
  };

  GridCache(Indexer& indexer, Notifier& notifier) : indexer_(indexer), notifier_(notifier) {}

  // Null if absent. Only pin() counts as use.
  GridVersionPtr pin(std::string_view name) const;
  GridVersionPtr peek(std::string_view name) const;

  // The entries that `wanted` picks, in no order.
  std::vector<Usage> select(bool (*wanted)(const GridVersion&) = nullptr) const;
  std::size_t size() const;

  // Makes `next` the current version and tells the notifier. With `build`, the index is building
  // before anyone can see the grid. Calls of publish() and withdraw() for one name must not
  // overlap.
  void publish(const GridVersionPtr& next, bool build);
  void withdraw(const std::string& name, GridChange::Kind why);

  // Drops the grid unless it has changed or has subscribers.
  bool evict(const GridVersion& grid);

  // Those of grids that were used since the store last heard of it, evicted or not.
  std::vector<Lease> leases_to_renew() const;

  // The store has promised to keep the grid so long.
  void note_lease(const Lease& lease, Clock::time_point until);

  // Whether this server knows of a use, whatever the store has heard, that forbids its expiry.
  bool must_outlive_its_lease(const std::string& name) const;

  // Counts what the grid's log has gained, and says when it is time to compact that.
  bool note_log(const std::string& name, std::size_t entries, std::size_t bytes,
                std::size_t most_entries);

  GridSummary summarise(const GridVersion& grid) const;

 private:
  // About what a grid's table entries and IndexedGrid take, which matters for a million forks.
  static constexpr std::size_t kEntryBytes = 1536;

  struct Entry {
    GridVersionPtr grid;
    mutable std::atomic<Clock::time_point> last_used{Clock::now()};
    Clock::time_point leased_until;  // The store keeps the grid at least this long.
    std::size_t log_entries = 0;
    std::size_t log_bytes = 0;
    MemoryCharge charge{MemoryUse::grids, kEntryBytes};

    Usage use() const { return {grid, last_used.load(std::memory_order_relaxed)}; }
    std::optional<Lease> lease_to_renew() const;
  };

  struct NameHash {
    using is_transparent = void;
    std::size_t operator()(std::string_view name) const {
      return std::hash<std::string_view>{}(name);
    }
  };

  Indexer& indexer_;
  Notifier& notifier_;
  mutable std::shared_mutex mutex_;
  std::unordered_map<std::string, Entry, NameHash, std::equal_to<>> entries_;
  std::unordered_map<std::string, Lease> evicted_unrenewed_;
};

}  // namespace gridpath::service
