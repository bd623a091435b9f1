#include "server/runtime/body.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>

#include "server/runtime/heap.hpp"

namespace gridpath::service {
namespace {

// A body this small is part of a connection's own cost, which --max-connections bounds.
constexpr std::size_t kUncountedBody = std::size_t{4} << 10;

}  // namespace

Body::Body(std::string_view bytes) {
  if (bytes.empty()) return;
  if (!reallocate(bytes.size(), bytes.size())) throw std::bad_alloc();
  heap::add(std::ssize(bytes));
  charge_.set(bytes.size());
  std::ranges::copy(bytes, extend(bytes.size()).begin());
}

Body::~Body() {
  std::free(data_);
  if (charge_.bytes() > 0) heap::add(-static_cast<std::ptrdiff_t>(charge_.bytes()));
}

bool Body::reserve(std::size_t capacity, std::size_t whole, MemoryBudget& budget, Purpose purpose,
                   std::size_t most) {
  if (capacity <= capacity_) return true;
  if (capacity > kUncountedBody) {
    if (!budget.take({capacity - charge_.bytes(), std::max(capacity, whole), purpose}))
      return false;
    charge_.set(capacity);
  }
  return reallocate(capacity, most);
}

std::span<char> Body::extend(std::size_t bytes) {
  return {data_ + std::exchange(size_, size_ + bytes), bytes};
}

bool Body::reallocate(std::size_t capacity, std::size_t most) {
  constexpr std::size_t kLarge = std::size_t{256} << 10;
  if (capacity > allocated_) {
    const std::size_t bytes = capacity > kLarge ? std::max(capacity, most) : capacity;
    void* const moved = std::realloc(data_, bytes);
    if (moved == nullptr) return false;
    data_ = static_cast<char*>(moved);
    allocated_ = bytes;
  }
  capacity_ = capacity;
  return true;
}

void Body::swap(Body& other) noexcept {
  std::swap(data_, other.data_);
  std::swap(size_, other.size_);
  std::swap(capacity_, other.capacity_);
  std::swap(allocated_, other.allocated_);
  std::swap(charge_, other.charge_);
}

}  // namespace gridpath::service
