#include "server/catalog/grid_cache.hpp"

#include <utility>

#include "core/index/index.hpp"
#include "server/catalog/patches.hpp"

namespace gridpath::service {

GridVersionPtr GridCache::pin(std::string_view name) const {
  const Clock::time_point now = Clock::now();
  const std::shared_lock lock(mutex_);
  const auto found = entries_.find(name);
  if (found == entries_.end()) return nullptr;
  found->second.last_used.store(now, std::memory_order_relaxed);
  return found->second.grid;
}

GridVersionPtr GridCache::peek(std::string_view name) const {
  const std::shared_lock lock(mutex_);
  const auto found = entries_.find(name);
  return found == entries_.end() ? nullptr : found->second.grid;
}

std::vector<GridCache::Usage> GridCache::select(bool (*wanted)(const GridVersion&)) const {
  std::vector<Usage> uses;
  const std::shared_lock lock(mutex_);
  for (const auto& [name, entry] : entries_) {
    if (wanted == nullptr || wanted(*entry.grid)) uses.push_back(entry.use());
  }
  return uses;
}

std::size_t GridCache::size() const {
  const std::shared_lock lock(mutex_);
  return entries_.size();
}

void GridCache::publish(const GridVersionPtr& next, bool build) {
  using Kind = GridChange::Kind;
  indexer_.hold(*next);
  if (build) indexer_.request(*next->indexed);

  std::unique_lock lock(mutex_);
  Entry& entry = entries_[next->name];
  evicted_unrenewed_.erase(next->name);
  const GridVersionPtr old = std::exchange(entry.grid, next);
  const bool same_grid = old && old->id == next->id;
  const bool edited = same_grid && old->original_version == next->original_version;
  if (!edited) entry.log_entries = entry.log_bytes = 0;
  if (!edited || old->settings.ttl != next->settings.ttl) {
    entry.last_used = Clock::now();
    entry.leased_until = {};
  }
  lock.unlock();

  if (old) indexer_.release(*old);
  if (same_grid) {
    notifier_.announce(next->name, {edited ? Kind::edited : Kind::replaced, next});
  } else if (old) {
    notifier_.announce(next->name, {Kind::deleted});
  }
  notifier_.wake(next->name, next);
}

void GridCache::withdraw(const std::string& name, GridChange::Kind why) {
  std::unique_lock lock(mutex_);
  const auto removed = entries_.extract(name);
  evicted_unrenewed_.erase(name);
  lock.unlock();
  if (removed) {
    indexer_.release(*removed.mapped().grid);
    notifier_.announce(name, {why});
  }
  notifier_.wake(name, nullptr);
}

bool GridCache::evict(const GridVersion& grid) {
  std::unique_lock lock(mutex_);
  const auto found = entries_.find(grid.name);
  // Asked under the lock, so whoever subscribes and then pins either counts here or finds nothing.
  if (found == entries_.end() || found->second.grid.get() != &grid ||
      notifier_.has_subscribers(grid.name)) {
    return false;
  }
  if (auto lease = found->second.lease_to_renew())
    evicted_unrenewed_[grid.name] = *std::move(lease);
  const auto removed = entries_.extract(found);
  lock.unlock();
  indexer_.release(grid);
  return true;
}

std::optional<GridCache::Lease> GridCache::Entry::lease_to_renew() const {
  const GridSettings& settings = grid->settings;
  const Clock::time_point used = last_used.load(std::memory_order_relaxed);
  if (!settings.persist || settings.ttl.count() == 0 || used + settings.ttl <= leased_until)
    return {};
  return Lease::of(*grid, used);
}

std::vector<GridCache::Lease> GridCache::leases_to_renew() const {
  std::vector<Lease> leases;
  const std::shared_lock lock(mutex_);
  for (const auto& [name, lease] : evicted_unrenewed_) leases.push_back(lease);
  for (const auto& [name, entry] : entries_) {
    if (auto lease = entry.lease_to_renew()) leases.push_back(*std::move(lease));
  }
  return leases;
}

void GridCache::note_lease(const Lease& lease, Clock::time_point until) {
  const auto is_same = [&](const Lease& other) {
    return other.id == lease.id && other.original_version == lease.original_version &&
           other.ttl == lease.ttl;
  };
  const std::lock_guard lock(mutex_);
  if (const auto found = entries_.find(lease.name); found != entries_.end()) {
    if (is_same(Lease::of(*found->second.grid))) found->second.leased_until = until;
  }
  const auto evicted = evicted_unrenewed_.find(lease.name);
  if (evicted != evicted_unrenewed_.end() && is_same(evicted->second) &&
      evicted->second.last_used + lease.ttl <= until) {
    evicted_unrenewed_.erase(evicted);
  }
}

bool GridCache::must_outlive_its_lease(const std::string& name) const {
  const Clock::time_point now = Clock::now();
  const std::shared_lock lock(mutex_);
  if (const auto found = entries_.find(name); found != entries_.end()) {
    const std::chrono::milliseconds ttl = found->second.grid->settings.ttl;
    return ttl.count() == 0 || found->second.use().last_used + ttl > now;
  }
  const auto evicted = evicted_unrenewed_.find(name);
  return evicted != evicted_unrenewed_.end() &&
         evicted->second.last_used + evicted->second.ttl > now;
}

bool GridCache::note_log(const std::string& name, std::size_t entries, std::size_t bytes,
                         std::size_t most_entries) {
  constexpr std::size_t kMostBytes = std::size_t{1} << 20;
  const std::lock_guard lock(mutex_);
  const auto found = entries_.find(name);
  if (found == entries_.end()) return false;
  Entry& entry = found->second;
  entry.log_entries += entries;
  entry.log_bytes += bytes;
  if (entry.log_entries < most_entries && entry.log_bytes < kMostBytes) return false;
  entry.log_entries = entry.log_bytes = 0;
  return true;
}

GridSummary GridCache::summarise(const GridVersion& grid) const {
  const Grid& cells = grid.grid();
  const std::string_view state = indexer_.state(*grid.indexed);
  const bool has_passages = cells.links() != nullptr || cells.barriers() != nullptr;
  return {.name = grid.name,
          .id = grid.id,
          .version = grid.version,
          .width = cells.width(),
          .height = cells.lattice().floor_height(),
          .diagonal = cells.diagonal(),
          .legend = std::shared_ptr<const Legend>(grid.indexed->grid_ptr(), &cells.legend()),
          .open_cells = cells.open_cells(),
          .index = state,
          .memory_bytes = cells.memory_bytes() + grid.indexed->own_indexes().memory_bytes(),
          .settings = grid.settings,
          .geometry = cells.geometry(),
          .link_count = link_count_of(cells),
          .barrier_count = barrier_count_of(cells),
          .grid = has_passages ? grid.indexed->grid_ptr() : nullptr,
          .oldest_version = oldest_kept(grid),
          .forked_from = grid.forked_from};
}

}  // namespace gridpath::service
