// What queries run against: one snapshot, and the indexes that serve it, which may be those of
// another version. A fork shares its base's IndexedGrid until it is edited. Every member is safe to
// call from any thread.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <memory>
#include <mutex>

#include "core/grid/lazy.hpp"
#include "core/query/lineage.hpp"

namespace gridpath {

// A lineage's indexes, brought to one snapshot when a query first needs them. It must not be
// used after its IndexedGrid is gone.
class IndexView {
 public:
  IndexView(GridPtr grid, Indexes built, Lineage& lineage);

  const Indexes& built() const { return built_; }

  // Each is null if there is none. The first is the snapshot's own index.
  const Index* index() const { return own_ ? built_.index.get() : nullptr; }
  const OlderIndex* older_index() const;
  const Overlay* overlay() const;

  // Whether these would first compare two snapshots.
  bool older_index_is_pending() const { return built_.index && !older_index_.is_made(); }
  bool overlay_is_pending() const { return built_.overlay && !own_ && !overlay_.is_made(); }

 private:
  GridPtr grid_;
  Indexes built_;
  bool own_;
  Lineage& lineage_;
  Lazy<OlderIndex> older_index_;
  Lazy<Overlay> overlay_;
};

class IndexedGrid : public std::enable_shared_from_this<IndexedGrid> {
 public:
  // The first version of a lineage.
  explicit IndexedGrid(GridPtr grid) : IndexedGrid(std::move(grid), std::make_shared<Lineage>()) {}
  IndexedGrid(GridPtr grid, std::shared_ptr<Lineage> lineage)
      : grid_(std::move(grid)), lineage_(std::move(lineage)) {}

  // The next version of this lineage. `grid` has this one's lattice and rule.
  IndexedGridPtr next(GridPtr grid) const;

  // The same, as the first of a new lineage, which starts with the indexes that this one has. One
  // that is following also gets those of the first build, if that is still to come; then this must
  // be owned by an IndexedGridPtr.
  using Branch = Lineage::Branch;
  IndexedGridPtr branch(GridPtr grid, Branch kind = Branch::following) const;

  const Grid& grid() const { return *grid_; }
  const GridPtr& grid_ptr() const { return grid_; }
  const std::shared_ptr<Lineage>& lineage() const { return lineage_; }

  // Whether a build of this version would serve others too.
  bool has_heirs() const { return lineage_.use_count() > 1; }

  // Builds the index and the overlay within the one budget. Each serves as soon as it is done.
  Indexes build_indexes(const IndexOptions& options = {}) const;

  // A rough guess at the time until a build starts to speed queries up.
  std::chrono::microseconds estimate_build_time() const;

  // They must have been built from this snapshot.
  void attach(const Indexes& indexes) const;

  // Queries that hold them finish with them.
  void drop_indexes() const;

  // Null if no index serves the snapshot.
  std::shared_ptr<const IndexView> view() const;

  // Those that were built from this snapshot itself.
  Indexes own_indexes() const;

 private:
  // Threads read different slots, each with its own lock and reference count: an indexed query is
  // so short that passing one cache line between cores would show.
  struct alignas(64) Slot {
    std::mutex mutex;
    std::shared_ptr<const IndexView> view;
    std::uint64_t epoch = 0;
  };

  std::shared_ptr<const IndexView> current_view() const;
  void replace_view(std::shared_ptr<const IndexView> view) const;

  GridPtr grid_;
  std::shared_ptr<Lineage> lineage_;
  mutable std::mutex mutex_;
  mutable std::shared_ptr<const IndexView> view_;
  mutable std::array<Slot, 8> slots_;
};

}  // namespace gridpath
