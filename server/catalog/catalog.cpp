// Wires the catalog's parts together, and checks what can be checked before any of them is asked.
#include "server/catalog/catalog.hpp"

#include <algorithm>
#include <map>

#include "server/catalog/history/history.hpp"
#include "server/catalog/maintenance.hpp"

namespace gridpath::service {
namespace {

constexpr std::chrono::milliseconds kTimerPeriod{100};
constexpr std::chrono::milliseconds kMaintenancePeriod{200};

Error catalog_busy() { return {Code::overloaded, "too much is waiting; try again shortly"}; }

std::optional<Error> check_put(const std::string& name, const GridSettings& settings,
                               const store::Store& store) {
  constexpr std::chrono::years kLongestTtl{100};
  if (std::optional<Error> error = check_grid_name(name)) return error;
  if (settings.ttl.count() < 0 || settings.ttl > kLongestTtl) {
    return Error{Code::bad_request, "ttl_s must be above 0, and at most 100 years", "/ttl_s"};
  }
  if (!settings.persist && store.shared()) {
    return Error{Code::unsupported,
                 "persist=false cannot be used with PostgreSQL, since only one replica would have "
                 "the grid; use ttl_s for a grid that is not wanted for long",
                 "/persist"};
  }
  return std::nullopt;
}

bool is_transient(const GridVersion& grid) { return !grid.settings.persist; }

// The stored grids and those that are only in memory, merged. Blocks.
Result<GridPage> page_of(const ListQuery& query, store::Store& store, const GridCache& cache) {
  const Result<store::Listing> stored = store.list(query.prefix, query.after, query.limit);
  if (!stored) return stored.error();

  std::map<std::string, std::variant<const store::Record*, GridVersionPtr>> found;
  for (const store::Record& record : stored->records) {
    const GridVersionPtr cached = cache.peek(record.name);
    found[record.name] = &record;
    if (cached && head_of(*cached) == record.head) found[record.name] = cached;
  }
  for (const GridCache::Usage& use : cache.select(is_transient)) {
    const std::string& name = use.grid->name;
    if (name.starts_with(query.prefix) && name > query.after) found[name] = use.grid;
  }

  GridPage page;
  for (const auto& [name, source] : found) {
    if (page.grids.size() == query.limit) break;
    if (stored->more && name > stored->records.back().name) break;
    const GridVersionPtr* cached = std::get_if<GridVersionPtr>(&source);
    page.grids.push_back(cached != nullptr ? cache.summarise(**cached)
                                           : summary_of(*std::get<0>(source)));
    page.grids.back().grid = nullptr;
  }
  if (stored->more || page.grids.size() < found.size()) page.next = page.grids.back().name;
  return page;
}

// Tries it at one pace after another.
void offer_dry_run(Workers& workers, Planner& planner, const GridVersionPtr& grid,
                   const std::shared_ptr<const EditJob>& job, Pace pace) {
  const auto run = [&workers, &planner, grid, job, pace] {
    const auto result = or_internal<std::optional<Result<EditResult>>>(
        [&] { return planner.dry_run(*grid, job->request, pace); });
    if (!result) return job->done(result.error());
    if (*result) return job->done(**result);
    offer_dry_run(workers, planner, grid, job, next_after(pace));
  };
  if (!workers.for_dry_runs_at(pace).offer(run)) job->done(catalog_busy());
}

}  // namespace

struct Catalog::Parts {
  Parts(std::shared_ptr<store::Store> given_store, CatalogOptions given_options)
      : store(std::move(given_store)), options(std::move(given_options)) {}

  const std::shared_ptr<store::Store> store;
  const CatalogOptions options;
  const std::shared_ptr<Notifier> notifier = std::make_shared<Notifier>();
  Indexer indexer{options};
  GridCache cache{indexer, *notifier};
  Archive archive{*store, options};
  History history{archive, options};
  Planner planner{*store, archive, cache, indexer, options};
  Committer committer{*store};
  Workers workers{options.long_workers};
  Sequencer sequencer{*store, archive, history, cache, planner, committer, workers, options};
  Maintenance maintenance{*store, cache, sequencer, committer, history};
  std::optional<Ticker> timers;  // Apart from maintenance, which may wait for a database.
  std::optional<Ticker> maintenance_ticks;
  std::once_flag stopped;
};

Result<std::unique_ptr<Catalog>> Catalog::open(std::string_view store, CatalogOptions options) {
  Result<std::shared_ptr<store::Store>> opened = store::open_store(store);
  if (!opened) return opened.error();
  return std::make_unique<Catalog>(std::move(*opened), std::move(options));
}

Catalog::Catalog(std::shared_ptr<store::Store> store, CatalogOptions options)
    : parts_(std::make_unique<Parts>(std::move(store), std::move(options))) {
  Parts& parts = *parts_;
  parts.store->follow(
      {[&parts](const store::NamedHead& reported) { parts.sequencer.follow(reported); },
       [&parts] { parts.maintenance.poll_soon(); }});
  // What ran out while the server was stopped goes before a request can renew it.
  parts.maintenance.tick();
  parts.sequencer.wait_until_idle();
  parts.maintenance_ticks.emplace(kMaintenancePeriod, [&parts] { parts.maintenance.tick(); });
  parts.timers.emplace(kTimerPeriod, [&parts] {
    parts.notifier->time_out();
    parts.indexer.request_worthwhile();
    parts.history.forget_unused_for(History::kIdle);
  });
}

Catalog::~Catalog() { stop(); }

GridVersionPtr Catalog::pin(std::string_view name) const { return parts_->cache.pin(name); }

GridSummary Catalog::summarise(const GridVersion& grid) const {
  return parts_->cache.summarise(grid);
}

void Catalog::acquire(const std::string& name, const Wanted& wanted, Done<GridVersionPtr> done) {
  const heap::Unrefused whole;
  if (std::optional<Error> error = check_grid_name(name)) return done(std::move(*error));
  const GridVersionPtr cached = pin(name);
  const std::uint64_t needed = wanted.at_version.value_or(wanted.min_version);
  const bool ask_store =
      cached && parts_->store->shared() && (wanted.latest || cached->version < needed);
  if (cached && !ask_store) return deliver(cached, wanted, std::move(done));
  parts_->sequencer.read(
      name, [this, wanted, done = std::move(done)](const Result<GridVersionPtr>& grid) {
        if (!grid) return done(grid);
        deliver(*grid, wanted, done);
      });
}

void Catalog::deliver(const GridVersionPtr& grid, const Wanted& wanted, Done<GridVersionPtr> done) {
  Parts& parts = *parts_;
  if (wanted.at_version) {
    return parts.history.recall(grid, *wanted.at_version, wanted.deadline, std::move(done));
  }
  if (grid->version < wanted.min_version) {
    parts.notifier->await(
        grid, wanted.min_version, parts.options.min_version_wait,
        [this, wanted, done = std::move(done)](const Result<GridVersionPtr>& later) {
          if (!later) return done(later);
          deliver(*later, wanted, done);
        });
    // The version may have come before there was anyone to wake.
    if (const GridVersionPtr now = parts.cache.peek(grid->name))
      parts.notifier->wake(grid->name, now);
    return;
  }
  if (!wanted.index) return done(grid);
  parts.indexer.request(*grid->indexed);
  parts.indexer.when_not_building(*grid->indexed, [this, grid, done = std::move(done)] {
    // A replacement's build is waited for too, but an edit must not start one.
    const GridVersionPtr now = pin(grid->name);
    if (!now || now == grid) return done(grid);
    parts_->indexer.when_not_building(*now->indexed, [now, done] { done(now); });
  });
}

void Catalog::put(const std::string& name, GridPtr grid, PutOptions options, Done<PutResult> done) {
  const heap::Unrefused whole;
  if (auto error = check_put(name, options.settings, *parts_->store)) return done(*error);
  parts_->sequencer.write(
      name,
      PutJob{.grid = std::move(grid), .options = std::move(options), .done = std::move(done)});
}

void Catalog::fork(const std::string& name, ForkSource source, PutOptions options,
                   Done<PutResult> done) {
  const heap::Unrefused whole;
  if (auto error = check_put(name, options.settings, *parts_->store)) return done(*error);
  const std::string from = source.from;
  const Wanted wanted{.latest = true, .at_version = source.at_version};
  PutJob job{.fork = std::move(source), .options = std::move(options), .done = std::move(done)};
  acquire(from, wanted, [this, name, job = std::move(job)](Result<GridVersionPtr> base) mutable {
    if (!base) {
      const Error& why = base.error();
      return job.done(Error{why.code, why.detail, why.field.empty() ? "/from" : why.field});
    }
    job.base = std::move(*base);
    parts_->sequencer.write(name, std::move(job));
  });
}

void Catalog::edit(const std::string& name, EditRequest request, Done<EditResult> done) {
  const heap::Unrefused whole;
  if (std::optional<Error> error = check_grid_name(name)) return done(std::move(*error));
  EditJob job{std::move(request), std::move(done)};
  if (!job.request.dry_run) return parts_->sequencer.write(name, std::move(job));

  const auto preview = std::make_shared<const EditJob>(std::move(job));
  acquire(name, {.latest = true}, [&parts = *parts_, preview](const Result<GridVersionPtr>& grid) {
    if (!grid) return preview->done(grid.error());
    offer_dry_run(parts.workers, parts.planner, *grid, preview, Pace::brief);
  });
}

void Catalog::remove(const std::string& name, Precondition precondition,
                     Done<std::monostate> done) {
  const heap::Unrefused whole;
  if (std::optional<Error> error = check_grid_name(name)) return done(std::move(*error));
  parts_->sequencer.write(
      name, RemoveJob{.precondition = std::move(precondition), .done = std::move(done)});
}

void Catalog::list(ListQuery query, const Done<GridPage>& done) {
  const heap::Unrefused whole;
  if (!query.after.empty() && check_grid_name(query.after)) {
    return done(
        Error{Code::bad_request, "after must be a grid's name, such as a page's next", "/after"});
  }
  if (query.limit == 0) return done(Error{Code::bad_request, "limit must be at least 1", "/limit"});
  if (!query.prefix.empty() && check_grid_name(query.prefix)) return done(GridPage{});
  const auto run = [&parts = *parts_, query = std::move(query), done] {
    done(or_internal<GridPage>([&] { return page_of(query, *parts.store, parts.cache); }));
  };
  if (!parts_->workers.at(Pace::brief).offer(run)) done(catalog_busy());
}

void Catalog::changes(const GridVersionPtr& grid, ChangePage page, const Done<ChangePage>& done) {
  const heap::Unrefused whole;
  parts_->history.changes(grid, std::move(page), done);
}

void Catalog::after_a_pause(std::function<void()> then) {
  const heap::Unrefused whole;
  parts_->notifier->at_next_tick(std::move(then));
}

bool Catalog::stored_from(const std::string& name, std::string_view source) {
  if (source.empty() || check_grid_name(name)) return false;
  const Result<std::optional<store::Record>> record = parts_->store->find(name);
  return record && *record && (*record)->source == source;
}

// FNV-1a and the length. It is stored, so it must never change.
std::string Catalog::source_digest(std::string_view bytes) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<std::uint8_t>(byte)) * 0x100000001b3;
  return std::to_string(hash) + "/" + std::to_string(bytes.size());
}

Subscription Catalog::subscribe(const std::string& name,
                                std::function<void(const GridChange&)> listener) {
  const heap::Unrefused whole;
  return parts_->notifier->subscribe(name, std::move(listener));
}

std::size_t Catalog::shed(std::size_t bytes, std::chrono::milliseconds idle) {
  return parts_->maintenance.shed(bytes, idle);
}

CatalogCounts Catalog::counts() const {
  CatalogCounts counts;
  counts.cached_grids = parts_->cache.size();
  counts.store_available = parts_->store->available();
  counts.evictions = parts_->maintenance.evictions();
  counts.commits = parts_->committer.commits();
  parts_->indexer.add_counts(counts);
  parts_->sequencer.add_counts(counts);
  parts_->history.add_counts(counts);
  return counts;
}

void Catalog::begin_shutdown() {
  parts_->indexer.close();
  parts_->notifier->close();
}

void Catalog::stop() {
  std::call_once(parts_->stopped, [this, &parts = *parts_] {
    begin_shutdown();
    parts.timers.reset();
    parts.maintenance_ticks.reset();
    parts.store->follow({});
    parts.sequencer.close();
    parts.sequencer.wait_until_idle();
    parts.workers.stop();
    parts.history.stop();
    parts.maintenance.renew_leases();
    parts.committer.stop();
    parts.indexer.stop();
  });
}

}  // namespace gridpath::service
