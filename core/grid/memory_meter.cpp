#include "core/grid/memory_meter.hpp"

#include <array>
#include <atomic>

namespace gridpath {
namespace {

std::atomic<std::size_t>& meter(MemoryUse use) {
  static std::array<std::atomic<std::size_t>, 6> meters{};
  return meters[static_cast<std::size_t>(use)];
}

}  // namespace

std::size_t live_bytes(MemoryUse use) { return meter(use).load(std::memory_order_relaxed); }

void MemoryCharge::set(std::size_t bytes) noexcept {
  if (bytes == bytes_) return;
  meter(use_).fetch_add(bytes - bytes_, std::memory_order_relaxed);  // Wraps when shrinking.
  bytes_ = bytes;
}

}  // namespace gridpath
