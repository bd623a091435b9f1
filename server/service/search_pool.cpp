#include "server/service/search_pool.hpp"

#include <algorithm>
#include <exception>
#include <utility>

#include "server/service/log.hpp"

namespace gridpath::service {
namespace {

constexpr auto kQuickLane = static_cast<std::size_t>(Lane::quick);
constexpr auto kHeavyLane = static_cast<std::size_t>(Lane::heavy);

// A few slow jobs are a burst and not an overload, however long they take.
constexpr std::size_t kBurstJobs = 32;

// A bug in one job must not end the process.
template <class Work>
void run_guarded(const Work& work) {
  try {
    work();
  } catch (const std::exception& failure) {
    log::error("a job on the search pool failed", {{"error", failure.what()}});
  }
}

}  // namespace

struct Client::Job {
  std::function<void(std::size_t)> part;
  std::function<void()> done;
  std::size_t parts = 0;
  std::size_t started = 0;
  std::atomic<std::size_t> finished{0};
};

// One part of one job, in a worker's hands.
struct SearchPool::Turn {
  std::shared_ptr<Client> client;
  std::shared_ptr<Job> job;
  std::size_t part = 0;

  // Returns the time taken. Lets go of the job here, where the pool is not locked, because its
  // captures may be large or may submit more work as they are destroyed.
  std::chrono::nanoseconds run() {
    const auto began = Clock::now();
    if (!client->gone) {
      run_guarded([this] { job->part(part); });
      if (++job->finished == job->parts && job->done) run_guarded(job->done);
    }
    job.reset();
    return Clock::now() - began;
  }
};

SearchPool::SearchPool(const Options& options) : options_(options) {
  for (unsigned i = 0; i < options.threads; ++i) workers_.emplace_back([this] { work(false); });
  workers_.emplace_back([this] { work(true); });
}

bool SearchPool::submit(const std::shared_ptr<Client>& client, Lane lane,
                        std::function<void()> work) {
  return spread(
      client, lane, 1, [work = std::move(work)](std::size_t) { work(); }, nullptr);
}

bool SearchPool::spread(const std::shared_ptr<Client>& client, Lane lane, std::size_t parts,
                        std::function<void(std::size_t)> part, std::function<void()> done) {
  const auto job = std::make_shared<Job>();
  job->part = parts == 0 ? [](std::size_t) {} : std::move(part);
  job->done = std::move(done);
  job->parts = std::max<std::size_t>(parts, 1);

  std::unique_lock lock(mutex_);
  Queue& queue = queues_[static_cast<std::size_t>(lane)];
  Client::Share& share = client->shares_[static_cast<std::size_t>(lane)];
  if (stopping_ || !admits(queue, share)) return false;
  if (queue.jobs++ == 0) queue.last_moved = Clock::now();
  if (share.jobs.empty()) {
    // Idle time earns no credit, or an old connection could hold every worker for a while.
    share.served = std::max(share.served, queue.virtual_now);
    queue.waiting.emplace(share.served, client);
  }
  share.jobs.push_back(job);
  lock.unlock();

  if (lane == Lane::quick) quick_work_.notify_one();
  if (lane == Lane::heavy || parts > 1) any_work_.notify_one();
  return true;
}

bool SearchPool::admits(const Queue& queue, const Client::Share& share) const {
  if (queue.jobs >= options_.max_queue || 2 * share.jobs.size() >= options_.max_queue) return false;
  // Clients take turns, so another's long backlog is not all ahead of this job.
  const std::size_t ahead = std::min(queue.jobs, queue.waiting.size() * (share.jobs.size() + 1));
  if (ahead < kBurstJobs) return true;
  const auto turn = std::max<Clock::duration>(queue.mean_turn, Clock::now() - queue.last_moved);
  return turn * static_cast<std::int64_t>(ahead) / options_.threads <= options_.max_wait;
}

SearchPool::Turn SearchPool::take_turn(std::size_t lane) {
  Queue& queue = queues_[lane];
  auto place = queue.waiting.extract(queue.waiting.begin());
  Client::Share& share = place.mapped()->shares_[lane];
  Turn turn{place.mapped(), share.jobs.front(), share.jobs.front()->started++};
  queue.virtual_now = std::max(queue.virtual_now, place.key());
  queue.last_moved = Clock::now();

  if (turn.job->started == turn.job->parts || turn.client->gone) {
    share.jobs.pop_front();
    --queue.jobs;
  } else {
    // A client's own jobs take turns too: its batch must not hold up its other requests.
    share.jobs.splice(share.jobs.end(), share.jobs, share.jobs.begin());
  }
  if (!share.jobs.empty()) {
    // This turn is charged when it ends. Until then the mean stands in for it.
    place.key() = std::max(share.served, queue.virtual_now) + queue.mean_turn;
    queue.waiting.insert(std::move(place));
  }
  return turn;
}

void SearchPool::work(bool quick_only) {
  std::unique_lock lock(mutex_);
  bool quick_last = false;
  while (!stopping_) {
    // `threads` bounds the cores that quick work takes, and the reserved worker is one of them.
    const bool quick = queues_[kQuickLane].jobs > 0 && running_quick_ < options_.threads &&
                       (quick_only || running_quick_ > 0);
    const bool heavy = queues_[kHeavyLane].jobs > 0 && !quick_only;
    if (!quick && !heavy) {
      (quick_only ? quick_work_ : any_work_).wait(lock);
      continue;
    }
    // Alternating keeps a flood of quick work from starving the heavy lane.
    quick_last = quick && !(heavy && quick_last);
    const std::size_t lane = quick_last ? kQuickLane : kHeavyLane;
    Turn turn = take_turn(lane);
    ++running_;
    if (quick_last) ++running_quick_;
    const bool more = queues_[kHeavyLane].jobs > 0 ||
                      (queues_[kQuickLane].jobs > 0 && running_quick_ < options_.threads);
    lock.unlock();
    if (more) any_work_.notify_one();
    const auto spent = turn.run();
    lock.lock();

    --running_;
    if (quick_last && running_quick_-- == options_.threads && !quick_only) quick_work_.notify_one();
    turn.client->shares_[lane].served += spent;
    queues_[lane].mean_turn += (spent - queues_[lane].mean_turn) / 8;
  }
}

void SearchPool::stop() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  any_work_.notify_all();
  quick_work_.notify_all();
  for (std::thread& worker : workers_) worker.join();
  workers_.clear();

  // Jobs often hold their client, so the cycle has to be broken by hand.
  std::list<std::shared_ptr<Job>> abandoned;
  const std::lock_guard lock(mutex_);
  for (std::size_t lane = 0; lane < queues_.size(); ++lane) {
    for (const auto& [served, client] : queues_[lane].waiting) {
      abandoned.splice(abandoned.end(), client->shares_[lane].jobs);
    }
    queues_[lane] = {};
  }
}

std::size_t SearchPool::queued(Lane lane) const {
  const std::lock_guard lock(mutex_);
  return queues_[static_cast<std::size_t>(lane)].jobs;
}

std::size_t SearchPool::running() const {
  const std::lock_guard lock(mutex_);
  return running_;
}

}  // namespace gridpath::service
