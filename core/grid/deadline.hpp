// When long work must stop, whatever it has found.
#pragma once

#include <atomic>
#include <chrono>

namespace gridpath {

struct Deadline {
  std::chrono::steady_clock::time_point at = std::chrono::steady_clock::time_point::max();
  const std::atomic<bool>* cancelled = nullptr;

  // Reads the clock, so ask every thousand steps or so.
  bool passed() const { return !leaves({}); }

  // Whether work that takes `time` would end before it.
  bool leaves(std::chrono::nanoseconds time) const {
    if (cancelled != nullptr && cancelled->load(std::memory_order_relaxed)) return false;
    return at == std::chrono::steady_clock::time_point::max() ||
           std::chrono::steady_clock::now() + time < at;
  }
};

}  // namespace gridpath
