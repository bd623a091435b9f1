// One piece of work's share of the memory budget. All that run() allocates is reserved first, and
// work whose next allocation does not fit is unwound and gets an error.
//
// So any allocation under run() may throw. Steps that change what other work sees must bear that,
// or stand under heap::Unrefused.
#pragma once

#include <atomic>
#include <chrono>
#include <new>
#include <optional>
#include <utility>

#include "server/runtime/heap.hpp"
#include "server/runtime/memory_budget.hpp"

namespace gridpath::service {

class Claim final : public heap::Account {
 public:
  using Clock = std::chrono::steady_clock;

  // `held` is what the work has already, such as its request's body. Until `due`, a thread of the
  // heavy lane may wait for memory that other work is about to free.
  Claim(MemoryBudget& budget, Purpose purpose, std::size_t held = 0, Clock::time_point due = {})
      : budget_(budget), purpose_(purpose), due_(due), held_(static_cast<std::ptrdiff_t>(held)) {}

  // Several threads may run under one claim at once. None may have search scratch on loan.
  template <class Work>
  [[nodiscard]] std::optional<Error> run(Work&& work) {
    try {
      const heap::OnAccount on_account(this);
      std::forward<Work>(work)();
    } catch (const std::bad_alloc& failure) {
      return recover_from(failure);
    }
    limit_scratch();
    return std::nullopt;
  }

  // The same for work that gives a Result.
  template <class T, class Work>
  Result<T> result_of(Work work) {
    std::optional<Result<T>> result;
    if (std::optional<Error> refusal = run([&] { result.emplace(work()); })) return *refusal;
    return *std::move(result);
  }

  // Ends the work now unless `bytes` would fit: for memory that is taken after run() has returned.
  void expect(std::size_t bytes);

  // What it has allocated and not freed. Blocks that pass between claims make it approximate.
  std::size_t held() const;

  void take(std::size_t bytes) override;
  void note(std::ptrdiff_t bytes) noexcept override;

 private:
  Error recover_from(const std::bad_alloc& failure) const;
  void limit_scratch() const;

  MemoryBudget& budget_;
  const Purpose purpose_;
  const Clock::time_point due_;
  std::atomic<std::ptrdiff_t> held_;
};

}  // namespace gridpath::service
