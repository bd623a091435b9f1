// A request's body or a stream's message, which counts against the memory budget while it lives.
// It is not a string because a large one is given all its addresses at once, so that it never has
// to be moved, and only the part that has arrived may count.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "core/grid/memory_meter.hpp"
#include "server/runtime/memory_budget.hpp"

namespace gridpath::service {

class Body {
 public:
  Body() = default;
  explicit Body(std::string_view bytes);  // Counted, but never refused.
  Body(Body&& other) noexcept { swap(other); }
  Body& operator=(Body other) noexcept {
    swap(other);
    return *this;
  }
  ~Body();

  // Makes room for `capacity` bytes, or returns false. `whole` is how large it is expected to get,
  // and `most` how large it can get, if it will grow again.
  bool reserve(std::size_t capacity, std::size_t whole, MemoryBudget& budget, Purpose purpose,
               std::size_t most = 0);

  // Lengthens it, within its capacity, and gives the new part to be written.
  std::span<char> extend(std::size_t bytes);

  std::string_view view() const { return {data_, size_}; }
  std::size_t size() const { return size_; }
  std::size_t capacity() const { return capacity_; }

 private:
  bool reallocate(std::size_t capacity, std::size_t most);
  void swap(Body& other) noexcept;

  char* data_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
  std::size_t allocated_ = 0;  // Pages past the capacity cost nothing, as they are never written.
  MemoryCharge charge_{MemoryUse::bodies};  // What heap::counted() holds of it.
};

}  // namespace gridpath::service
