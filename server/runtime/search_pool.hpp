// The threads that run searches, uploads and anything else too slow for an I/O thread.
//
// Work waits in two bounded lanes. Within a lane the next turn goes to the client that has had the
// least worker time (start-time fair queueing: Goyal, Vin and Cheng, SIGCOMM 1996). Each lane has
// its own workers, so quick work never waits behind long work, and the heavy lane's give way to the
// others when cores are short. One more thread takes heavy work whose deadline has passed, which
// has only to give up.
#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

namespace gridpath::service {

enum class Lane : std::uint8_t {
  quick,  // Sure to end within a few milliseconds: by its size, or by a short deadline.
  heavy,  // Anything else.
};

// The party that work is done for: one connection. Use it with one pool only.
class Client {
 public:
  // Set when nobody is left to hear the answer. Point a search's Deadline::cancelled at it.
  std::atomic<bool> gone{false};

  // Whether its last search was too long for the quick lane: a hint for placing the next.
  std::atomic<bool> runs_long{false};

 private:
  friend class SearchPool;
  struct Job;
  struct Share {
    std::list<std::shared_ptr<Job>> jobs;
    std::chrono::nanoseconds served{0};  // On the lane's virtual clock.
  };
  std::array<Share, 2> shares_;  // By lane; guarded by the pool's mutex.
};

class SearchPool {
 public:
  using Clock = std::chrono::steady_clock;

  struct Options {
    unsigned threads = 1;          // In each lane.
    std::size_t max_queue = 1024;  // Jobs waiting in each lane. One client may have half.
    // Work that would probably wait longer than this behind many jobs is refused as well.
    std::chrono::milliseconds max_wait{2000};
  };

  explicit SearchPool(const Options& options);
  ~SearchPool() { stop(); }

  // Queues `work`, or returns false if the lane is full: answer 503 `overloaded`. Work whose client
  // has gone by its turn is destroyed without being run. Safe on any thread, a worker included.
  //
  // The first work that a running job queues for its own client and lane takes that job's place,
  // however full the lane is, so a request that has waited its turn does not lose it to a newcomer.
  //
  // From `due` on it waits for no other work, so by then it must be brief.
  [[nodiscard]] bool submit(const std::shared_ptr<Client>& client, Lane lane,
                            std::function<void()> work,
                            Clock::time_point due = Clock::time_point::max());

  // Runs `part(0)` to `part(parts - 1)` on as many workers as are free, then `done` on the worker
  // that finishes last. It takes one place in the queue, and other clients get their turns between
  // parts, so make a part about a millisecond's work. `done` runs even if a part has thrown.
  [[nodiscard]] bool spread(const std::shared_ptr<Client>& client, Lane lane, std::size_t parts,
                            std::function<void(std::size_t)> part, std::function<void()> done,
                            Clock::time_point due = Clock::time_point::max());

  // Has each worker free its search scratch as soon as it has nothing to do.
  void shed_scratch();

  // Waits for the work that is running, destroys the rest, and refuses more.
  void stop();

  // Whether the calling thread is one of the heavy lane's, which may be kept waiting.
  static bool is_heavy_worker();

  unsigned threads() const { return options_.threads; }
  std::size_t queued(Lane lane) const;
  std::size_t running() const;

 private:
  using Job = Client::Job;

  // The clients that have jobs, by the worker time that they have had.
  using Waiting = std::multimap<std::chrono::nanoseconds, std::shared_ptr<Client>>;

  struct Queue {
    Waiting waiting;
    std::chrono::nanoseconds virtual_now{0};
    std::chrono::nanoseconds mean_turn{0};
    Clock::time_point last_moved;
    std::size_t jobs = 0;
  };
  struct Turn;

  bool admits(const Queue& queue, const Client::Share& share) const;
  Turn take_turn(std::size_t lane, Waiting::iterator whose);
  std::optional<Turn> take_overdue_turn();
  void work(Lane lane);
  void work_on_overdue();
  void idle(std::unique_lock<std::mutex>& lock, Lane lane, std::uint64_t& sheddings_done);

  const Options options_;
  mutable std::mutex mutex_;
  std::array<std::condition_variable, 2> work_came_;
  std::condition_variable stopped_;
  std::array<Queue, 2> queues_;
  std::size_t running_ = 0;
  std::uint64_t sheddings_ = 0;
  bool stopping_ = false;
  std::vector<std::thread> workers_;
};

}  // namespace gridpath::service
