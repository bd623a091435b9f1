#include "server/runtime/memory_budget.hpp"

#include <algorithm>
#include <future>
#include <string>
#include <thread>

#include "core/grid/memory_meter.hpp"
#include "server/runtime/heap.hpp"

namespace gridpath::service {
namespace {

constexpr std::size_t kMebibyte = std::size_t{1} << 20;

// Work may hold an eighth of what it leaves of the reserve.
constexpr std::size_t kReserveLeftPerByteHeld = 8;

std::size_t excess(std::size_t bytes, std::size_t over) { return bytes - std::min(bytes, over); }

std::string in_mebibytes(std::size_t bytes) {
  return std::to_string(bytes / kMebibyte + (bytes % kMebibyte == 0 ? 0 : 1)) + " MiB";
}

}  // namespace

std::size_t kept_bytes() {
  return live_bytes(MemoryUse::grids) + live_bytes(MemoryUse::indexes) +
         live_bytes(MemoryUse::caches) + live_bytes(MemoryUse::watches);
}

std::size_t working_bytes() {
  return excess(heap::counted(),
                kept_bytes() + live_bytes(MemoryUse::scratch) + live_bytes(MemoryUse::bodies));
}

std::size_t MemoryBudget::available() const { return excess(limit_, heap::counted()); }

std::size_t MemoryBudget::spare() const {
  return excess(ceiling_for({.purpose = Purpose::spare}), heap::counted());
}

std::size_t MemoryBudget::ceiling_for(const Need& need) const {
  if (need.purpose == Purpose::spare) return limit_ - limit_ / 8;
  if (need.total < reserve() / kReserveLeftPerByteHeld) {
    return limit_ + reserve() - kReserveLeftPerByteHeld * need.total;
  }
  return excess(limit_, need.total < waiting_total_ ? waiting_bytes_.load() : 0);
}

// Connections and the allocator's own bookkeeping do not pass, any more than what is kept.
bool MemoryBudget::would_fit_alone(const Need& need) const {
  return kept_bytes() + limit_ / 64 + kMebibyte + need.total <= limit_;
}

// Were all to wait, each would hold what the others need. So one does, and gives way to a larger.
bool MemoryBudget::wait_for_room(const Need& need, std::chrono::steady_clock::time_point patience) {
  const auto worth_it = [&] {
    return std::chrono::steady_clock::now() < patience && would_fit_alone(need);
  };
  std::size_t other = waiting_total_;
  if (!worth_it() || other >= need.total ||
      !waiting_total_.compare_exchange_strong(other, need.total)) {
    return false;
  }
  bool taken = false;
  while (!taken && waiting_total_ == need.total && worth_it()) {
    waiting_bytes_ = need.bytes;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    taken = heap::try_add(need.bytes, ceiling_for(need));
  }
  std::size_t own = need.total;
  waiting_total_.compare_exchange_strong(own, 0);
  return taken;
}

bool MemoryBudget::may_shed_for(const Need& need) const {
  return shedder_ && need.purpose != Purpose::spare && need.total <= limit_;
}

// A little more than is missing, so that work which grows in small steps seldom has to stop.
void MemoryBudget::shed_for(const Need& need) {
  const std::size_t missing = excess(heap::counted() + need.bytes, limit_);
  if (missing == 0 || !may_shed_for(need)) return;
  const std::size_t due = limit_ / 4 + (need.purpose == Purpose::grid ? need.total : 0);
  shedder_(missing + std::min(limit_ / 64, 4 * kMebibyte), excess(kept_bytes() + due, limit_));
}

bool MemoryBudget::take(const Need& need) {
  if (!heap::try_add(need.bytes, ceiling_for(need))) {
    shed_for(need);
    if (!heap::try_add(need.bytes, ceiling_for(need))) return false;
  }
  keep_resident_size_down(need);
  return true;
}

// Another thread sheds. Allocations under the shedder's locks are tiny, and get leeway so that they
// do not wait for it. The wait has a bound all the same.
bool MemoryBudget::take_in_allocator(const Need& need,
                                     std::chrono::steady_clock::time_point patience) {
  constexpr std::size_t kTiny = 1024;
  constexpr std::size_t kLeeway = std::size_t{256} << 10;
  constexpr std::chrono::seconds kLongestShedding{1};
  const std::size_t ceiling = ceiling_for(need) + (need.bytes < kTiny ? kLeeway : 0);
  if (!heap::try_add(need.bytes, ceiling)) {
    if (need.purpose == Purpose::spare || need.total > limit_) return false;
    const auto task =
        std::make_shared<std::packaged_task<void()>>([this, need] { shed_for(need); });
    const std::future<void> done = task->get_future();
    if (shedding_thread_.offer([task] { (*task)(); })) done.wait_for(kLongestShedding);
    if (!heap::try_add(need.bytes, ceiling) && !wait_for_room(need, patience)) return false;
  }
  keep_resident_size_down(need);
  return true;
}

// The allocator keeps freed blocks for the thread that had them, so two threads that each fill the
// limit in turn would hold twice the limit. Small work is spared the delay, and a build, which
// nobody is waiting for, takes it well before the limit is near.
void MemoryBudget::keep_resident_size_down(const Need& need) const {
  const std::size_t harmless = need.purpose == Purpose::spare ? available() / 4 : available();
  if (need.total >= kMebibyte && heap::unreturned_bytes() > harmless + limit_ / 32 + kMebibyte) {
    heap::return_free_pages();
  }
}

std::optional<Error> MemoryBudget::check_room_to_keep(std::size_t bytes, Purpose purpose) {
  // What is kept adds up however small each part is, so it leaves half of the reserve to queries.
  const Need need{bytes, std::max(bytes, reserve() / kReserveLeftPerByteHeld / 2), purpose};
  const auto fits = [&] {
    return kept_bytes() + bytes <= limit_ && heap::counted() + bytes <= ceiling_for(need);
  };
  if (fits()) return std::nullopt;
  shed_for({bytes, bytes, purpose});
  return fits() ? std::nullopt : std::optional(out_of_space(bytes));
}

Error MemoryBudget::refusal(const Need& need) const {
  if (need.purpose != Purpose::query || !would_fit_alone(need)) return out_of_space(need.total);
  return {Code::overloaded,
          "other requests have the memory that this one needs (--memory-limit); try again shortly"};
}

Error MemoryBudget::out_of_space(std::size_t bytes) const {
  return {Code::out_of_space,
          "this needs at least " + in_mebibytes(bytes) + " of memory, and " +
              in_mebibytes(heap::counted()) + " of the server's " + in_mebibytes(limit_) +
              " is in use; ask for less, delete a grid or raise --memory-limit"};
}

}  // namespace gridpath::service
