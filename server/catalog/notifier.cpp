#include "server/catalog/notifier.hpp"

#include <vector>

#include "server/runtime/threads.hpp"

namespace gridpath::service {

// Callbacks are called and destroyed outside the lock, since they may subscribe or unsubscribe.

Subscription Notifier::subscribe(const std::string& name, Listener listener) {
  std::unique_lock lock(mutex_);
  const auto entry =
      listeners_.emplace(name, std::make_shared<const Listener>(std::move(listener)));
  lock.unlock();
  return {&entry->second, [self = shared_from_this(), entry](void* /*unused*/) {
            std::unique_lock erasing(self->mutex_);
            const auto removed = self->listeners_.extract(entry);
            erasing.unlock();
          }};
}

bool Notifier::has_subscribers(const std::string& name) const {
  const std::lock_guard lock(mutex_);
  return listeners_.contains(name);
}

void Notifier::announce(const std::string& name, const GridChange& change) {
  std::vector<std::shared_ptr<const Listener>> listeners;
  {
    const std::lock_guard lock(mutex_);
    for (auto [at, end] = listeners_.equal_range(name); at != end; ++at) {
      listeners.push_back(at->second);
    }
  }
  for (const auto& listener : listeners) run_guarded([&] { (*listener)(change); });
}

void Notifier::await(const GridVersionPtr& seen, std::uint64_t min_version,
                     std::chrono::milliseconds timeout, Done<GridVersionPtr> done) {
  std::unique_lock lock(mutex_);
  const auto deadline = std::chrono::steady_clock::now() + timeout;
  waiters_.emplace(seen->name, Waiter{seen->version, min_version, deadline, std::move(done)});
  const bool closed = closed_;
  lock.unlock();
  if (closed) time_out();
}

void Notifier::wake(const std::string& name, const GridVersionPtr& now) {
  std::vector<Done<GridVersionPtr>> ready;
  {
    const std::lock_guard lock(mutex_);
    for (auto [at, end] = waiters_.equal_range(name); at != end;) {
      if (now && now->version < at->second.min_version) {
        at++->second.seen = now->version;
      } else {
        ready.push_back(std::move(waiters_.extract(at++).mapped().done));
      }
    }
  }
  for (const Done<GridVersionPtr>& done : ready) {
    run_guarded([&] { done(now ? Result<GridVersionPtr>(now) : grid_not_found(name)); });
  }
}

void Notifier::at_next_tick(std::function<void()> then) {
  const std::lock_guard lock(mutex_);
  paused_.push_back(std::move(then));
}

void Notifier::time_out() {
  std::vector<Waiter> late;
  std::vector<std::function<void()>> resumed;
  {
    const std::lock_guard lock(mutex_);
    resumed.swap(paused_);
    const auto now = std::chrono::steady_clock::now();
    for (auto at = waiters_.begin(); at != waiters_.end();) {
      const auto entry = at++;
      if (closed_ || entry->second.deadline <= now) {
        late.push_back(std::move(waiters_.extract(entry).mapped()));
      }
    }
  }
  for (const std::function<void()>& then : resumed) run_guarded(then);
  for (const Waiter& waiter : late) {
    const std::string detail = "the grid is at version " + std::to_string(waiter.seen) +
                               ", and did not reach " + std::to_string(waiter.min_version);
    run_guarded([&] { waiter.done(Error{Code::version_not_reached, detail, "/min_version"}); });
  }
}

void Notifier::close() {
  {
    const std::lock_guard lock(mutex_);
    closed_ = true;
  }
  time_out();
}

}  // namespace gridpath::service
