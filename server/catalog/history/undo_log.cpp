#include "server/catalog/history/undo_log.hpp"

#include <algorithm>

#include "server/catalog/patches.hpp"

namespace gridpath::service {
namespace {

constexpr std::uint64_t kRecentVersions = 64;

// A grid that is not stored has no other history.
std::size_t most_log_bytes(const GridVersion& grid) {
  return std::size_t{grid.settings.persist ? 1U : 64U} << 20;
}

// The first version whose change is to stay.
std::uint64_t oldest_in_log(const GridVersion& grid) {
  const std::uint64_t recent = grid.version + 1 - std::min(grid.version, kRecentVersions);
  return grid.settings.persist ? recent : std::min(recent, grid.oldest_version);
}

// No patch takes a terrain out of a legend or changes a grid's size, so there the snapshot stays.
void add_way_back(UndoLog::Entry& entry, const GridVersion& before, const GridVersion& after) {
  const Grid& was = before.grid();
  std::optional<Patch> undo;
  if (before.original_version == after.original_version) undo = patch_between(after.grid(), was);
  const bool by_patch = undo && was.legend().size() == after.grid().legend().size();
  const std::size_t bytes = by_patch ? memory_bytes_of(*undo)
                            : undo   ? bytes_to_patch(was, *undo)
                                     : was.memory_bytes();
  if (bytes > most_log_bytes(after)) return;
  entry.bytes += bytes;
  if (by_patch) {
    entry.undo = std::move(undo);
    entry.charge.set(entry.bytes);
  } else {
    entry.before = before.indexed->grid_ptr();
  }
}

}  // namespace

void ChangePage::add(std::uint64_t from_version,
                     const std::shared_ptr<const std::vector<store::VersionChange>>& run) {
  if (from_version > last_version()) return;
  for (std::size_t i = last_version() - from_version; i < run->size() && !is_full(); ++i) {
    bytes += changes.emplace_back(run, &(*run)[i])->body.size();
  }
}

UndoLog::EntryPtr UndoLog::make_entry(const GridVersion* before, const GridVersion& after,
                                      std::vector<store::VersionChange> changes) {
  constexpr std::size_t kNodeBytes = 96;
  auto entry = std::make_shared<Entry>(Entry{std::move(changes)});
  entry->bytes = sizeof(Entry) + kNodeBytes;
  for (const store::VersionChange& change : entry->changes) {
    entry->bytes += sizeof change + change.request_id.size() + change.body.size() +
                    memory_bytes_of(change.patch);
  }
  entry->charge.set(entry->bytes);
  if (before != nullptr && after.oldest_version < after.version) {
    add_way_back(*entry, *before, after);
  }
  return entry;
}

// The newest entry always stays, for the followers that have yet to hear of it.
void UndoLog::add(const GridVersion& after, EntryPtr entry) {
  Entries dropped;  // Freed outside the lock.
  const std::uint64_t from = after.version - entry->changes.size();
  const std::lock_guard lock(mutex_);
  if (entries_.empty() || entries_.rbegin()->first != from) {
    dropped.swap(entries_);
    bytes_ = 0;
    reach_ = from;
  }
  if (!entry->leads_back()) reach_ = after.version;
  bytes_ += entry->bytes;
  entries_.emplace_hint(entries_.end(), after.version, std::move(entry));
  while (entries_.size() > 1 &&
         (bytes_ > most_log_bytes(after) || entries_.begin()->first < oldest_in_log(after))) {
    bytes_ -= entries_.begin()->second->bytes;
    reach_ = std::max(reach_, entries_.begin()->first);
    dropped.insert(entries_.extract(entries_.begin()));
  }
}

void UndoLog::clear() {
  Entries dropped;
  const std::lock_guard lock(mutex_);
  dropped.swap(entries_);
  reach_ = kNowhere;
}

std::uint64_t UndoLog::reach() const {
  const std::lock_guard lock(mutex_);
  return reach_;
}

// Back to the start of the entry that holds the version, and then forwards within it.
std::optional<UndoLog::Recipe> UndoLog::recipe_for(std::uint64_t version,
                                                   const GridVersion& current) const {
  std::unique_lock lock(mutex_);
  if (version < reach_ || !entries_.contains(current.version)) return std::nullopt;
  const std::vector<Entries::value_type> way(entries_.upper_bound(version),
                                             entries_.upper_bound(current.version));
  lock.unlock();

  Recipe recipe{current.indexed->grid_ptr()};
  for (auto at = way.rbegin(); at != way.rend(); ++at) {
    const Entry& entry = *at->second;
    if (entry.undo) {
      extend(recipe.patch, *entry.undo);
    } else {
      recipe = {entry.before};
    }
  }
  for (std::size_t i = 0; !way.empty() && from_version(way.front()) + i < version; ++i) {
    extend(recipe.patch, way.front().second->changes[i].patch);
  }
  return recipe;
}

void UndoLog::fill(ChangePage& page) const {
  const std::lock_guard lock(mutex_);
  for (auto at = entries_.upper_bound(page.last_version());
       at != entries_.end() && !page.is_full() && from_version(*at) <= page.last_version(); ++at) {
    page.add(from_version(*at), {at->second, &at->second->changes});
  }
}

}  // namespace gridpath::service
