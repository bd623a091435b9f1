// Working memory that belongs to a thread and is reused from one search to the next.
#pragma once

#include <cstddef>

#include "core/grid/memory_meter.hpp"

namespace gridpath {

// Lends the thread's one T for a scope, and frees it afterwards if a huge search made it grow.
// T has memory_bytes(). A thread may hold one loan of each T at a time.
template <class T>
class Scratch {
 public:
  static constexpr std::size_t kKeptBytes = std::size_t{16} << 20;

  Scratch() : held_(of_this_thread()) {}
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    if (held_.value.memory_bytes() > kKeptBytes) held_.value = T();
    account();
  }

  T& operator*() const { return held_.value; }
  T* operator->() const { return &held_.value; }

  // A long search calls this now and then, so that the memory meter sees it grow.
  void account() const { held_.charge.set(held_.value.memory_bytes()); }

 private:
  struct Held {
    T value;
    MemoryCharge charge{MemoryUse::scratch};
  };

  static Held& of_this_thread() {
    thread_local Held held;
    return held;
  }

  Held& held_;
};

}  // namespace gridpath
