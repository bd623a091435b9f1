// What each kind of write would do to a grid as it stands. A plan changes nothing by itself, so it
// can be thrown away and made again when another replica gets in first.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "server/catalog/archive.hpp"
#include "server/catalog/grid_cache.hpp"
#include "server/catalog/workers.hpp"

namespace gridpath::service {

struct PutJob {
  GridPtr grid;  // An upload, or else a fork of `base`.
  GridVersionPtr base;
  ForkSource fork;
  PutOptions options;
  Done<PutResult> done;

  bool forks_the_latest_of(const std::string& name) const {
    return base && base->name == name && !fork.at_version;
  }
};

struct EditJob {
  EditRequest request;
  Done<EditResult> done;
};

struct RemoveJob {
  Precondition precondition;
  bool expiry = false;  // Only if its ttl has run out.
  Done<std::monostate> done;
};

struct Plan {
  std::optional<store::Change> change;  // To be committed before any of the rest happens.
  GridVersionPtr next;                  // To be published.
  UndoLog::EntryPtr undo_entry;         // For `next`.
  std::optional<GridChange::Kind> gone;
  std::vector<std::function<void()>> answers;
  bool needs_longer = false;  // Then it holds nothing else: plan again at the next pace.
};

// Whether storing or loading a grid that takes so much memory is too slow for the brief pace.
inline bool is_slow_to_store(std::size_t memory_bytes) {
  return memory_bytes > std::size_t{4} << 20;
}

// How long a store is asked to keep a grid: a little past its ttl, so that one in constant use is
// renewed only now and then.
std::chrono::milliseconds lease_for(std::chrono::milliseconds ttl);

// What a replica adds to each lease, for the time that its renewal may take to arrive.
std::chrono::milliseconds lease_margin(const store::Store& store);

// The methods block. An error is the answer to every job that was given.
class Planner {
 public:
  Planner(store::Store& store, Archive& archive, GridCache& cache, Indexer& indexer,
          const CatalogOptions& options)
      : store_(store), archive_(archive), cache_(cache), indexer_(indexer), options_(options) {}

  // Neither needs the old cells, so both work on a damaged grid.
  Result<Plan> put(const std::string& name, const PutJob& job, Pace pace);
  Result<Plan> remove(const std::string& name, const RemoveJob& job);

  // Each edit sees those before it. All that are accepted become one entry of the log.
  Result<Plan> edit(const GridVersionPtr& current, std::span<const EditJob> jobs, Pace pace);

  // Nothing if it needs the next pace.
  std::optional<Result<EditResult>> dry_run(const GridVersion& current, const EditRequest& request,
                                            Pace pace);

 private:
  struct Existing {
    std::optional<store::Head> head;
    std::optional<store::Record> record;  // If it is in the store.
    GridVersionPtr cached;                // If that version is in memory.
  };

  Result<Existing> find_existing(const std::string& name);
  GridVersionPtr first_version(const std::string& name, const PutJob& job, const GridPtr& cells,
                               const Existing& old) const;
  Result<store::Change> change_for(const Plan& plan, const PutJob& job, const Existing& old);
  GridVersionPtr version_after(const GridVersion& latest, const EditRequest& request,
                               const Edited& edited) const;
  store::Append append_for(const GridVersion& current, const Plan& plan, const Patch& patch) const;
  std::string changes_to_store(const Plan& plan) const;
  Plan plan_edits(const GridVersionPtr& current, std::span<const EditJob> jobs, Pace pace);
  std::optional<Result<Edited>> try_edit(const GridVersion& current, const EditRequest& request,
                                         Pace pace);
  Result<Edited> make_edit(const GridVersion& current, const EditRequest& request,
                           const EditSize& size, const QueryContext& budget);

  store::Store& store_;
  Archive& archive_;
  GridCache& cache_;
  Indexer& indexer_;
  const CatalogOptions& options_;
};

}  // namespace gridpath::service
