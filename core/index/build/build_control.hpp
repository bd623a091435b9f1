// What every stage of a build reports to: it keeps the budgets and passes progress on.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "core/index/index.hpp"

namespace gridpath::indexing {

template <class T>
std::size_t bytes_of(const std::vector<T>& values) {
  return values.capacity() * sizeof(T);
}

class BuildControl {
 public:
  explicit BuildControl(const IndexOptions& options);

  // Starts a stage. What the last one held stays counted only as far as `kept_bytes` says.
  void begin(std::string_view stage, std::size_t kept_bytes);

  // Whether the stage may hold `bytes` in all. A stage that is refused gives up.
  bool hold(std::size_t bytes);

  // Counts `work` simple steps. Every few milliseconds' worth, it reads the clock and the flag.
  // Once false, it stays false.
  bool proceed(std::size_t work, double done) {
    work_ += work;
    if (work_ >= kWorkBetweenPolls) poll(done);
    return !stopped_;
  }

  bool stopped() const { return stopped_; }
  bool cancelled() const { return options_.cancelled != nullptr && options_.cancelled->load(); }
  std::size_t memory_budget() const { return options_.memory_budget; }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::size_t kWorkBetweenPolls = 200'000;

  void poll(double done);

  const IndexOptions& options_;
  Deadline deadline_;
  Clock::time_point reported_;
  std::string_view stage_;
  std::size_t kept_bytes_ = 0;
  std::size_t work_ = 0;
  bool stopped_ = false;
  MemoryCharge charge_{MemoryUse::scratch};
};

}  // namespace gridpath::indexing
