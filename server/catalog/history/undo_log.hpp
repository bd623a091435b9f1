// A grid's latest changes, in memory: what followers are told of each, and the patch that takes it
// back. A patch takes a few bytes, where a snapshot of each version would take tables as long as
// the grid is high. Safe on any thread.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "server/catalog/grid_version.hpp"
#include "server/store/codec.hpp"

namespace gridpath::service {

using ChangePtr = std::shared_ptr<const store::VersionChange>;

// The changes that made the versions after `after`, with no gap. It is full at `most` of them, or
// once their bodies have come to `most_bytes`.
struct ChangePage {
  std::uint64_t after = 0;
  std::size_t most = 0;
  std::size_t most_bytes = 0;
  std::vector<ChangePtr> changes;
  std::size_t bytes = 0;

  std::uint64_t last_version() const { return after + changes.size(); }
  bool is_full() const { return changes.size() >= most || bytes >= most_bytes; }

  // Takes those that come next, of changes whose first follows `from_version`.
  void add(std::uint64_t from_version,
           const std::shared_ptr<const std::vector<store::VersionChange>>& run);
};

class UndoLog {
 public:
  // Versions that were published together.
  struct Entry {
    std::vector<store::VersionChange> changes;

    // The way back to the version before them is one of these, or neither if it would be too large.
    std::optional<Patch> undo;
    GridPtr before;

    std::size_t bytes = 0;                  // With a guess at what `before` alone holds.
    MemoryCharge charge{MemoryUse::grids};  // Without.

    bool leads_back() const { return undo || before; }
  };
  using EntryPtr = std::shared_ptr<const Entry>;

  // A snapshot, and the patch that makes some version of it.
  struct Recipe {
    GridPtr base;
    Patch patch;
  };

  // For the changes that made `after` out of `before`, which is null if that is not in memory.
  static EntryPtr make_entry(const GridVersion* before, const GridVersion& after,
                             std::vector<store::VersionChange> changes);

  // Before `after` is published. Drops the entries that it makes too old.
  void add(const GridVersion& after, EntryPtr entry);
  void clear();

  // The oldest version that it leads back to.
  std::uint64_t reach() const;

  std::optional<Recipe> recipe_for(std::uint64_t version, const GridVersion& current) const;

  // Adds what it has of the changes that the page lacks.
  void fill(ChangePage& page) const;

  // When at_version was last used on the grid.
  std::atomic<std::chrono::steady_clock::time_point> last_asked{
      std::chrono::steady_clock::time_point::min()};

 private:
  static constexpr std::uint64_t kNowhere = std::numeric_limits<std::uint64_t>::max();
  using Entries = std::map<std::uint64_t, EntryPtr>;  // By last version, and with no gap.

  static std::uint64_t from_version(const Entries::value_type& entry) {
    return entry.first - entry.second->changes.size();
  }

  mutable std::mutex mutex_;
  Entries entries_;
  std::size_t bytes_ = 0;
  std::uint64_t reach_ = kNowhere;
};

}  // namespace gridpath::service
