#include "server/catalog/maintenance.hpp"

#include <algorithm>

#include "server/runtime/log.hpp"

namespace gridpath::service {
namespace {

constexpr std::chrono::seconds kPollEvery{2};
constexpr std::size_t kExpiriesPerTick = 1024;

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
  expire();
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

// A lease stays due until the store has taken it, so one that fails is tried at the next tick.
void Maintenance::renew_leases() {
  const std::vector<GridCache::Lease> due = cache_.leases_to_renew();
  const auto end_of = [](const GridCache::Lease& lease) {
    return lease.last_used + lease_for(lease.ttl);
  };
  std::vector<store::Change> renewals;
  for (const GridCache::Lease& lease : due) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(end_of(lease) - Clock::now());
    renewals.push_back(
        {lease.name, store::Renew{lease.id, left + lease_margin(store_), lease.ttl}});
  }
  if (renewals.empty() || !committer_.commit(renewals)) return;
  for (const GridCache::Lease& lease : due) cache_.note_lease(lease, end_of(lease));
}

std::vector<std::string> Maintenance::overdue_names() {
  if (store_.shared()) return overdue_for_every_replica();
  std::vector<std::string> names;
  if (auto overdue = store_.overdue(kExpiriesPerTick)) {
    for (store::NamedHead& grid : *overdue) names.push_back(std::move(grid.name));
  }
  return names;
}

// A lease also runs out when the database stalls or refuses writes while another replica is using
// the grid. So a grid must stay overdue for a while in which renewing it is shown to be possible,
// and either trouble counts as an outage.
std::vector<std::string> Maintenance::overdue_for_every_replica() {
  constexpr std::chrono::seconds kStall{2};
  constexpr std::chrono::seconds kTimeToRenew{1};
  constexpr std::chrono::years kNoLonger{-1};
  const auto seen_before = std::exchange(overdue_since_, {});
  const Clock::time_point began = Clock::now();
  const Result<std::vector<store::NamedHead>> overdue = store_.overdue(kExpiriesPerTick);
  std::vector<store::Change> trials;
  for (std::size_t i = 0; overdue && i < overdue->size(); ++i) {
    trials.push_back({(*overdue)[i].name, store::Renew{(*overdue)[i].head.id, kNoLonger}});
  }
  const bool works = overdue && (trials.empty() || committer_.commit(trials));

  const Clock::time_point now = Clock::now();
  const auto allowed = kStall + std::chrono::milliseconds(5) * std::ssize(trials);
  if (now - std::exchange(last_looked_, now) > allowed || !works) {
    expire_from_ = now + kGraceAfterOutage;
  }
  std::vector<std::string> names;
  for (const store::Change& trial : trials) {
    const auto seen = seen_before.find(trial.name);
    const Clock::time_point since = seen == seen_before.end() ? now : seen->second;
    overdue_since_[trial.name] = since;
    if (began - since >= kTimeToRenew && now >= expire_from_) names.push_back(trial.name);
  }
  return names;
}

void Maintenance::expire() {
  std::vector<std::string> names = overdue_names();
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

std::size_t Maintenance::shed(std::size_t bytes, std::chrono::milliseconds idle) {
  if (bytes == 0) return 0;
  const std::size_t before = sheddable_bytes();
  const auto freed = [&] { return before - std::min(before, sheddable_bytes()); };
  history_.forget_unused_for({});
  std::vector<GridCache::Usage> uses = cache_.select();
  std::sort(uses.begin(), uses.end(),
            [](const auto& a, const auto& b) { return a.last_used < b.last_used; });

  // An index that forks share is as recent as the most recent of them.
  std::unordered_map<const IndexedGrid*, const GridVersion*> last_user;
  for (const GridCache::Usage& use : uses) last_user[use.grid->indexed.get()] = use.grid.get();
  const Clock::time_point recently = Clock::now() - idle;
  std::erase_if(uses, [&](const GridCache::Usage& use) { return use.last_used > recently; });
  for (const GridCache::Usage& use : uses) {
    if (freed() >= bytes) return freed();
    const IndexedGrid& indexed = *use.grid->indexed;
    if (last_user[&indexed] == use.grid.get()) indexed.drop_indexes();
  }

  // Moving a grid from one part of memory to another would only hide that memory has run out.
  for (GridCache::Usage& use : uses) {
    if (freed() >= bytes || !store_.durable()) break;
    if (!use.grid->settings.persist || !cache_.evict(*use.grid)) continue;
    use.grid = nullptr;
    ++evictions_;
  }

  // Last, since a grid that is not stored has no other history.
  for (const GridCache::Usage& use : uses) {
    if (use.grid && freed() < bytes) use.grid->undo_log->clear();
  }
  return freed();
}

}  // namespace gridpath::service
