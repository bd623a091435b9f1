// Serialises all that changes a named grid: writes, loads, and other replicas' changes. Each name
// takes one step at a time, and different names go in parallel. A step plans on a worker, commits,
// publishes and answers; no thread waits for the disk but the committer's.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <unordered_map>
#include <variant>

#include "server/catalog/committer.hpp"
#include "server/catalog/history/history.hpp"
#include "server/catalog/plan.hpp"

namespace gridpath::service {

class Sequencer {
 public:
  using Job = std::variant<PutJob, EditJob, RemoveJob>;

  Sequencer(store::Store& store, Archive& archive, History& history, GridCache& cache,
            Planner& planner, Committer& committer, Workers& workers, const CatalogOptions& options)
      : store_(store),
        archive_(archive),
        history_(history),
        cache_(cache),
        planner_(planner),
        committer_(committer),
        workers_(workers),
        options_(options) {}

  void write(const std::string& name, Job job);

  // The latest version, from the store if need be; what is cached, if the store is down.
  void read(const std::string& name, Done<GridVersionPtr> done);

  // Brings a cached grid up to date, unless it is at `reported` already.
  void follow(const store::NamedHead& reported);

  // Blocks until nothing is waiting. After close(), nothing more is taken.
  void wait_until_idle();
  void close();

  void add_counts(CatalogCounts& counts) const;

 private:
  // A name has a queue exactly while a step of its is posted, running or being committed.
  struct Queue {
    std::deque<Job> jobs;
    std::vector<Done<GridVersionPtr>> readers;
    std::optional<store::Head> reported;
  };

  // The readers that were waiting, and then one put or remove, or a run of edits.
  struct Step {
    std::string name;
    Pace pace = Pace::brief;
    std::vector<Done<GridVersionPtr>> readers;
    std::optional<store::Head> reported;
    std::optional<Job> single;
    std::vector<EditJob> edits;
    int conflicts = 0;
    Plan plan;
    std::size_t log_bytes = 0;
    GridCache::Clock::time_point submitted;
  };
  using StepPtr = std::shared_ptr<Step>;

  std::optional<Error> admit() const;
  Queue& queue_for(const std::string& name);
  void begin_step(const std::string& name);
  bool loads_much(const Step& step);
  void run_step(const StepPtr& step);
  void serve_readers(Step& step);
  void attempt(const StepPtr& step);
  Result<Plan> make_plan(Step& step);
  Result<Plan> plan_put(const std::string& name, PutJob& job, Pace pace);
  void conclude(const StepPtr& step, const Result<bool>& applied);
  void take_effect(const Step& step);
  void withdraw(const std::string& name, GridChange::Kind why);
  void end_step(const std::string& name, std::size_t jobs);
  Result<GridVersionPtr> current(const std::string& name, bool ask_store);
  void note_log(const GridVersionPtr& grid, std::size_t entries, std::size_t bytes);
  void compact(const GridVersion& grid);

  store::Store& store_;
  Archive& archive_;
  History& history_;
  GridCache& cache_;
  Planner& planner_;
  Committer& committer_;
  Workers& workers_;
  const CatalogOptions& options_;

  std::mutex mutex_;
  std::condition_variable idle_;
  std::unordered_map<std::string, Queue> queues_;
  std::size_t unanswered_ = 0;
  bool closed_ = false;
  std::atomic<std::uint64_t> loads_{0};
  std::atomic<std::uint64_t> expiries_{0};
  std::atomic<std::uint64_t> compactions_{0};
};

}  // namespace gridpath::service
