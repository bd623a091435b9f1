#include "core/query/lineage.hpp"

#include <algorithm>
#include <utility>

#include "core/grid/difference.hpp"
#include "core/query/indexed_grid.hpp"

namespace gridpath {
namespace {

constexpr auto kRelaxed = std::memory_order_relaxed;
constexpr double kFirstCreditNs = 100'000;
constexpr double kMostCreditNs = 1'000'000;
constexpr double kMostDebtNs = 500'000;  // A thread that loses its core seems to take far longer.

std::uint64_t next_lineage_id() {
  static std::atomic<std::uint64_t> last = 0;
  return last.fetch_add(1, kRelaxed) + 1;
}

std::uint64_t serial_of(const Indexes& indexes) {
  return indexes.empty()
             ? 0
             : (indexes.index ? indexes.index->grid() : indexes.overlay->grid())->serial();
}

}  // namespace

Lineage::Lineage() : id_(next_lineage_id()), family_(id_), credit_ns_(kFirstCreditNs) {}

Lineage::Lineage(const IndexedGrid& version, Branch kind)
    : id_(next_lineage_id()),
      family_(version.lineage()->family_),
      expects_build_(kind == Branch::apart),
      credit_ns_(kFirstCreditNs) {
  const Lineage& from = *version.lineage();
  const std::lock_guard lock(from.mutex_);
  indexes_ = from.indexes_;
  last_older_index_ = from.last_older_index_;
  last_overlay_ = from.last_overlay_;
  if (kind != Branch::following) return;
  leader_ =
      from.expects_build_ ? Leader{version.shared_from_this(), version.lineage()} : from.leader_;
}

// A leader has no leader of its own, so two locks are only ever taken in this order.
Indexes Lineage::indexes() {
  Leader released;
  const std::lock_guard lock(mutex_);
  if (leader_.lineage) {
    const Lineage& leading = *leader_.lineage;
    const std::lock_guard leading_lock(leading.mutex_);
    if (!leading.indexes_.empty()) set(leading.indexes_);
    if (!leading.expects_build_) released = std::move(leader_);
  }
  return indexes_;
}

void Lineage::set(Indexes indexes) {
  if (indexes.index != indexes_.index) {
    last_older_index_ = nullptr;
    credit_ns_.store(kFirstCreditNs, kRelaxed);
  }
  if (indexes.overlay != indexes_.overlay) {
    last_overlay_ = nullptr;
    repair_debt_ns_.store(0, kRelaxed);
  }
  indexes_ = std::move(indexes);
}

void Lineage::publish(Indexes indexes) {
  {
    const std::lock_guard lock(mutex_);
    // The build of an older version may end after a newer one's.
    if (serial_of(indexes) < serial_of(indexes_)) return;
    leader_ = {};
    set(std::move(indexes));
  }
  ++epoch_;
}

void Lineage::end_build() {
  {
    const std::lock_guard lock(mutex_);
    expects_build_ = false;
  }
  search_ns_.store(0, kRelaxed);
  ++epoch_;
}

void Lineage::drop_indexes() {
  {
    const std::lock_guard lock(mutex_);
    leader_ = {};
    set({});
  }
  search_ns_.store(0, kRelaxed);
  ++epoch_;
}

std::shared_ptr<const OlderIndex> Lineage::older_index_for(const IndexPtr& built,
                                                           const GridPtr& grid) {
  std::unique_lock lock(mutex_);
  const std::shared_ptr<const OlderIndex> previous = last_older_index_;
  lock.unlock();
  const auto started = std::chrono::steady_clock::now();
  std::shared_ptr<const OlderIndex> made = OlderIndex::make(built, grid, previous.get());
  const auto spent = std::chrono::steady_clock::now() - started;
  lock.lock();
  // The first may have many edits to catch up with. The others show what keeping up costs.
  if (std::exchange(has_compared_, true)) count_older_index(spent, std::nullopt);
  if (built == indexes_.index) last_older_index_ = made;
  return made;
}

OverlayPtr Lineage::overlay_for(const OverlayPtr& built, const GridPtr& grid) {
  // About an eighth of what filling a tile's clique takes.
  constexpr std::int64_t kDebtNsPerTile = 10'000;
  if (!Overlay::serves(*grid) || !move_alike(*built->grid(), *grid)) return nullptr;
  std::unique_lock lock(mutex_);
  OverlayPtr previous = built == indexes_.overlay && last_overlay_ ? last_overlay_ : built;
  lock.unlock();
  if (previous->grid() == grid) return previous;
  OverlayPtr made = std::make_shared<const Overlay>(*previous, grid);

  const auto debt_of = [](std::size_t tiles) { return kDebtNsPerTile * std::int64_t(tiles); };
  const std::int64_t debt = std::max<std::int64_t>(repair_debt_ns_.load(kRelaxed), 0);
  repair_debt_ns_.store(
      std::min(debt + debt_of(made->changed_tiles()), debt_of(made->tile_count())), kRelaxed);
  lock.lock();
  if (built == indexes_.overlay) last_overlay_ = made;
  return made;
}

// The last searches tell how long one takes for each unit of cost. They had the harder trips, so
// this one is credited with half of that. Before any search, the index is taken to halve the time.
void Lineage::count_older_index(std::chrono::nanoseconds time, std::optional<Cost> cost) {
  const auto spent = static_cast<double>(time.count());
  double saved = cost ? 2 * spent : 0;
  if (const double searched = recent_search_cost_.load(kRelaxed); cost && searched > 0) {
    saved = recent_search_ns_.load(kRelaxed) * static_cast<double>(*cost) / searched / 2;
  }
  const double was = credit_ns_.load(kRelaxed);
  const double credit = std::clamp(was + saved - spent, -kMostDebtNs, kMostCreditNs);
  if (credit != was) credit_ns_.store(credit, kRelaxed);
  // An index of the version's own would have taken about half as long.
  if (cost) search_ns_.fetch_add(time.count() / 2, kRelaxed);
}

bool Lineage::overlay_is_worth_repairing(std::int32_t steps) {
  constexpr std::int64_t kForgivenNs = 1'000'000;
  constexpr std::int64_t kSearchNsPerSquareStep = 16;
  const std::int64_t debt = repair_debt_ns_.load(kRelaxed);
  if (debt > kForgivenNs + kSearchNsPerSquareStep * steps * steps) return false;
  if (debt > 0) repair_debt_ns_.store(0, kRelaxed);
  return true;
}

void Lineage::add_search_time(std::chrono::nanoseconds time, Cost cost) {
  constexpr double kShareForTrying = 1.0 / 32;
  constexpr double kKept = 1 - 1.0 / 32;
  const auto spent = static_cast<double>(time.count());
  if (!older_index_pays()) credit_ns_.fetch_add(kShareForTrying * spent, kRelaxed);
  if (cost != kNoCost) {
    recent_search_ns_.store(kKept * recent_search_ns_.load(kRelaxed) + spent, kRelaxed);
    recent_search_cost_.store(
        kKept * recent_search_cost_.load(kRelaxed) + static_cast<double>(cost), kRelaxed);
  }
  if (repair_debt_ns_.load(kRelaxed) > 0) repair_debt_ns_.fetch_sub(time.count(), kRelaxed);
  const std::lock_guard lock(mutex_);
  (leader_.lineage ? *leader_.lineage : *this).search_ns_.fetch_add(time.count(), kRelaxed);
}

void Lineage::scale_search_time(double factor) {
  search_ns_.store(static_cast<std::int64_t>(factor * search_ns_.load(kRelaxed)), kRelaxed);
}

void Lineage::add_derived(const IndexedGridPtr& version, const IndexedGrid* replaced) {
  const std::lock_guard lock(mutex_);
  std::erase_if(derived_, [&](const auto& each) {
    const IndexedGridPtr alive = each.lock();
    return !alive || alive.get() == replaced;
  });
  derived_.push_back(version);
}

std::vector<IndexedGridPtr> Lineage::relatives() const {
  std::vector<IndexedGridPtr> found;
  const std::lock_guard lock(mutex_);
  if (leader_.version) found.push_back(leader_.version);
  for (const auto& each : derived_) {
    if (IndexedGridPtr alive = each.lock()) found.push_back(std::move(alive));
  }
  return found;
}

}  // namespace gridpath
