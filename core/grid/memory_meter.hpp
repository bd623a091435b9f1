// Counts the bytes that the process holds for each purpose. Memory shared between snapshots is
// charged where it is allocated, so it counts once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

namespace gridpath {

enum class MemoryUse : std::uint8_t { grids, indexes, caches, watches, scratch, bodies };

std::size_t live_bytes(MemoryUse use);

// Counts towards live_bytes() for as long as it lives. A copy is charged again.
class MemoryCharge {
 public:
  explicit MemoryCharge(MemoryUse use, std::size_t bytes = 0) : use_(use) { set(bytes); }
  MemoryCharge(const MemoryCharge& other) : MemoryCharge(other.use_, other.bytes_) {}
  MemoryCharge(MemoryCharge&& other) noexcept
      : use_(other.use_), bytes_(std::exchange(other.bytes_, 0)) {}
  MemoryCharge& operator=(MemoryCharge other) noexcept {
    std::swap(use_, other.use_);
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  ~MemoryCharge() { set(0); }

  void set(std::size_t bytes) noexcept;
  std::size_t bytes() const { return bytes_; }

 private:
  MemoryUse use_;
  std::size_t bytes_ = 0;
};

}  // namespace gridpath
