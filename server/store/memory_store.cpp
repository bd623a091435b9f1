// The store that lasts as long as the process.
#include <algorithm>
#include <map>
#include <mutex>
#include <utility>

#include "core/grid/memory_meter.hpp"
#include "server/store/backends.hpp"
#include "server/store/contents.hpp"

namespace gridpath::store {
namespace {

struct Kept {
  using Clock = std::chrono::steady_clock;

  Record record;
  Clock::time_point leased_until;
  std::vector<LogEntry> log;
  std::map<std::uint64_t, PastCheckpoint> earlier_checkpoints;
  MemoryCharge log_charge{MemoryUse::grids};
  MemoryCharge record_charge{MemoryUse::grids};

  bool overdue(Clock::time_point now) const { return record.ttl.count() > 0 && leased_until < now; }

  Record read_record() const {
    Record copy = record;
    copy.overdue = overdue(Clock::now());
    return copy;
  }

  void charge_record() { record_charge.set(sizeof(Kept) + record.figures.legend.size()); }

  std::span<const LogEntry> log_after(std::uint64_t version) const {
    return {std::ranges::upper_bound(log, version, {}, &LogEntry::version), log.end()};
  }

  void add_to_log(LogEntry entry) {
    log_charge.set(log_charge.bytes() + bytes_of(log.emplace_back(std::move(entry))));
  }

  void drop_log_until(std::uint64_t version) {
    const auto end = log.end() - std::ssize(log_after(version));
    for (auto at = log.begin(); at != end; ++at) log_charge.set(log_charge.bytes() - bytes_of(*at));
    log.erase(log.begin(), end);
  }

  void retire_checkpoint() {
    earlier_checkpoints[record.checkpoint.version] = {record.checkpoint,
                                                      record.figures.memory_bytes};
  }

  std::optional<PastCheckpoint> checkpoint_for(std::uint64_t version) const {
    const auto later = earlier_checkpoints.upper_bound(version);
    if (later == earlier_checkpoints.begin()) return std::nullopt;
    return std::prev(later)->second;
  }

  static std::size_t bytes_of(const LogEntry& entry) {
    return sizeof entry + entry.data.size() + entry.changes.size();
  }
};

struct SharedLayer {
  Layer layer;
  int depth = 0;
  std::size_t users = 0;
  MemoryCharge charge;
};

class KeptRows final : public GridRows {
 public:
  KeptRows(const Kept& grid, const std::map<std::string, SharedLayer>& layers)
      : grid_(grid), layers_(layers) {}

  std::optional<Layer> layer(const std::string& key) override { return layers_.at(key).layer; }

  std::vector<LogEntry> log(std::uint64_t after, std::uint64_t until, WithChanges with) override {
    std::vector<LogEntry> entries;
    for (const LogEntry& entry : grid_.log_after(after)) {
      if (entry.version > until) break;
      entries.push_back({entry.from_version, entry.version, entry.data,
                         with == WithChanges::yes ? entry.changes : ""});
    }
    return entries;
  }

  std::optional<LogEntry> entry_after(std::uint64_t version) override {
    const std::span<const LogEntry> later = grid_.log_after(version);
    return later.empty() ? std::nullopt : std::optional(later.front());
  }

  std::optional<PastCheckpoint> checkpoint_for(std::uint64_t version) override {
    return grid_.checkpoint_for(version);
  }

 private:
  const Kept& grid_;
  const std::map<std::string, SharedLayer>& layers_;
};

class MemoryStore final : public Store {
 public:
  Result<std::vector<bool>> commit(std::span<const Change> changes) override {
    const std::lock_guard lock(mutex_);
    std::vector<bool> applied;
    for (const Change& change : changes) {
      const auto act = [&](const auto& action) { return apply(change.name, action); };
      applied.push_back(std::visit(act, change.action));
    }
    return applied;
  }

  Result<std::optional<Record>> find(const std::string& name) override {
    const std::lock_guard lock(mutex_);
    const Kept* grid = kept(name);
    return grid == nullptr ? std::nullopt : std::optional(grid->read_record());
  }

  Result<std::optional<Contents>> read(const std::string& name, const Known& known) override {
    const std::lock_guard lock(mutex_);
    const Kept* grid = kept(name);
    if (grid == nullptr) return std::optional<Contents>();
    KeptRows rows(*grid, layers_);
    return std::optional(gather_contents(grid->read_record(), known, rows));
  }

  Result<std::optional<PastContents>> read_past(const std::string& name, std::uint64_t version,
                                                const Known& known) override {
    const std::lock_guard lock(mutex_);
    const Kept* grid = kept(name);
    if (grid == nullptr) return std::optional<PastContents>();
    KeptRows rows(*grid, layers_);
    return std::optional(gather_past(grid->read_record(), version, known, rows));
  }

  Result<std::vector<LogEntry>> read_changes(const std::string& name, const std::string& id,
                                             const LogPage& page) override {
    const std::lock_guard lock(mutex_);
    std::vector<LogEntry> entries;
    const Kept* grid = kept(name);
    if (grid == nullptr || grid->record.head.id != id) return entries;
    std::size_t bytes = 0;
    for (const LogEntry& entry : grid->log_after(page.after)) {
      if (entries.size() == page.entries || bytes >= page.bytes) break;
      entries.push_back({entry.from_version, entry.version, "", entry.changes});
      bytes += entry.changes.size();
    }
    return entries;
  }

  Result<Listing> list(const std::string& prefix, const std::string& after,
                       std::size_t limit) override {
    const std::lock_guard lock(mutex_);
    Listing listing;
    std::size_t bytes = 0;
    auto at = after < prefix ? grids_.lower_bound(prefix) : grids_.upper_bound(after);
    for (; at != grids_.end() && at->first.starts_with(prefix); ++at) {
      listing.more = listing.records.size() == limit || bytes >= kListedLegendBytes;
      if (listing.more) break;
      bytes += listing.records.emplace_back(at->second.read_record()).figures.legend.size();
    }
    return listing;
  }

  Result<std::vector<NamedHead>> heads(std::span<const std::string> names) override {
    const std::lock_guard lock(mutex_);
    std::vector<NamedHead> found;
    for (const std::string& name : names) {
      if (const Kept* grid = kept(name)) found.push_back({name, grid->record.head});
    }
    return found;
  }

  Result<std::vector<NamedHead>> overdue(std::size_t limit) override {
    const std::lock_guard lock(mutex_);
    std::vector<NamedHead> found;
    const Clock::time_point now = Clock::now();
    for (const auto& [name, grid] : grids_) {
      if (found.size() < limit && grid.overdue(now)) found.push_back({name, grid.record.head});
    }
    return found;
  }

  Result<std::optional<int>> layer_depth(const std::string& key) override {
    const std::lock_guard lock(mutex_);
    const auto at = layers_.find(key);
    return at == layers_.end() ? std::nullopt : std::optional(at->second.depth);
  }

  bool durable() const override { return false; }

 private:
  using Clock = Kept::Clock;

  Kept* kept(const std::string& name) {
    const auto at = grids_.find(name);
    return at == grids_.end() ? nullptr : &at->second;
  }

  bool apply(const std::string& name, const Put& put) {
    const Kept* old = kept(name);
    if (put.expected != (old != nullptr ? std::optional(old->record.head) : std::nullopt) ||
        !ensure_layer(put.layer, put.record.original.layer)) {
      return false;
    }
    layers_.at(put.record.original.layer).users += 2;
    Kept& grid = grids_[name];
    if (old != nullptr) grid.retire_checkpoint();
    release(std::exchange(grid.record, put.record).original.layer);
    grid.record.checkpoint = grid.record.original;
    grid.leased_until = Clock::now() + put.lease;
    grid.charge_record();
    const std::uint64_t version = grid.record.head.version;
    if (!put.changes.empty()) grid.add_to_log({version - 1, version, "", put.changes});
    prune(grid);
    return true;
  }

  bool apply(const std::string& name, const Append& append) {
    Kept* grid = kept(name);
    if (grid == nullptr || grid->record.head != Head{append.id, append.entry.from_version}) {
      return false;
    }
    grid->record.head.version = append.entry.version;
    Figures& figures = grid->record.figures;
    figures.open_cells = append.figures.open_cells;
    figures.memory_bytes = append.figures.memory_bytes;
    figures.link_count = append.figures.link_count;
    figures.barrier_count = append.figures.barrier_count;
    if (!append.figures.legend.empty()) figures.legend = append.figures.legend;
    grid->record.oldest_version = append.oldest_version;
    if (append.lifetime) {
      grid->record.ttl = append.lifetime->ttl;
      grid->leased_until = Clock::now() + append.lifetime->lease;
    }
    grid->charge_record();
    grid->add_to_log(append.entry);
    return true;
  }

  bool apply(const std::string& name, const Compact& compact) {
    Kept* grid = kept(name);
    const Mark& mark = compact.checkpoint;
    if (grid == nullptr || grid->record.head.id != compact.id ||
        grid->record.checkpoint.version >= mark.version ||
        grid->record.head.version < mark.version || !ensure_layer(compact.layer, mark.layer)) {
      return false;
    }
    ++layers_.at(mark.layer).users;
    grid->retire_checkpoint();
    grid->record.checkpoint = mark;
    prune(*grid);
    return true;
  }

  bool apply(const std::string& name, const Erase& erase) {
    const Kept* grid = kept(name);
    if (grid == nullptr || grid->record.head != erase.expected ||
        (erase.only_if_overdue && !grid->overdue(Clock::now()))) {
      return false;
    }
    drop(name);
    return true;
  }

  bool apply(const std::string& name, const Renew& renew) {
    Kept* grid = kept(name);
    if (grid == nullptr || grid->record.head.id != renew.id) return false;
    if (renew.if_ttl.count() > 0 && renew.if_ttl != grid->record.ttl) return false;
    grid->leased_until = std::max(grid->leased_until, Clock::now() + renew.lease);
    return true;
  }

  bool ensure_layer(const std::optional<Layer>& layer, const std::string& key) {
    if (layers_.contains(key)) return true;
    if (!layer) return false;
    SharedLayer added{*layer, 0, 0, MemoryCharge(MemoryUse::grids, layer->data.size())};
    if (!layer->parent.empty()) {
      const auto parent = layers_.find(layer->parent);
      if (parent == layers_.end()) return false;
      ++parent->second.users;
      added.depth = parent->second.depth + 1;
    }
    layers_.emplace(key, std::move(added));
    return true;
  }

  void release(std::string key) {
    while (!key.empty() && --layers_.at(key).users == 0) {
      key = layers_.extract(key).mapped().layer.parent;
    }
  }

  // Keeps the checkpoint that the oldest version is made from, and all that follows. While the
  // first version is kept, so is the entry of its upload.
  void prune(Kept& grid) {
    const std::uint64_t oldest = grid.record.oldest_version;
    if (oldest <= 1) return;
    const std::uint64_t checkpoint = grid.record.checkpoint.version;
    if (oldest >= checkpoint) return drop_before(grid, checkpoint);
    if (const auto first = grid.checkpoint_for(oldest)) drop_before(grid, first->mark.version);
  }

  void drop_before(Kept& grid, std::uint64_t checkpoint) {
    grid.drop_log_until(checkpoint);
    auto& earlier = grid.earlier_checkpoints;
    while (!earlier.empty() && earlier.begin()->first < checkpoint) {
      release(earlier.extract(earlier.begin()).mapped().mark.layer);
    }
  }

  void drop(const std::string& name) {
    const auto node = grids_.extract(name);
    drop_before(node.mapped(), node.mapped().record.checkpoint.version);
    release(node.mapped().record.checkpoint.layer);
    release(node.mapped().record.original.layer);
  }

  std::mutex mutex_;
  std::map<std::string, Kept> grids_;
  std::map<std::string, SharedLayer> layers_;
};

}  // namespace

std::shared_ptr<Store> open_memory() { return std::make_shared<MemoryStore>(); }

}  // namespace gridpath::store
