#include "server/runtime/claim.hpp"

#include <algorithm>

#include "core/search/scratch.hpp"
#include "server/runtime/search_pool.hpp"

namespace gridpath::service {
namespace {

struct Refusal : std::bad_alloc {
  explicit Refusal(const Need& refused) : need(refused) {}

  Need need;
};

}  // namespace

std::size_t Claim::held() const {
  return std::max<std::ptrdiff_t>(held_.load(std::memory_order_relaxed), 0);
}

void Claim::take(std::size_t bytes) {
  const Need need{bytes, held() + bytes, purpose_};
  // Not for long at a time: the memory may be held by work that is waiting for this thread.
  constexpr std::chrono::milliseconds kLongestWait{500};
  const Clock::time_point patience = SearchPool::is_heavy_worker()
                                         ? std::min(due_, Clock::now() + kLongestWait)
                                         : Clock::time_point();
  if (!budget_.take_in_allocator(need, patience)) throw Refusal(need);
  note(static_cast<std::ptrdiff_t>(bytes));
}

// Freeing what others took, as when a cache makes room, earns no credit.
void Claim::note(std::ptrdiff_t bytes) noexcept {
  if (held_.fetch_add(bytes, std::memory_order_relaxed) + bytes < 0) held_ = 0;
}

void Claim::expect(std::size_t bytes) {
  const heap::Unrefused meanwhile;
  take(bytes);
  heap::add(-static_cast<std::ptrdiff_t>(bytes));
  note(-static_cast<std::ptrdiff_t>(bytes));
}

Error Claim::recover_from(const std::bad_alloc& failure) const {
  const heap::Unrefused meanwhile;
  release_scratch();
  if (const auto* refusal = dynamic_cast<const Refusal*>(&failure)) {
    return budget_.refusal(refusal->need);
  }
  return {Code::out_of_space, "the server has no memory left for this request (--memory-limit)"};
}

// A thread keeps its scratch for the next search, but not at the price of others' work.
void Claim::limit_scratch() const {
  constexpr std::size_t kMuch = std::size_t{1} << 20;
  if (held() > kMuch && live_bytes(MemoryUse::scratch) > budget_.limit() / 8) release_scratch();
}

}  // namespace gridpath::service
