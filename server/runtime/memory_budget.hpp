// Decides who may have memory under --memory-limit. Every call is safe on any thread.
//
// Up to the limit, first come is first served. Above it lies a reserve for small work: the more a
// request holds, the less of the reserve it may use (dynamic thresholds: Choudhury and Hahne,
// IEEE/ACM Transactions on Networking, 1998). So the request that is refused is the large one.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <utility>

#include "proto/text/error.hpp"
#include "server/runtime/threads.hpp"

namespace gridpath::service {

// What memory is wanted for, which says what may be dropped to make room.
enum class Purpose : std::uint8_t {
  spare,  // An index build: nothing, and it leaves an eighth of the limit free.
  query,  // Caches and idle grids; grids in use only while they leave less than a quarter.
  grid,   // An upload, load or edit: the same, and as much again as it takes itself.
};

struct Need {
  std::size_t bytes = 0;  // Wanted now.
  std::size_t total = 0;  // With what the same work holds already.
  Purpose purpose = Purpose::query;
};

class MemoryBudget {
 public:
  // Asked to free about `bytes` of what can be made again, at most `in_use` of them from grids and
  // indexes that are in use. It may run on an I/O thread, so it must not wait for a store.
  using Shedder = std::function<void(std::size_t bytes, std::size_t in_use)>;

  static constexpr std::size_t kUnlimited = std::numeric_limits<std::size_t>::max() / 4;

  explicit MemoryBudget(std::size_t limit = kUnlimited) : limit_(limit) {}

  // Set it before other threads use the budget. After stop(), take_in_allocator() sheds nothing.
  void set_shedder(Shedder shedder) { shedder_ = std::move(shedder); }
  void stop() { shedding_thread_.stop(); }

  // Adds the bytes to heap::counted() if they fit, after shedding if need be.
  bool take(const Need& need);

  // The same from inside operator new, whose caller may hold a lock that the shedder needs. Of the
  // needs that other work is in the way of, the largest waits until `patience`, and goes first.
  bool take_in_allocator(const Need& need, std::chrono::steady_clock::time_point patience = {});

  // Whether `bytes` more may be kept after their request has ended, as a grid or a watch is. What
  // is kept stays within the limit itself, but a little is never refused for others' passing work.
  std::optional<Error> check_room_to_keep(std::size_t bytes, Purpose purpose);

  // Sheds what it can of the reserve that is in use. Call it several times a second.
  void restore_reserve() { shed_for({}); }

  // For a need that did not fit: out_of_space, or `overloaded` if a query has only to wait.
  Error refusal(const Need& need) const;
  Error out_of_space(std::size_t bytes) const;

  std::size_t limit() const { return limit_; }
  std::size_t available() const;
  std::size_t spare() const;

 private:
  std::size_t reserve() const { return limit_ / 8 + (std::size_t{8} << 20); }
  std::size_t ceiling_for(const Need& need) const;
  bool would_fit_alone(const Need& need) const;
  bool wait_for_room(const Need& need, std::chrono::steady_clock::time_point patience);
  bool may_shed_for(const Need& need) const;
  void shed_for(const Need& need);
  void keep_resident_size_down(const Need& need) const;

  const std::size_t limit_;
  Shedder shedder_;
  std::atomic<std::size_t> waiting_total_{0};  // Of the one need that is waiting.
  std::atomic<std::size_t> waiting_bytes_{0};
  TaskQueue shedding_thread_{1};
};

// The bytes of all that outlasts a request: grids, indexes, caches and watches.
std::size_t kept_bytes();

// The rest of heap::counted(), less scratch and bodies: work and answers in flight, and
// connections.
std::size_t working_bytes();

}  // namespace gridpath::service
