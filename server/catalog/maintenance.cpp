#include "server/catalog/maintenance.hpp"

#include <algorithm>

#include "server/runtime/log.hpp"

namespace gridpath::service {
namespace {

constexpr std::chrono::seconds kPollEvery{2};
constexpr std::size_t kExpiriesPerTick = 256;

// After an outage every replica gets this long to renew the leases of what it went on serving.
constexpr std::chrono::seconds kGraceAfterOutage{5};

bool has_ttl(const GridVersion& grid) { return grid.settings.ttl.count() > 0; }

std::size_t sheddable_bytes() {
  return live_bytes(MemoryUse::grids) + live_bytes(MemoryUse::indexes);
}

}  // namespace

void Maintenance::tick() {
  note_availability();
  if (!available_) return;
  if (store_.shared() && (poll_now_.exchange(false) || Clock::now() >= next_poll_)) poll();
  renew_leases();
  if (Clock::now() >= expire_from_) expire();
}

void Maintenance::note_availability() {
  const bool available = store_.available();
  if (available == available_) return;
  available_ = available;
  if (available) {
    expire_from_ = Clock::now() + kGraceAfterOutage;
    log::info("the database is back");
  } else {
    log::error("the database cannot be reached; cached grids still answer, and writes get 503");
  }
}

void Maintenance::renew_leases() {
  for (const GridCache::Usage& use : cache_.select(has_ttl)) renew_if_due(use);
}

void Maintenance::renew_if_due(const GridCache::Usage& use) {
  const GridSettings& settings = use.grid->settings;
  if (!settings.persist || !has_ttl(*use.grid) ||
      use.last_used + settings.ttl <= use.leased_until) {
    return;
  }
  const Clock::time_point until = use.last_used + lease_for(settings.ttl);
  const auto lease = std::chrono::ceil<std::chrono::milliseconds>(until - Clock::now());
  // Noted at once, so that a slow store is not asked again at every tick.
  cache_.note_lease(*use.grid, until);
  committer_.submit({use.grid->name, store::Renew{use.grid->id, lease + lease_margin(store_)}},
                    [this, name = use.grid->name](const Result<bool>& applied) {
                      const GridVersionPtr grid = applied ? nullptr : cache_.peek(name);
                      if (grid) cache_.note_lease(*grid, {});
                    });
}

void Maintenance::expire() {
  Result<std::vector<std::string>> overdue = store_.overdue(kExpiriesPerTick);
  std::vector<std::string> names = overdue ? std::move(*overdue) : std::vector<std::string>();
  for (const GridCache::Usage& use : cache_.select(has_ttl)) {
    const GridSettings& settings = use.grid->settings;
    if (!settings.persist && use.last_used + lease_for(settings.ttl) < Clock::now()) {
      names.push_back(use.grid->name);
    }
  }
  for (const std::string& name : names) {
    sequencer_.write(name, RemoveJob{.expiry = true, .done = [](const Result<std::monostate>&) {}});
  }
}

void Maintenance::poll() {
  next_poll_ = Clock::now() + kPollEvery;
  std::vector<std::string> names;
  std::unordered_map<std::string, store::Head> unconfirmed;
  for (const GridCache::Usage& use : cache_.select()) {
    names.push_back(use.grid->name);
    unconfirmed[use.grid->name] = head_of(*use.grid);
  }
  if (names.empty()) return;
  const Result<std::vector<store::NamedHead>> heads = store_.heads(names);
  if (!heads) return;
  for (const store::NamedHead& stored : *heads) {
    if (unconfirmed[stored.name] == stored.head) unconfirmed.erase(stored.name);
  }
  for (const auto& entry : unconfirmed) sequencer_.follow({entry.first});
}

std::size_t Maintenance::shed(std::size_t bytes) {
  const std::size_t before = sheddable_bytes();
  const auto freed = [&] { return before - std::min(before, sheddable_bytes()); };
  std::vector<GridCache::Usage> uses = cache_.select();
  std::sort(uses.begin(), uses.end(),
            [](const auto& a, const auto& b) { return a.last_used < b.last_used; });

  // An index that forks share is as recent as the most recent of them.
  std::unordered_map<const IndexedGrid*, const GridVersion*> last_user;
  for (const GridCache::Usage& use : uses) last_user[use.grid->indexed.get()] = use.grid.get();
  for (const GridCache::Usage& use : uses) {
    if (freed() >= bytes) return freed();
    const IndexedGrid& indexed = *use.grid->indexed;
    if (last_user[&indexed] == use.grid.get()) indexed.drop_indexes();
  }

  // Moving a grid from one part of memory to another would only hide that memory has run out.
  if (!store_.durable()) return freed();
  for (GridCache::Usage& use : uses) {
    if (freed() >= bytes) break;
    const GridVersionPtr grid = std::move(use.grid);
    if (!grid->settings.persist) continue;
    if (const std::optional<GridCache::Usage> last = cache_.evict(*grid)) {
      ++evictions_;
      renew_if_due(*last);
    }
  }
  return freed();
}

}  // namespace gridpath::service
