// The catalog's periodic work: renewing leases, expiring grids, and polling for other replicas'
// changes whose notification was missed. Also eviction, when memory is short.
#pragma once

#include <atomic>

#include "server/catalog/history/history.hpp"
#include "server/catalog/sequencer.hpp"

namespace gridpath::service {

class Maintenance {
 public:
  Maintenance(store::Store& store, GridCache& cache, Sequencer& sequencer, Committer& committer,
              History& history)
      : store_(store),
        cache_(cache),
        sequencer_(sequencer),
        committer_(committer),
        history_(history) {}

  // Call it several times a second, from one thread. Blocks.
  void tick();

  // Makes the next tick compare every cached grid with the store.
  void poll_soon() { poll_now_ = true; }

  void renew_leases();

  // See Catalog::shed().
  std::size_t shed(std::size_t bytes, std::chrono::milliseconds idle);
  std::uint64_t evictions() const { return evictions_; }

 private:
  using Clock = GridCache::Clock;

  std::vector<std::string> overdue_names();
  std::vector<std::string> overdue_for_every_replica();
  void expire();
  void poll();
  void note_availability();

  store::Store& store_;
  GridCache& cache_;
  Sequencer& sequencer_;
  Committer& committer_;
  History& history_;
  std::atomic<bool> poll_now_{false};
  std::atomic<std::uint64_t> evictions_{0};
  bool available_ = true;
  Clock::time_point next_poll_;
  Clock::time_point expire_from_;
  Clock::time_point last_looked_ = Clock::now();
  std::unordered_map<std::string, Clock::time_point> overdue_since_;
};

}  // namespace gridpath::service
