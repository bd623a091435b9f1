#include "server/catalog/sequencer.hpp"

#include <utility>

#include "server/catalog/patches.hpp"
#include "server/runtime/log.hpp"

namespace gridpath::service {
namespace {

constexpr std::size_t kMostUnanswered = 16'384;
constexpr std::size_t kMostEditsInStep = 64;
constexpr int kMostConflicts = 8;

void refuse_job(const Sequencer::Job& job, const Error& error) {
  run_guarded([&] { std::visit([&](const auto& each) { each.done(error); }, job); });
}

// Compacting may go through every cell, link and barrier, so a huge grid lets its log grow longer.
std::size_t log_stretch(const Grid& grid) {
  constexpr std::size_t kCellsPerLink = 512;
  constexpr std::size_t kCellsPerBarrier = 32;
  const std::size_t cells = grid.bounds().area() + kCellsPerLink * link_count_of(grid) +
                            kCellsPerBarrier * barrier_count_of(grid);
  return 1 + (cells >> 22);
}

}  // namespace

void Sequencer::write(const std::string& name, Job job) {
  std::unique_lock lock(mutex_);
  if (const std::optional<Error> refusal = admit()) {
    lock.unlock();
    return refuse_job(job, *refusal);
  }
  ++unanswered_;
  queue_for(name).jobs.push_back(std::move(job));
}

void Sequencer::read(const std::string& name, Done<GridVersionPtr> done) {
  std::unique_lock lock(mutex_);
  if (const std::optional<Error> refusal = admit()) {
    lock.unlock();
    return done(*refusal);
  }
  ++unanswered_;
  queue_for(name).readers.push_back(std::move(done));
}

void Sequencer::follow(const store::NamedHead& reported) {
  const std::lock_guard lock(mutex_);
  // A step that is running may be about to publish what it read before this change.
  if (closed_ || !(queues_.contains(reported.name) || cache_.peek(reported.name))) return;
  std::optional<store::Head>& pending = queue_for(reported.name).reported;
  // Polling and notifications may arrive out of order. Version 0 always asks the store.
  const bool follows = !pending || (pending->id == reported.head.id && pending->version != 0 &&
                                    pending->version <= reported.head.version);
  pending = follows ? reported.head : store::Head{};
}

void Sequencer::wait_until_idle() {
  std::unique_lock lock(mutex_);
  idle_.wait(lock, [&] { return queues_.empty(); });
}

void Sequencer::close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
}

void Sequencer::add_counts(CatalogCounts& counts) const {
  counts.loads = loads_;
  counts.expiries = expiries_;
  counts.compactions = compactions_;
}

std::optional<Error> Sequencer::admit() const {
  if (closed_) return Error{Code::overloaded, "the server is shutting down"};
  if (unanswered_ < kMostUnanswered) return std::nullopt;
  return Error{Code::overloaded, "too many requests are waiting for the store; try again shortly"};
}

Sequencer::Queue& Sequencer::queue_for(const std::string& name) {
  const auto [entry, fresh] = queues_.try_emplace(name);
  if (fresh) workers_.at(Pace::brief).post([this, name] { begin_step(name); });
  return entry->second;
}

void Sequencer::begin_step(const std::string& name) {
  const auto step = std::make_shared<Step>();
  step->name = name;

  std::unique_lock lock(mutex_);
  Queue& queue = queues_.at(name);
  step->readers = std::exchange(queue.readers, {});
  step->reported = std::exchange(queue.reported, {});
  unanswered_ -= step->readers.size();
  while (!queue.jobs.empty() && !step->single && step->edits.size() < kMostEditsInStep) {
    if (auto* edit = std::get_if<EditJob>(&queue.jobs.front())) {
      step->edits.push_back(std::move(*edit));
    } else if (step->edits.empty()) {
      step->single = std::move(queue.jobs.front());
    } else {
      break;
    }
    queue.jobs.pop_front();
  }
  lock.unlock();

  if (!loads_much(*step)) return run_step(step);
  step->pace = Pace::longer;
  workers_.at(step->pace).post([this, step] { run_step(step); });
}

bool Sequencer::loads_much(const Step& step) {
  if ((step.readers.empty() && step.edits.empty()) || cache_.peek(step.name)) return false;
  const auto record =
      or_internal<std::optional<store::Record>>([&] { return store_.find(step.name); });
  return record && *record && is_slow_to_store((*record)->figures.memory_bytes);
}

void Sequencer::run_step(const StepPtr& step) {
  serve_readers(*step);
  if (!step->single && step->edits.empty()) return end_step(step->name, 0);
  attempt(step);
}

void Sequencer::serve_readers(Step& step) {
  const std::string& name = step.name;
  const std::optional<store::Head>& reported = step.reported;
  const std::vector<Done<GridVersionPtr>> readers = std::exchange(step.readers, {});
  const GridVersionPtr cached = cache_.peek(name);
  const bool behind =
      cached && reported &&
      (reported->version == 0 || reported->id != cached->id || reported->version > cached->version);
  if (readers.empty() && !behind) return;
  Result<GridVersionPtr> grid =
      or_internal<GridVersionPtr>([&] { return current(name, store_.shared()); });
  if (!grid && cached && grid.error().code == Code::store_unavailable) grid = cached;
  if (!readers.empty()) cache_.pin(name);
  for (const Done<GridVersionPtr>& done : readers) run_guarded([&] { done(grid); });
}

void Sequencer::attempt(const StepPtr& step) {
  std::shared_ptr<void> edit_lock;
  Result<Plan> plan = or_internal<Plan>([&]() -> Result<Plan> {
    if (step->conflicts > 0) {
      const Result<std::shared_ptr<void>> taken = store_.lock_edits(step->name);
      if (!taken) return taken.error();
      edit_lock = *taken;
    }
    return make_plan(*step);
  });
  if (!plan) return conclude(step, plan.error());
  if (plan->needs_longer) {
    step->pace = next_after(step->pace);
    return workers_.at(step->pace).post([this, step] { attempt(step); });
  }
  step->plan = std::move(*plan);
  if (!step->plan.change) return conclude(step, true);

  store::Change& change = *step->plan.change;
  const auto* append = std::get_if<store::Append>(&change.action);
  step->log_bytes =
      append != nullptr ? append->entry.data.size() + append->entry.changes.size() : 0;
  step->submitted = GridCache::Clock::now();
  if (edit_lock) {
    change.holds_lock = true;
    const Result<bool> applied = committer_.commit_alone(change);
    edit_lock.reset();
    return conclude(step, applied);
  }
  committer_.submit(std::move(change),
                    [this, step](const Result<bool>& applied) { conclude(step, applied); });
}

Result<Plan> Sequencer::make_plan(Step& step) {
  if (step.single) {
    if (auto* put = std::get_if<PutJob>(&*step.single)) return plan_put(step.name, *put, step.pace);
    return planner_.remove(step.name, std::get<RemoveJob>(*step.single));
  }
  // A replica may lag, and no commit would reveal that a refusal was based on an old version.
  const Result<GridVersionPtr> grid = current(step.name, store_.shared() || step.conflicts > 0);
  if (!grid) return grid.error();
  cache_.pin(step.name);
  return planner_.edit(*grid, step.edits, step.pace);
}

Result<Plan> Sequencer::plan_put(const std::string& name, PutJob& job, Pace pace) {
  // A fork of a grid onto itself must keep the edits that were ahead of it in the queue.
  if (job.forks_the_latest_of(name)) {
    const Result<GridVersionPtr> latest = current(name, /*ask_store=*/true);
    if (!latest) return latest.error();
    job.base = *latest;
  }
  return planner_.put(name, job, pace);
}

void Sequencer::conclude(const StepPtr& step, const Result<bool>& applied) {
  if (applied && *applied) {
    run_guarded([&] { take_effect(*step); });
    for (const auto& answer : step->plan.answers) run_guarded(answer);
  } else if (applied && ++step->conflicts <= kMostConflicts) {
    return workers_.at(step->pace).post([this, step] { attempt(step); });
  } else {
    const Error error =
        applied ? Error{Code::overloaded, "other servers keep changing the grid; try again"}
                : applied.error();
    if (step->single) refuse_job(*step->single, error);
    for (const EditJob& edit : step->edits) run_guarded([&] { edit.done(error); });
  }
  end_step(step->name, step->single ? 1 : step->edits.size());
}

void Sequencer::take_effect(const Step& step) {
  const Plan& plan = step.plan;
  if (plan.gone) {
    if (plan.gone == GridChange::Kind::expired) {
      ++expiries_;
      log::debug("grid expired", {{"grid", step.name}});
    }
    return withdraw(step.name, *plan.gone);
  }
  if (!plan.next) return;

  const GridVersion& next = *plan.next;
  if (!next.edited()) archive_.remember(next);
  history_.record(cache_.peek(step.name).get(), next, plan.undo_entry);
  // Only an upload is indexed at once; see Indexer::request_worthwhile() for forks and edits.
  cache_.publish(plan.next, step.single && std::get<PutJob>(*step.single).grid != nullptr);
  if (!next.settings.persist) return;
  if (next.edited()) return note_log(plan.next, 1, step.log_bytes);
  cache_.note_lease(GridCache::Lease::of(next), step.submitted + lease_for(next.settings.ttl));
}

void Sequencer::withdraw(const std::string& name, GridChange::Kind why) {
  const GridVersionPtr last = cache_.peek(name);
  cache_.withdraw(name, why);
  if (last) history_.forget_grid(last->id);
}

void Sequencer::end_step(const std::string& name, std::size_t jobs) {
  const std::lock_guard lock(mutex_);
  unanswered_ -= jobs;
  const Queue& queue = queues_.at(name);
  if (!queue.jobs.empty() || !queue.readers.empty() || queue.reported) {
    return workers_.at(Pace::brief).post([this, name] { begin_step(name); });
  }
  queues_.erase(name);
  if (queues_.empty()) idle_.notify_all();
}

Result<GridVersionPtr> Sequencer::current(const std::string& name, bool ask_store) {
  const GridVersionPtr cached = cache_.peek(name);
  if (cached && !(ask_store && cached->settings.persist)) return cached;
  const Result<Archive::Loaded> loaded = archive_.load(name, cached);
  if (!loaded) return loaded.error();
  const GridVersionPtr& grid = loaded->grid;
  if (!grid) {
    withdraw(name, GridChange::Kind::deleted);
    return grid_not_found(name);
  }
  if (loaded->since_known) history_.record(cached.get(), *grid, loaded->since_known);
  if (grid != cached) cache_.publish(grid, !grid->edited());
  if (!cached) {
    ++loads_;
    note_log(grid, loaded->log_entries, loaded->log_bytes);
  }
  return grid;
}

void Sequencer::note_log(const GridVersionPtr& grid, std::size_t entries, std::size_t bytes) {
  if (cache_.note_log(grid->name, entries, bytes,
                      options_.compact_after * log_stretch(grid->grid()))) {
    workers_.at(Pace::longer).post([this, grid] { compact(*grid); });
  }
}

// Needs no place in the name's order: edits go on meanwhile, and the store ignores a checkpoint
// that a replacement or a later one has overtaken. If it fails, the next covers the same log.
void Sequencer::compact(const GridVersion& grid) {
  const std::string key = layer_key(grid);
  Result<std::optional<store::Layer>> layer = archive_.layer_for(key, grid.grid(), &grid);
  if (!layer) return;
  committer_.submit({grid.name, store::Compact{grid.id, {key, grid.version}, std::move(*layer)}},
                    [this](const Result<bool>& applied) {
                      if (applied && *applied) ++compactions_;
                    });
}

}  // namespace gridpath::service
