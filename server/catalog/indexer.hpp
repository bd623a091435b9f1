// Builds indexes in the background, for the snapshots that cached grids are using.
#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <thread>
#include <unordered_map>
#include <vector>

#include "server/catalog/catalog.hpp"

namespace gridpath::service {

class Indexer {
 public:
  explicit Indexer(const CatalogOptions& options);
  ~Indexer() { stop(); }

  // Count the cached grids that use a snapshot. When the last lets go, its build is cancelled,
  // unless later versions would use the index.
  void hold(const GridVersion& grid);
  void release(const GridVersion& grid);

  // Queues a build of a held snapshot, unless it has an index or an earlier build gave up.
  void request(const IndexedGrid& indexed);

  // Queues a build for each snapshot whose searches have by now taken as long as the build would.
  // This break-even rule (the ski rental problem) costs at most twice the best choice in hindsight.
  // It covers the grids that `size` and `costs` derive, too. Call it from one thread.
  void request_worthwhile();

  // Calls `then` when the snapshot is not building, which may be at once.
  void when_not_building(const IndexedGrid& indexed, std::function<void()> then);

  std::string_view state(const IndexedGrid& indexed) const;
  void add_counts(CatalogCounts& counts) const;

  // Cancels every build, and takes no more. stop() also waits for the threads to end.
  void close();
  void stop();

 private:
  enum class Stage : std::uint8_t { idle, waiting, running };

  struct Build {
    IndexedGridPtr indexed;
    std::string name;  // Of a grid that uses it, for the log.
    std::size_t users = 0;
    Stage stage = Stage::idle;
    bool gave_up = false;
    std::atomic<bool> cancelled{false};
    std::vector<std::function<void()>> waiters;
  };
  using BuildPtr = std::shared_ptr<Build>;

  Build* find(const IndexedGrid& indexed) const;
  BuildPtr& add(const IndexedGridPtr& indexed, const std::string& name);
  void cancel(const BuildPtr& build);
  void enqueue(const BuildPtr& build);
  BuildPtr take_next();
  void work();
  void run(Build& build);
  std::size_t memory_budget() const;

  const CatalogOptions& options_;
  const unsigned thread_count_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::unordered_map<const IndexedGrid*, BuildPtr> builds_;
  std::list<BuildPtr> waiting_;
  std::size_t running_ = 0;
  std::size_t running_large_ = 0;
  std::uint64_t finished_ = 0;
  std::uint64_t cancelled_ = 0;
  bool closed_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace gridpath::service
