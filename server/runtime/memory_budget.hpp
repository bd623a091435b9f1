// Holds the process to --memory-limit: everything that core charges to its memory meter, plus the
// reservations made here for bodies and answers in flight. Every call is safe on any thread.
#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <limits>
#include <utility>

#include "proto/text/error.hpp"

namespace gridpath::service {

class MemoryBudget {
 public:
  // Counts as used for as long as it lives. It must not outlive its budget.
  class Reservation {
   public:
    Reservation() = default;
    Reservation(Reservation&& other) noexcept
        : budget_(other.budget_), bytes_(std::exchange(other.bytes_, 0)) {}
    Reservation& operator=(Reservation other) noexcept {
      std::swap(budget_, other.budget_);
      std::swap(bytes_, other.bytes_);
      return *this;
    }
    ~Reservation() {
      if (bytes_ > 0) budget_->reserved_ -= bytes_;
    }

    std::size_t bytes() const { return bytes_; }

   private:
    friend class MemoryBudget;
    Reservation(MemoryBudget* budget, std::size_t bytes) : budget_(budget), bytes_(bytes) {}

    MemoryBudget* budget_ = nullptr;
    std::size_t bytes_ = 0;
  };

  // Asked to free about this many bytes of what can be made again. It runs on the thread that wants
  // the room, which may be an I/O thread, so it must not wait for a disk or a database.
  using Shedder = std::function<void(std::size_t bytes)>;

  static constexpr std::size_t kUnlimited = std::numeric_limits<std::size_t>::max() / 2;

  explicit MemoryBudget(std::size_t limit = kUnlimited) : limit_(limit) {}

  // Set it before other threads use the budget.
  void set_shedder(Shedder shedder) { shedder_ = std::move(shedder); }

  // Sheds if `bytes` more would pass the limit, and says whether they now fit. make_room(0) brings
  // the process back under the limit; the server calls that several times a second.
  bool make_room(std::size_t bytes);

  // make_room(), and holds the room. Fails with `out_of_space`.
  Result<Reservation> reserve(std::size_t bytes);

  // Counts memory that is already allocated, so cannot be refused.
  Reservation charge(std::size_t bytes);

  // The error for `bytes` that do not fit.
  Error refusal(std::size_t bytes) const;

  std::size_t limit() const { return limit_; }
  std::size_t reserved() const { return reserved_; }
  std::size_t used() const;
  std::size_t available() const;

 private:
  const std::size_t limit_;
  std::atomic<std::size_t> reserved_{0};
  Shedder shedder_;
};

}  // namespace gridpath::service
