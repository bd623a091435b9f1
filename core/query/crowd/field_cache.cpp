#include "core/query/crowd/field_cache.hpp"

#include <utility>

#include "core/query/game/flow_cache.hpp"
#include "core/search/arrivals.hpp"

namespace gridpath::crowds {

FieldCache::FieldCache(QueryCache& cache, std::string name, GridPtr grid, Diagonal rule)
    : cache_(cache),
      key_(std::move(name)),
      name_size_(key_.size()),
      grid_(std::move(grid)),
      rule_(rule) {
  cache_.put(snapshot_key(grid_->serial()), grid_, grid_->memory_bytes());
}

const std::string& FieldCache::key_of(Point goal, bool in_steps) {
  key_.resize(name_size_);
  append_key(key_, goal, in_steps);
  return key_;
}

std::shared_ptr<const Field> FieldCache::find(Point goal, bool in_steps) {
  auto kept = cache_.find<Field>(key_of(goal, in_steps));
  if (!kept || kept->serial == grid_->serial()) return kept;
  const FieldRepair* const repair = in_steps ? repair_from(kept->serial) : nullptr;
  if (repair == nullptr) return nullptr;
  auto field = std::make_shared<Field>();
  field->steps = kept->steps;
  if (!repair->spares(*kept->steps)) {
    std::optional<StepField> steps = repair->repaired(*kept->steps, goal);
    if (!steps) return nullptr;
    field->steps = std::make_shared<const StepField>(*std::move(steps));
  }
  const Field::Counted counted = kept->counted;
  field->counted =
      grid_->open(unpack_point(counted.cell)) ? counted : Field::Counted{pack_point(goal)};
  put(goal, field);
  return field;
}

void FieldCache::put(Point goal, const std::shared_ptr<Field>& field) {
  field->serial = grid_->serial();
  field->charge.set(field->memory_bytes());
  cache_.put(key_of(goal, field->steps != nullptr), field, field->charge.bytes());
}

const FieldRepair* FieldCache::repair_from(std::uint64_t serial) {
  auto [known, is_new] = repairs_.try_emplace(serial);
  if (const GridPtr before = is_new ? cache_.peek<Grid>(snapshot_key(serial)) : nullptr) {
    known->second = FieldRepair::between(*before, *grid_, rule_);
  }
  return known->second ? &*known->second : nullptr;
}

}  // namespace gridpath::crowds
