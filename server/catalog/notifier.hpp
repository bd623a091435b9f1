// Reports a grid's changes to its subscribers, and to requests that wait for a version.
#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "server/catalog/catalog.hpp"

namespace gridpath::service {

// Made by make_shared, since a Subscription may outlive the catalog.
class Notifier : public std::enable_shared_from_this<Notifier> {
 public:
  using Listener = std::function<void(const GridChange&)>;

  Subscription subscribe(const std::string& name, Listener listener);
  bool has_subscribers(const std::string& name) const;
  void announce(const std::string& name, const GridChange& change);

  // `done` gets a version later than `seen` from wake(), or else an error.
  void await(const GridVersionPtr& seen, std::uint64_t min_version,
             std::chrono::milliseconds timeout, Done<GridVersionPtr> done);

  // Answers those that `now` is new enough for; all of them, if it is null.
  void wake(const std::string& name, const GridVersionPtr& now);

  // `then` is called by the next time_out(), which is to be called several times a second.
  void at_next_tick(std::function<void()> then);
  void time_out();

  // Times out every wait, now and from now on.
  void close();

 private:
  struct Waiter {
    std::uint64_t seen = 0;
    std::uint64_t min_version = 0;
    std::chrono::steady_clock::time_point deadline;
    Done<GridVersionPtr> done;
  };

  mutable std::mutex mutex_;
  std::multimap<std::string, std::shared_ptr<const Listener>> listeners_;
  std::multimap<std::string, Waiter> waiters_;
  std::vector<std::function<void()>> paused_;
  bool closed_ = false;
};

}  // namespace gridpath::service
