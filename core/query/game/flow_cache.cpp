// A repair needs the old snapshot as well as its field. The snapshot has an entry of its own, so
// that it counts once however many fields it has.
#include "core/query/game/flow_cache.hpp"

#include <utility>

#include "core/query/unit/zones.hpp"

namespace gridpath {

std::string snapshot_key(std::uint64_t serial) {
  std::string key(1, 's');
  append_key(key, serial);
  return key;
}

FlowCache::FlowCache(QueryCache* cache, GridPtr grid, std::span<const Point> goals,
                     const Movement& movement)
    : cache_(cache), grid_(std::move(grid)) {
  append_key(query_key_, movement.diagonal.value_or(grid_->diagonal()), movement.size, goals.size(),
             movement.avoid.size(), movement.clearance,
             movement.diagonal_cost.value_or(grid_->geometry().diagonal_cost));
  query_key_ += key_of(movement.zones);
  for (const Point goal : goals) append_key(query_key_, goal);
  for (const Point cell : movement.avoid) append_key(query_key_, cell);
  for (const Terrain& terrain : movement.costs) {
    const auto id = grid_->legend().resolve(terrain.name);
    if (id) append_key(query_key_, *id, terrain.weight);
  }
}

std::string FlowCache::field_key(std::uint64_t serial) const {
  std::string key(1, 'f');
  append_key(key, serial);
  return key + query_key_;
}

KeptFlowPtr FlowCache::find() const {
  if (cache_ == nullptr) return nullptr;
  cache_->find<Grid>(snapshot_key(grid_->serial()));  // It stays for as long as its fields do.
  return cache_->find<KeptFlow>(field_key(grid_->serial()));
}

void FlowCache::put(const KeptFlowPtr& field) const {
  if (cache_ == nullptr) return;
  if (field->flow.rect == grid_->bounds()) {
    cache_->put(snapshot_key(grid_->serial()), grid_, grid_->memory_bytes());
  }
  cache_->put(field_key(grid_->serial()), field, field->charge.bytes());
}

std::optional<FlowCache::Earlier> FlowCache::find_earlier(bool with_distances) const {
  if (cache_ == nullptr) return std::nullopt;
  for (const std::uint64_t serial : grid_->ancestors()) {
    Earlier found{cache_->peek<Grid>(snapshot_key(serial))};
    if (found.grid) found.field = cache_->peek<KeptFlow>(field_key(serial));
    if (found.field && found.field->flow.holds(grid_->bounds(), with_distances)) return found;
  }
  return std::nullopt;
}

}  // namespace gridpath
