#include "server/catalog/history/history.hpp"

#include <algorithm>
#include <limits>

#include "server/catalog/patches.hpp"

namespace gridpath::service {
namespace {

constexpr std::size_t kBookkeepingBytes = 2048;

Error history_busy() {
  return {Code::overloaded, "too many requests are waiting for the past; try again shortly"};
}

// Since the last upload, the indexes that the grid has now serve an earlier version as they would a
// later one. Searches of the past earn no build.
IndexedGridPtr with_indexes(const GridVersion& current, std::uint64_t version, GridPtr cells) {
  if (cells == current.indexed->grid_ptr()) return current.indexed;
  if (version < current.original_version) return std::make_shared<IndexedGrid>(std::move(cells));
  return current.indexed->branch(std::move(cells), IndexedGrid::Branch::passing);
}

// One from before the last upload stands as its own original, which is all that a fork of it needs.
GridVersionPtr past_version(const GridVersion& current, std::uint64_t version,
                            IndexedGridPtr indexed) {
  auto past = std::make_shared<GridVersion>(current);
  past->version = version;
  past->indexed = std::move(indexed);
  if (version < current.original_version) {
    past->original = past->indexed->grid_ptr();
    past->original_version = version;
    past->original_layer = layer_key(current.id, version);
    past->forked_from = nullptr;
  }
  return past;
}

}  // namespace

void History::recall(const GridVersionPtr& current, std::uint64_t version, const Deadline& deadline,
                     Done<GridVersionPtr> done) {
  current->undo_log->last_asked.store(Clock::now(), std::memory_order_relaxed);
  if (version == current->version) return done(current);
  if (auto error = check_kept(*current, version, "/at_version")) return done(std::move(*error));
  find(current, {current->id, version}, deadline,
       [current, version, done = std::move(done)](const Result<IndexedGridPtr>& indexed) {
         if (!indexed) return done(indexed.error());
         done(past_version(*current, version, *indexed));
       });
}

void History::find(const GridVersionPtr& current, const Key& key, const Deadline& deadline,
                   Done<IndexedGridPtr> done) {
  std::unique_lock lock(mutex_);
  if (const auto place = places_.find(key); place != places_.end()) {
    cached_.splice(cached_.end(), cached_, place->second);
    cached_.back().last_used = Clock::now();
    const IndexedGridPtr indexed = cached_.back().indexed;
    lock.unlock();
    return done(indexed);
  }
  Awaited& awaited = awaited_[key];
  awaited.due = std::max(awaited.due, deadline.at);
  awaited.waiters.push_back(std::move(done));
  if (awaited.waiters.size() > 1) return;
  lock.unlock();

  const auto work = [this, current, key] {
    settle(key, or_internal<Cached>([&] { return make(*current, key); }));
  };
  TaskQueue& queue = key.second >= current->undo_log->reach() ? undoers_ : store_readers_;
  if (!queue.offer(work)) settle(key, history_busy());
}

Result<History::Cached> History::make(const GridVersion& current, const Key& key) {
  std::unique_lock lock(mutex_);
  if (Clock::now() > awaited_.at(key).due) {
    return Error{Code::timeout,
                 "the request ran out of time while it waited for its version (--max-search)"};
  }
  lock.unlock();
  std::size_t bytes = kBookkeepingBytes;
  const Result<GridPtr> cells = make_cells(current, key.second, bytes);
  if (!cells) return cells.error();
  return Cached{key, with_indexes(current, key.second, *cells), bytes};
}

// Adds a guess at their memory to `bytes`.
Result<GridPtr> History::make_cells(const GridVersion& current, std::uint64_t version,
                                    std::size_t& bytes) {
  if (version == current.original_version) return current.original;
  Result<GridPtr> cells =
      within_memory<GridPtr>(options_, Purpose::query, [&]() -> Result<GridPtr> {
        const std::optional<UndoLog::Recipe> recipe =
            current.undo_log->recipe_for(version, current);
        if (!recipe) return GridPtr();
        ++undone_;
        bytes += bytes_to_patch(*recipe->base, recipe->patch);
        if (recipe->patch.empty()) return recipe->base;
        return recipe->base->patched(recipe->patch);
      });
  if (!cells || *cells) return cells;
  if (!current.settings.persist) {
    return version_gone(version, oldest_kept(current), "/at_version");
  }
  cells = archive_.load_past(current, version);
  if (!cells) return cells;
  ++replayed_;
  bytes += (*cells)->memory_bytes();
  return cells;
}

void History::settle(const Key& key, const Result<Cached>& made) {
  std::list<Cached> dropped;  // Freed outside the lock.
  std::unique_lock lock(mutex_);
  const Awaited awaited = std::move(awaited_.extract(key).mapped());
  if (made) cache(*made, dropped);
  lock.unlock();
  for (const Done<IndexedGridPtr>& done : awaited.waiters) {
    run_guarded([&] { done(made ? Result<IndexedGridPtr>(made->indexed) : made.error()); });
  }
}

void History::record(const GridVersion* outgoing, const GridVersion& next,
                     const UndoLog::EntryPtr& entry) {
  next.undo_log->add(next, entry);
  const Clock::time_point asked = next.undo_log->last_asked.load(std::memory_order_relaxed);
  if (outgoing != nullptr && next.edited() && entry->leads_back() && Clock::now() < asked + kIdle) {
    cache_outgoing(*outgoing, next, *entry);
  }
}

void History::cache_outgoing(const GridVersion& outgoing, const GridVersion& next,
                             const UndoLog::Entry& entry) {
  constexpr std::uint64_t kKeptWhole = 32;
  Cached whole{{outgoing.id, outgoing.version},
               with_indexes(next, outgoing.version, outgoing.indexed->grid_ptr()),
               kBookkeepingBytes +
                   (entry.undo ? bytes_to_patch(outgoing.grid(), *entry.undo) : entry.bytes)};

  std::list<Cached> dropped;
  const std::lock_guard lock(mutex_);
  cache(std::move(whole), dropped);
  // Those that have just grown old, or a busy grid would fill the cache.
  const auto oldest_whole = [&](const GridVersion& at) {
    return Key(at.id, at.version - std::min(at.version, kKeptWhole));
  };
  drop_range(oldest_whole(outgoing), oldest_whole(next), dropped);
}

// These three need the lock.
void History::cache(Cached made, std::list<Cached>& dropped) {
  if (made.bytes > options_.past_memory || places_.contains(made.key)) return;
  cached_bytes_ += made.bytes;
  const auto place = cached_.insert(cached_.end(), std::move(made));
  places_[place->key] = place;
  while (cached_bytes_ > options_.past_memory) drop(cached_.begin(), dropped);
}

void History::drop_range(const Key& first, const Key& end, std::list<Cached>& dropped) {
  for (auto at = places_.lower_bound(first); at != places_.end() && at->first < end;) {
    drop(at++->second, dropped);
  }
}

void History::drop(std::list<Cached>::iterator place, std::list<Cached>& dropped) {
  cached_bytes_ -= place->bytes;
  places_.erase(place->key);
  dropped.splice(dropped.end(), cached_, place);
}

void History::forget_grid(const std::string& id) {
  std::list<Cached> dropped;
  const std::lock_guard lock(mutex_);
  drop_range({id, 0}, {id, std::numeric_limits<std::uint64_t>::max()}, dropped);
}

void History::forget_unused_for(std::chrono::milliseconds idle) {
  std::list<Cached> dropped;
  const std::lock_guard lock(mutex_);
  const Clock::time_point recently = Clock::now() - idle;
  while (!cached_.empty() && cached_.front().last_used <= recently) drop(cached_.begin(), dropped);
}

void History::changes(const GridVersionPtr& current, ChangePage page,
                      const Done<ChangePage>& done) {
  page.most = std::min<std::uint64_t>(page.most, current->version - page.after);
  current->undo_log->fill(page);
  if (page.most == 0 || !page.changes.empty()) return done(std::move(page));

  const auto read = [this, current, page, done] {
    Result<ChangePage> filled = or_internal<ChangePage>(
        [&] { return current->settings.persist ? archive_.load_changes(*current, page) : page; });
    if (filled && filled->changes.empty()) {
      return done(version_gone(page.after, oldest_kept(*current), "/after"));
    }
    done(std::move(filled));
  };
  if (!store_readers_.offer(read)) done(history_busy());
}

void History::stop() {
  undoers_.stop();
  store_readers_.stop();
}

void History::add_counts(CatalogCounts& counts) const {
  counts.versions_undone = undone_;
  counts.versions_replayed = replayed_;
  const std::lock_guard lock(mutex_);
  counts.cached_past_versions = cached_.size();
}

}  // namespace gridpath::service
