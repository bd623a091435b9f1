// Applies the options that change a whole grid, each through the cache. Then it patches in the
// zones, and last `avoid` and `leave_wall`, which are seldom the same twice.
#include "core/query/unit/unit_grid.hpp"

#include <algorithm>
#include <memory>
#include <string>

#include "core/query/checks.hpp"
#include "core/query/unit/footprint.hpp"
#include "core/query/unit/recipe.hpp"
#include "core/query/unit/zones.hpp"

namespace gridpath {
namespace {

constexpr double kWorkPerPatched = 64;  // One of many runs, which share the tiles that they touch.
constexpr double kWorkPerZoned = 16;

// A unit's cells, and its positions on them.
struct Footing {
  GridPtr ground;
  GridPtr positions;
};

Expected<Footing> patched(const Footing& footing, const Patch& patch, const Recipe& sizing,
                          MemoryUse use, const QueryContext& context) {
  if (patch.runs.empty()) return footing;
  const double work = static_cast<double>(patch.runs.size()) * kWorkPerPatched;
  if (auto error = check_time(work, context)) return *error;
  const GridPtr ground = *footing.ground->patched(patch, use);
  if (sizing.changes_nothing()) return Footing{ground, ground};

  const GridPtr known =
      patch.legend ? *footing.positions->patched({patch.legend}, use) : footing.positions;
  if (GridPtr positions = derive_incrementally({footing.ground, known}, *ground, sizing.reshaping,
                                               context.deadline)) {
    return Footing{ground, std::move(positions)};
  }
  const auto fresh = derive_afresh(*ground, sizing, context);
  if (!fresh) return fresh.error();
  return Footing{ground, *fresh};
}

std::string zoned_key(const Grid& ground, const Grid& positions, std::string_view zones) {
  std::string key(1, 'z');
  append_key(key, ground.serial(), positions.serial());
  return key += zones;
}

// Zones that are new each time must not push all else out of the cache, so the first query only
// leaves word of them. `kept` says whether this is a later one.
Expected<Footing> with_zones(const Footing& footing, const Movement& movement, const Recipe& sizing,
                             const QueryContext& context, UnitGrid::Derived::Kept& kept) {
  if (movement.zones.empty()) return footing;
  std::string name = key_of(movement.zones);
  std::string key = zoned_key(*footing.ground, *footing.positions, name);
  QueryCache* const cache = context.cache;
  std::shared_ptr<const Footing> known = cache != nullptr ? cache->find<Footing>(key) : nullptr;
  if (!known || !known->ground) {
    const Grid& ground = *footing.ground;
    const double work =
        static_cast<double>(cells_in(ground.lattice(), movement.zones)) * kWorkPerZoned;
    if (!context.allows({work, work}) || !context.allows({work_of_pass(ground).total}))
      return over_budget();
    if (auto error = check_time(work, context)) return *error;
    const Expected<Patch> patch = zone_patch(ground, movement.zones);
    if (!patch) return patch.error();
    auto zoned = patched(footing, *patch, sizing, MemoryUse::caches, context);
    if (!zoned || cache == nullptr) return zoned;
    const bool is_new = !known;
    known = std::make_shared<const Footing>(is_new ? Footing{} : *zoned);
    const std::size_t grids = is_new ? 0 : zoned->ground == zoned->positions ? 1 : 2;
    cache->put(std::move(key), known, sizeof(Footing) + grids * ground.memory_bytes());
    if (is_new) return zoned;
  }
  if (known->positions != footing.positions) kept = {std::move(name), known->positions};
  return *known;
}

void add_avoided(const Grid& grid, const Movement& movement, std::span<const Point> starts,
                 Patch& patch) {
  const auto weights = grid.weights();
  const auto wall = static_cast<TerrainId>(std::ranges::find(weights, kWall) - weights.begin());
  for (const Point cell : movement.avoid) {
    const auto spares = [&](Point start) {
      return covers(grid.lattice(), start, movement.size, cell);
    };
    if (grid.open(cell) && std::ranges::none_of(starts, spares)) {
      patch.runs.push_back({cell, 1, wall});
    }
  }
}

// The walls that `leave_wall` opens, and the cells that `avoid` shuts.
Expected<Patch> changes_for(const Grid& grid, const Movement& movement,
                            std::span<const Point> starts) {
  const auto weights = grid.weights();
  const auto open =
      static_cast<TerrainId>(std::ranges::find(weights, kUnitWeight) - weights.begin());
  Patch patch;
  for (const Point start : movement.leave_wall ? starts : starts.first(0)) {
    for_each_covered(grid.lattice(), start, movement.size, [&](Point cell) {
      if (!grid.open(cell)) patch.runs.push_back({cell, 1, open});
    });
  }
  if (!patch.runs.empty() && open == weights.size()) {
    auto legend = std::make_shared<Legend>(grid.legend());
    if (const auto id = legend->set(Legend::hidden_name('o', kUnitWeight), kUnitWeight); !id)
      return id.error();
    patch.legend = std::move(legend);
  }
  add_avoided(grid, movement, starts, patch);
  return patch;
}

// Labels that the grid lacks are made here, where the work can be refused.
Expected<UnitGrid> labelled(UnitGrid&& unit, const QueryContext& context) {
  const std::uint64_t cells = unit.grid().cells_to_label(unit.rule());
  if (cells == 0) return std::move(unit);
  const Work pass = work_of_pass(static_cast<double>(cells));
  const bool plain = unit.grid().has_plain_steps();
  const Work labelling = plain ? pass : Work{pass.total, pass.total};
  if (!context.allows(labelling)) return over_budget();
  if (!plain) unit.grid().label(unit.rule());
  return std::move(unit);
}

// Patching cells in copies the grid's row tables, and many of them touch all of its tiles.
Work work_of_options(const Grid& grid, const Movement& movement) {
  constexpr double kFewCells = 64;
  const double under = movement.leave_wall ? 1.0 * movement.size.width * movement.size.height : 0;
  const double cells = static_cast<double>(movement.avoid.size()) + under;
  const Work pass = cells == 0 ? Work{} : work_of_pass(grid);
  const double options = static_cast<double>(movement.costs.size() + movement.zones.size()) + cells;
  return {std::max(pass.total, options * kWorkPerOption),
          cells > kFewCells ? pass.uninterrupted : 0};
}

// Each lineage has one of its own for each recipe. They all branch from the first grid that the
// recipe made in their family, so that one index of that serves every fork.
IndexedGridPtr version_by_recipe(const IndexedGrid& source, const UnitGrid::Derived::Kept& kept,
                                 QueryCache* cache) {
  using Branch = IndexedGrid::Branch;
  const GridPtr& grid = kept.grid;
  if (cache == nullptr) return source.branch(grid, Branch::passing);
  const auto key_of = [&](char kind, std::uint64_t id) {
    std::string key(1, kind);
    append_key(key, id);
    return key += kept.name;
  };
  Lineage& lineage = *source.lineage();
  std::string latest_key = key_of('L', lineage.id());
  IndexedGridPtr latest = cache->find<IndexedGrid>(latest_key);
  if (latest && latest->grid_ptr() == grid) return latest;

  std::string first_key = key_of('F', lineage.family());
  IndexedGridPtr first = cache->find<IndexedGrid>(first_key);
  if (!first) {
    first = source.branch(grid, Branch::apart);
    cache->put(std::move(first_key), first, grid->memory_bytes());
  }
  IndexedGridPtr next = first;
  if (latest && latest != first) {
    next = latest->next(grid);
  } else if (first->grid_ptr() != grid) {
    next = first->branch(grid);
  }
  lineage.add_derived(next, latest.get());
  cache->put(std::move(latest_key), next, grid->memory_bytes());
  return next;
}

}  // namespace

Expected<UnitGrid> unit_grid_for(const GridPtr& grid, const Movement& movement,
                                 std::span<const Point> starts, const QueryContext& context) {
  if (auto error = check_movement(*grid, movement)) return *error;
  return apply_movement(grid, movement, starts, context);
}

Expected<UnitGrid> apply_movement(const GridPtr& grid, const Movement& movement,
                                  std::span<const Point> starts, const QueryContext& context) {
  const Diagonal rule = movement.diagonal.value_or(grid->diagonal());
  if (movement.changes_no_cell() && !changes_diagonal_cost(*grid, movement)) {
    return labelled(UnitGrid(*grid, rule), context);
  }
  if (!context.allows(work_of_options(*grid, movement))) return over_budget();

  UnitGrid::Derived derived;
  const Recipe sizing = size_recipe(*grid, movement);
  Footing lasting{grid, grid};
  for (const Recipe& recipe : {cost_recipe(*grid, movement), clearance_recipe(movement), sizing}) {
    Expected<GridPtr> next = derive(lasting.positions, recipe, context);
    if (!next) return next.error();
    lasting = {lasting.positions, *std::move(next)};
    derived.lasting.name += recipe.family_key(*grid);
  }
  if (lasting.positions != grid) derived.lasting.grid = lasting.positions;

  const auto zoned = with_zones(lasting, movement, sizing, context, derived.zoned);
  if (!zoned) return zoned.error();
  derived.zoned.name += derived.lasting.name;
  const Expected<Patch> patch = changes_for(*zoned->ground, movement, starts);
  if (!patch) return patch.error();
  const auto last = patched(*zoned, *patch, sizing, MemoryUse::scratch, context);
  if (!last) return last.error();
  if (last->positions != lasting.positions && last->positions != derived.zoned.grid) {
    derived.passing = last->positions;
  }
  derived.ground = last->ground;
  return labelled(UnitGrid(*grid, std::move(derived), rule), context);
}

bool zones_are_kept(const Grid& grid, std::span<const Zone> zones, QueryCache* cache) {
  if (cache == nullptr) return false;
  const auto known = cache->peek<Footing>(zoned_key(grid, grid, key_of(zones)));
  return known && known->ground;
}

bool stands_on_avoided(const Lattice& lattice, Point start, const Movement& movement) {
  return std::ranges::any_of(
      movement.avoid, [&](Point cell) { return covers(lattice, start, movement.size, cell); });
}

UnitGrid::UnitGrid(const Grid& snapshot, Derived derived, Diagonal rule)
    : derived_(std::move(derived)), grid_(&snapshot), rule_(rule) {
  if (const GridPtr grid = derived_grid()) grid_ = grid.get();
}

GridPtr UnitGrid::derived_grid() const {
  if (!derived_) return nullptr;
  if (derived_->passing) return derived_->passing;
  return derived_->zoned.grid ? derived_->zoned.grid : derived_->lasting.grid;
}

IndexedGridPtr UnitGrid::indexed_from(const IndexedGrid& snapshot, QueryCache* cache) const {
  IndexedGridPtr indexed;
  if (!derived_) return indexed;
  for (const Derived::Kept* kept : {&derived_->lasting, &derived_->zoned}) {
    if (kept->grid) indexed = version_by_recipe(indexed ? *indexed : snapshot, *kept, cache);
  }
  if (!derived_->passing) return indexed;
  return (indexed ? *indexed : snapshot).branch(derived_->passing, IndexedGrid::Branch::passing);
}

}  // namespace gridpath
