// Working memory that belongs to a thread and is reused from one search to the next.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "core/grid/memory_meter.hpp"

namespace gridpath {

// What frees each kind of scratch that the calling thread has used.
inline std::vector<void (*)()>& scratch_releasers() {
  thread_local std::vector<void (*)()> releasers;
  return releasers;
}

// Frees all of the calling thread's scratch, which must not be on loan.
inline void release_scratch() {
  for (const auto release : scratch_releasers()) release();
}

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
    Held() { scratch_releasers().push_back(&release); }

    T value;
    MemoryCharge charge{MemoryUse::scratch};
  };

  static void release() {
    of_this_thread().value = T();
    of_this_thread().charge.set(0);
  }

  static Held& of_this_thread() {
    // On the heap, or a hot loop works out the thread's address again for each use.
    thread_local const auto held = std::make_unique<Held>();
    return *held;
  }

  Held& held_;
};

}  // namespace gridpath
