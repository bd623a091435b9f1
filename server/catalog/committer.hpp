// Group commit: whatever arrives while one transaction goes to the disk shares the next.
#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <vector>

#include "server/runtime/threads.hpp"
#include "server/store/store.hpp"

namespace gridpath::service {

class Committer {
 public:
  // Told whether the change applied.
  using Outcome = std::function<void(Result<bool>)>;

  explicit Committer(store::Store& store) : store_(store) {}

  // `outcome` is called on the committer's thread.
  void submit(store::Change change, Outcome outcome);

  // In a transaction of its own, on the calling thread.
  Result<bool> commit_alone(const store::Change& change);
  Result<std::vector<bool>> commit(std::span<const store::Change> changes);

  // Commits what is waiting.
  void stop() { thread_.stop(); }

  std::uint64_t commits() const { return commits_; }

 private:
  void commit_waiting();

  store::Store& store_;
  std::mutex mutex_;
  std::vector<store::Change> changes_;
  std::vector<Outcome> outcomes_;
  std::atomic<std::uint64_t> commits_{0};
  std::atomic<bool> failing_{false};
  TaskQueue thread_{1};
};

}  // namespace gridpath::service
