#include "core/query/indexed_grid.hpp"

#include "core/grid/difference.hpp"

namespace gridpath {
namespace {

std::size_t number_of_this_thread() {
  static std::atomic<std::size_t> next = 0;
  thread_local const std::size_t number = next.fetch_add(1, std::memory_order_relaxed);
  return number;
}

// The same view under a reference count of its own, on a cache line of its own.
std::shared_ptr<const IndexView> counted_apart(const std::shared_ptr<const IndexView>& view) {
  struct alignas(64) Owner {
    std::shared_ptr<const IndexView> view;
  };
  if (!view) return nullptr;
  return {std::make_shared<Owner>(Owner{view}), view.get()};
}

// Where jump point search serves, it beats the overlay, which is there only for edits to come.
bool needs_overlay_now(const Grid& grid) {
  return Overlay::serves(grid) && !jps_serves(grid, grid.diagonal());
}

}  // namespace

IndexView::IndexView(GridPtr grid, Indexes built, Lineage& lineage)
    : grid_(std::move(grid)),
      built_(std::move(built)),
      own_(built_.are_of(*grid_)),
      lineage_(lineage) {}

const OlderIndex* IndexView::older_index() const {
  if (!built_.index) return nullptr;
  return older_index_.get([&] { return lineage_.older_index_for(built_.index, grid_); }).get();
}

const Overlay* IndexView::overlay() const {
  if (own_ || !built_.overlay) return built_.overlay.get();
  return overlay_.get([&] { return lineage_.overlay_for(built_.overlay, grid_); }).get();
}

// An index goes on helping for some hundreds of changed cells, so only the searches of that span
// count towards a new one.
IndexedGridPtr IndexedGrid::next(GridPtr grid) const {
  constexpr int kUsefulCells = 512;
  if (lineage_->search_time().count() > 0) {
    int changed = 0;
    for_each_difference(*grid_, *grid, [&](auto...) { return ++changed < kUsefulCells; });
    lineage_->scale_search_time(1 - static_cast<double>(changed) / kUsefulCells);
  }
  return std::make_shared<const IndexedGrid>(std::move(grid), lineage_);
}

IndexedGridPtr IndexedGrid::branch(GridPtr grid, Branch kind) const {
  return std::make_shared<const IndexedGrid>(std::move(grid),
                                             std::make_shared<Lineage>(*this, kind));
}

Indexes IndexedGrid::build_indexes(const IndexOptions& options) const {
  const Deadline deadline = options.deadline();
  Indexes built;
  IndexOptions left = options;
  const auto add = [&](auto& part, auto made) {
    if (!made) return;
    part = std::move(made);
    left.memory_budget -= std::min(left.memory_budget, part->memory_bytes());
    attach(built);
  };
  const auto add_overlay = [&] {
    add(built.overlay, Overlay::build(grid_, left.memory_budget, deadline));
  };
  if (needs_overlay_now(*grid_)) add_overlay();
  left.time_budget =
      std::chrono::ceil<std::chrono::milliseconds>(deadline.at - std::chrono::steady_clock::now());
  add(built.index, Index::build(grid_, left));
  if (!needs_overlay_now(*grid_)) add_overlay();
  lineage_->end_build();
  return built;
}

std::chrono::microseconds IndexedGrid::estimate_build_time() const {
  const std::chrono::microseconds overlay = Overlay::estimate_build_time(*grid_);
  if (needs_overlay_now(*grid_) && !lineage_->indexes().overlay) return overlay;
  return overlay + Index::estimate_build_time(*grid_);
}

void IndexedGrid::attach(const Indexes& indexes) const {
  lineage_->publish(indexes);
  replace_view(std::make_shared<const IndexView>(grid_, indexes, *lineage_));
}

void IndexedGrid::drop_indexes() const {
  lineage_->drop_indexes();
  replace_view(nullptr);
}

// The old view is freed outside the locks.
void IndexedGrid::replace_view(std::shared_ptr<const IndexView> view) const {
  {
    const std::lock_guard lock(mutex_);
    view_.swap(view);
  }
  for (Slot& slot : slots_) {
    std::shared_ptr<const IndexView> old;
    const std::lock_guard lock(slot.mutex);
    slot.view.swap(old);
    slot.epoch = 0;
  }
}

std::shared_ptr<const IndexView> IndexedGrid::view() const {
  Slot& slot = slots_[number_of_this_thread() % slots_.size()];
  const std::uint64_t epoch = Lineage::epoch();
  const std::lock_guard lock(slot.mutex);
  if (slot.epoch != epoch) {
    slot.view = counted_apart(current_view());
    slot.epoch = epoch;
  }
  return slot.view;
}

// A snapshot keeps its own indexes, whatever its lineage goes on to build.
std::shared_ptr<const IndexView> IndexedGrid::current_view() const {
  const std::lock_guard lock(mutex_);
  if (view_ && view_->built().are_of(*grid_)) return view_;
  Indexes latest = lineage_->indexes();
  if (latest.empty()) return view_ = nullptr;
  if (view_ && view_->built() == latest) return view_;
  return view_ = std::make_shared<const IndexView>(grid_, std::move(latest), *lineage_);
}

Indexes IndexedGrid::own_indexes() const {
  const std::lock_guard lock(mutex_);
  return view_ && view_->built().are_of(*grid_) ? view_->built() : Indexes{};
}

}  // namespace gridpath
