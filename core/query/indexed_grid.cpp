// The index slot of a IndexedGrid.
#include "core/query/indexed_grid.hpp"

namespace gridpath {
namespace {

std::size_t number_of_this_thread() {
  static std::atomic<std::size_t> next = 0;
  thread_local const std::size_t number = next.fetch_add(1, std::memory_order_relaxed);
  return number;
}

// The same index under a reference count of its own, on a cache line of its own.
std::shared_ptr<const Index> counted_apart(const std::shared_ptr<const Index>& index) {
  struct alignas(64) Owner {
    std::shared_ptr<const Index> index;
  };
  if (!index) return nullptr;
  return {std::make_shared<Owner>(Owner{index}), index.get()};
}

}  // namespace

void IndexedGrid::attach_index(const std::shared_ptr<const Index>& index) const {
  const std::lock_guard attaching(attaching_);
  for (Slot& slot : slots_) {
    std::shared_ptr<const Index> swapped = counted_apart(index);  // Freed outside the slot's lock.
    const std::lock_guard lock(slot.mutex);
    slot.index.swap(swapped);
  }
  indexed_.store(index != nullptr, std::memory_order_release);
}

void IndexedGrid::drop_index() const {
  attach_index(nullptr);
  avoidable_ns_.store(0, std::memory_order_relaxed);
}

std::shared_ptr<const Index> IndexedGrid::index() const {
  if (!has_index()) return nullptr;
  Slot& slot = slots_[number_of_this_thread() % slots_.size()];
  const std::lock_guard lock(slot.mutex);
  return slot.index;
}

}  // namespace gridpath
