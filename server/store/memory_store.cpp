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
    const auto layer = [&](const std::string& key) { return layers_.at(key).layer; };
    const auto log = [&](std::uint64_t after) {
      return std::vector(std::ranges::upper_bound(grid->log, after, {}, &LogEntry::version),
                         grid->log.end());
    };
    return std::optional(gather_contents(grid->read_record(), known, layer, log));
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
  using Clock = std::chrono::steady_clock;

  struct Kept {
    Record record;
    Clock::time_point leased_until;
    std::vector<LogEntry> log;
    MemoryCharge log_charge{MemoryUse::grids};
    MemoryCharge record_charge{MemoryUse::grids, sizeof(Kept) + record.figures.legend.size()};

    bool overdue(Clock::time_point now) const {
      return record.ttl.count() > 0 && leased_until < now;
    }
    Record read_record() const {
      Record copy = record;
      copy.overdue = overdue(Clock::now());
      return copy;
    }
  };

  struct SharedLayer {
    Layer layer;
    int depth = 0;
    std::size_t users = 0;
    MemoryCharge charge;
  };

  static std::size_t bytes_of(const LogEntry& entry) { return sizeof entry + entry.data.size(); }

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
    Kept grid{put.record, Clock::now() + put.lease};
    grid.record.checkpoint = grid.record.original;
    layers_.at(grid.record.original.layer).users += 2;
    if (old != nullptr) drop(name);
    grids_.emplace(name, std::move(grid));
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
    grid->record_charge.set(sizeof(Kept) + figures.legend.size());
    grid->log.push_back(append.entry);
    grid->log_charge.set(grid->log_charge.bytes() + bytes_of(append.entry));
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
    release(std::exchange(grid->record.checkpoint, mark).layer);
    std::erase_if(grid->log, [&](const LogEntry& entry) { return entry.version <= mark.version; });
    std::size_t bytes = 0;
    for (const LogEntry& entry : grid->log) bytes += bytes_of(entry);
    grid->log_charge.set(bytes);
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

  void drop(const std::string& name) {
    const auto node = grids_.extract(name);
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
