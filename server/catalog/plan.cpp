#include "server/catalog/plan.hpp"

#include <algorithm>
#include <random>
#include <utility>

#include "proto/wire/patch_writer.hpp"
#include "server/catalog/edit_cost.hpp"
#include "server/catalog/patches.hpp"

namespace gridpath::service {
namespace {

constexpr std::size_t kSmallChangeBytes = std::size_t{64} << 10;

std::string draw_grid_id() {
  thread_local std::random_device source;
  std::string id;
  while (id.size() < 16) {
    const std::uint32_t bits = source();
    for (int shift = 0; shift < 32; shift += 4) id += "0123456789abcdef"[(bits >> shift) & 15];
  }
  return id;
}

// What the fork changes of its base's diagonal steps.
Patch diagonals_patch(const Grid& base, const ForkSource& fork) {
  Patch patch;
  if (fork.diagonal != base.diagonal()) patch.diagonal = fork.diagonal;
  if (fork.diagonal_cost != base.geometry().diagonal_cost) patch.diagonal_cost = fork.diagonal_cost;
  return patch;
}

// A plain fork shares all that it has with its base, but its legend is stored again.
bool is_slow_to_put(const PutJob& job) {
  if (!job.base) return is_slow_to_store(job.grid->memory_bytes());
  const Grid& base = job.base->grid();
  const ForkSource& fork = job.fork;
  if (fork.legend.empty() && fork.passages.size() == 0 && diagonals_patch(base, fork).empty()) {
    return is_slow_to_store(base.legend().memory_bytes());
  }
  return is_slow_to_store(base.memory_bytes() + bytes_to_edit(base, fork.passages));
}

struct FirstCells {
  GridPtr grid;
  std::vector<std::string> warnings;
};

// The base's own snapshot, unless the fork asks for something else.
Result<FirstCells> forked_cells(const GridPtr& base, const ForkSource& fork,
                                const CatalogOptions& options) {
  const Patch diagonals = diagonals_patch(*base, fork);
  const std::size_t labels = diagonals.diagonal ? base->memory_bytes() / 2 : 0;
  const std::size_t bytes = kSmallChangeBytes + labels + bytes_to_edit(*base, fork.passages);
  if (auto error = room_for(options, bytes)) return *error;

  FirstCells cells{base};
  if (!fork.legend.empty() || fork.passages.size() > 0) {
    Result<Edited> edited =
        apply_edits(*base, *base, {.legend = fork.legend, .passages = fork.passages});
    if (!edited) return edited.error();
    if (!edited->patch.empty()) cells = {edited->grid, std::move(edited->warnings)};
  }
  if (diagonals.empty()) return cells;
  const Result<GridPtr> grid = cells.grid->patched(diagonals);
  if (!grid) return grid.error();
  cells.grid = *grid;
  return cells;
}

IndexedGridPtr first_indexed(const PutJob& job, const GridPtr& cells, bool wants_index) {
  if (!job.base || wants_index != job.base->settings.index ||
      !diagonals_patch(job.base->grid(), job.fork).empty()) {
    return std::make_shared<const IndexedGrid>(cells);
  }
  const IndexedGridPtr& base = job.base->indexed;
  return cells == base->grid_ptr() ? base : base->branch(cells);
}

std::uint64_t oldest_allowed(std::uint64_t version, std::uint64_t history, std::uint64_t so_far) {
  return std::max(so_far, version - std::min(version, history));
}

// A store in memory holds each past upload whole, which would fill it for a program that replaces
// a large grid again and again. So as many versions are kept as hold some bytes of uploads, if
// those go on coming as far apart as the last two.
std::uint64_t history_in_memory(const GridVersion& next, const store::Record& replaced) {
  constexpr std::size_t kPastUploadBytes = std::size_t{64} << 20;
  const std::size_t bytes = std::max<std::size_t>(replaced.figures.memory_bytes, 1);
  return std::max<std::uint64_t>(kPastUploadBytes / bytes, 1) *
         (next.version - replaced.original.version);
}

store::VersionChange change_made_now(const std::string& request_id, std::string body = {}) {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return {std::chrono::floor<std::chrono::milliseconds>(now), request_id, std::move(body)};
}

}  // namespace

std::chrono::milliseconds lease_for(std::chrono::milliseconds ttl) {
  using namespace std::chrono_literals;
  return ttl + std::clamp<std::chrono::milliseconds>(ttl / 8, 300ms, 1min);
}

std::chrono::milliseconds lease_margin(const store::Store& store) {
  return std::chrono::seconds(store.shared() ? 1 : 0);
}

Result<Planner::Existing> Planner::find_existing(const std::string& name) {
  const GridVersionPtr cached = cache_.peek(name);
  if (cached && !cached->settings.persist) return Existing{head_of(*cached), {}, cached};
  Result<std::optional<store::Record>> record = store_.find(name);
  if (!record) return record.error();
  if (!*record) return Existing{};
  const store::Head& head = (*record)->head;
  return Existing{head, *record, cached && head_of(*cached) == head ? cached : nullptr};
}

GridVersionPtr Planner::first_version(const std::string& name, const PutJob& job,
                                      const GridPtr& cells, const Existing& old) const {
  const bool same_as_base = job.base && cells == job.base->indexed->grid_ptr();
  auto next = std::make_shared<GridVersion>();
  next->name = name;
  next->id = old.head ? old.head->id : draw_grid_id();
  next->original_version = next->version = old.head ? old.head->version + 1 : 1;
  next->settings = job.options.settings;
  if (job.base && !job.base->settings.index) next->settings.index = false;
  next->original = cells;
  next->original_layer = same_as_base ? layer_key(*job.base) : layer_key(next->id, next->version);
  next->indexed = first_indexed(job, cells, next->settings.index);
  if (job.base) {
    next->forked_from =
        std::make_shared<store::Origin>(store::Origin{job.base->name, head_of(*job.base)});
  }

  // A history does not move into the store, or out of it.
  const bool carries_on = old.head && old.record.has_value() == next->settings.persist;
  std::uint64_t oldest = next->version;
  if (carries_on) oldest = old.record ? old.record->oldest_version : old.cached->oldest_version;
  const std::uint64_t history = next->settings.history.value_or(options_.history);
  next->settings.history = history;
  if (old.record && !store_.durable() && !job.options.settings.history) {
    oldest = oldest_allowed(next->version, history_in_memory(*next, *old.record), oldest);
  }
  next->oldest_version = oldest_allowed(next->version, history, oldest);
  next->undo_log = old.cached ? old.cached->undo_log : std::make_shared<UndoLog>();
  return next;
}

Result<Plan> Planner::put(const std::string& name, const PutJob& job, Pace pace) {
  if (pace == Pace::brief && is_slow_to_put(job)) return Plan{.needs_longer = true};
  const Result<Existing> old = find_existing(name);
  if (!old) return old.error();
  const Precondition& wanted = job.options.precondition;
  if (auto error =
          old->head ? wanted.check(old->head->id, old->head->version) : wanted.check_absent()) {
    return *error;
  }

  Plan plan;
  if (old->record && !job.options.source.empty() && old->record->source == job.options.source) {
    plan.answers.emplace_back(
        [&job, kept = summary_of(*old->record)] { job.done(PutResult{kept}); });
    return plan;
  }

  const auto cells =
      within_memory<FirstCells>(options_, Purpose::grid, [&]() -> Result<FirstCells> {
        if (!job.base) return FirstCells{job.grid};
        return forked_cells(job.base->indexed->grid_ptr(), job.fork, options_);
      });
  if (!cells) return cells.error();
  plan.next = first_version(name, job, cells->grid, *old);
  plan.undo_entry =
      UndoLog::make_entry(old->cached.get(), *plan.next, {change_made_now(job.options.request_id)});
  if (job.options.settings.persist) {
    Result<store::Change> change = change_for(plan, job, *old);
    if (!change) return change.error();
    plan.change = std::move(*change);
  } else if (old->record) {
    plan.change = {name, store::Erase{*old->head}};
  }

  plan.answers.emplace_back(
      [this, &job, grid = plan.next, created = !old->head, warnings = cells->warnings] {
        auto answer = [this, done = job.done, grid, created, warnings] {
          done(PutResult{cache_.summarise(*grid), created, warnings});
        };
        if (!job.options.wait_for_index) return answer();
        indexer_.request(*grid->indexed);
        indexer_.when_not_building(*grid->indexed, std::move(answer));
      });
  return plan;
}

Result<store::Change> Planner::change_for(const Plan& plan, const PutJob& job,
                                          const Existing& old) {
  const GridVersion& next = *plan.next;
  Result<std::optional<store::Layer>> layer =
      archive_.layer_for(next.original_layer, next.grid(), job.base.get());
  if (!layer) return layer.error();
  store::Put put{old.record ? old.head : std::nullopt, record_of(next), std::move(*layer),
                 lease_for(next.settings.ttl) + lease_margin(store_), changes_to_store(plan)};
  // A fork onto itself must not apply if another replica has changed the grid since it was read.
  if (put.expected && job.forks_the_latest_of(next.name)) put.expected = head_of(*job.base);
  put.record.source = job.options.source;
  return store::Change{next.name, std::move(put)};
}

// Even with no history, that is how the followers on other replicas hear of them.
std::string Planner::changes_to_store(const Plan& plan) const {
  const bool wanted = store_.shared() || plan.next->settings.history.value_or(options_.history) > 0;
  return wanted ? pack_changes(*plan.next, plan.undo_entry->changes) : "";
}

Result<Plan> Planner::remove(const std::string& name, const RemoveJob& job) {
  const Result<Existing> old = find_existing(name);
  if (!old) return old.error();
  if (!old->head) return grid_not_found(name);
  if (auto error = job.precondition.check(old->head->id, old->head->version)) return *error;
  if (job.expiry) {
    // The store's lease lags behind the uses that this server has seen.
    if (cache_.must_outlive_its_lease(name) || (old->record && !old->record->overdue)) {
      return Error{Code::version_mismatch, "the grid has been used since"};
    }
  }

  Plan plan;
  if (old->record) plan.change = {name, store::Erase{*old->head, job.expiry}};
  plan.gone = job.expiry ? GridChange::Kind::expired : GridChange::Kind::deleted;
  plan.answers.emplace_back([&job] { job.done(std::monostate()); });
  return plan;
}

Result<Plan> Planner::edit(const GridVersionPtr& current, std::span<const EditJob> jobs,
                           Pace pace) {
  return within_memory<Plan>(options_, Purpose::grid,
                             [&] { return plan_edits(current, jobs, pace); });
}

Plan Planner::plan_edits(const GridVersionPtr& current, std::span<const EditJob> jobs, Pace pace) {
  Plan plan;
  GridVersionPtr latest = current;
  std::vector<store::VersionChange> changes;
  for (const EditJob& job : jobs) {
    std::optional<Result<Edited>> tried = try_edit(*latest, job.request, pace);
    if (!tried) return {.needs_longer = true};
    Result<Edited>& edited = *tried;
    if (!edited) {
      plan.answers.emplace_back([&job, error = edited.error()] { job.done(error); });
      continue;
    }
    const EditRequest& request = job.request;
    changes.push_back(change_made_now(
        request.request_id, wire::patch_body(latest->grid(), request.edits, *edited, request.ttl)));
    latest = version_after(*latest, request, *edited);
    changes.back().patch = std::move(edited->patch);
    plan.answers.emplace_back(
        [this, &job, latest, changed = edited->changed, warnings = std::move(edited->warnings)] {
          job.done(EditResult{cache_.summarise(*latest), changed, warnings});
        });
  }
  if (latest == current) return plan;
  Patch all;
  for (store::VersionChange& change : changes) {
    extend(all, &change == &changes.back() ? std::exchange(change.patch, {}) : change.patch);
  }
  plan.next = latest;
  plan.undo_entry = UndoLog::make_entry(current.get(), *latest, std::move(changes));
  if (current->settings.persist) plan.change = {current->name, append_for(*current, plan, all)};
  return plan;
}

GridVersionPtr Planner::version_after(const GridVersion& latest, const EditRequest& request,
                                      const Edited& edited) const {
  auto next = std::make_shared<GridVersion>(latest);
  ++next->version;
  next->settings.ttl = request.ttl.value_or(latest.settings.ttl);
  next->oldest_version = oldest_allowed(
      next->version, latest.settings.history.value_or(options_.history), latest.oldest_version);
  // An edit that changes nothing keeps the index.
  if (!edited.patch.empty()) next->indexed = latest.edited_to(edited.grid);
  return next;
}

store::Append Planner::append_for(const GridVersion& current, const Plan& plan,
                                  const Patch& patch) const {
  store::Append append = append_of(current, *plan.next, patch);
  append.entry.changes = changes_to_store(plan);
  if (const auto ttl = plan.next->settings.ttl; ttl != current.settings.ttl) {
    append.lifetime = {ttl, lease_for(ttl) + lease_margin(store_)};
  }
  return append;
}

std::optional<Result<EditResult>> Planner::dry_run(const GridVersion& current,
                                                   const EditRequest& request, Pace pace) {
  const std::optional<Result<Edited>> edited = try_edit(current, request, pace);
  if (!edited) return std::nullopt;
  if (!*edited) return edited->error();
  return EditResult{cache_.summarise(current), (*edited)->changed, (*edited)->warnings};
}

std::optional<Result<Edited>> Planner::try_edit(const GridVersion& current,
                                                const EditRequest& request, Pace pace) {
  if (auto error = request.precondition.check(current.id, current.version)) return *error;
  const QueryContext budget = budget_at(pace, request.deadline);
  const EditSize size = size_of(current.grid(), request.edits);
  const bool fits = budget.allows(work_to_edit(current.grid(), request.edits, size));
  if (fits && (pace == Pace::brief || !request.deadline.passed())) {
    Result<Edited> edited = make_edit(current, request, size, budget);
    if (edited || edited.error().code != Code::timeout || pace == Pace::longest) return edited;
  }
  if (!request.deadline.passed()) return std::nullopt;
  return Error{Code::timeout, "the edit ran out of time (--max-search), so nothing was changed"};
}

Result<Edited> Planner::make_edit(const GridVersion& current, const EditRequest& request,
                                  const EditSize& size, const QueryContext& budget) {
  const Grid& grid = current.grid();
  if (!request.dry_run) {
    if (auto error = room_for(options_, bytes_to_edit(grid, request.edits, size))) return *error;
  }
  auto edited = within_memory<Edited>(
      options_, request.dry_run ? Purpose::query : Purpose::grid,
      [&] { return apply_edits(grid, *current.original, request.edits, budget.deadline); });
  if (!edited || !request.guard) return edited;
  return within_memory<Edited>(options_, Purpose::query, [&]() -> Result<Edited> {
    if (auto error = request.guard(edited->grid, budget)) return *error;
    return std::move(edited);
  });
}

}  // namespace gridpath::service
