// A value that is made on first use, by whichever thread wants it.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <utility>

namespace gridpath {

template <class T>
class Lazy {
 public:
  bool is_made() const { return made_.load(std::memory_order_acquire); }

  // `make` returns a shared pointer, which may be null.
  template <class Make>
  const std::shared_ptr<const T>& get(Make make) const {
    if (!is_made()) [[unlikely]] {
      // Not call_once, which on some platforms hangs for good once make() has thrown.
      const std::lock_guard lock(mutex_);
      if (!made_.load(std::memory_order_relaxed)) value_ = make();
      made_.store(true, std::memory_order_release);
    }
    return value_;
  }

  // Null until it is made.
  std::shared_ptr<const T> peek() const { return is_made() ? value_ : nullptr; }

  // Before it is shared between threads. Null leaves it to be made.
  void set(std::shared_ptr<const T> value) {
    value_ = std::move(value);
    made_.store(value_ != nullptr, std::memory_order_release);
  }

 private:
  mutable std::mutex mutex_;
  mutable std::atomic<bool> made_ = false;
  mutable std::shared_ptr<const T> value_;
};

}  // namespace gridpath
