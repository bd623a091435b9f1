// Applies `costs` and `diagonal_cost`, then `size`, each through the cache, and then `avoid`, which
// is seldom the same twice and is cheap to patch in.
#include "core/query/unit/unit_grid.hpp"

#include <algorithm>
#include <bit>
#include <chrono>
#include <map>
#include <memory>
#include <string>

#include "core/query/checks.hpp"
#include "core/query/unit/derived_grid.hpp"
#include "core/query/unit/footprint.hpp"

namespace gridpath {
namespace {

constexpr double kWorkPerOption = 256;  // A terrain, or an avoided cell.
constexpr double kWorkPerAvoided = 64;  // One of many, which share the tiles that they touch.

// One step from a grid to another: new costs, or else a unit size.
struct Recipe {
  std::map<TerrainId, Weight> weights;
  bool add_wall = false;
  std::int32_t size = 1;
  std::optional<DiagonalCost> diagonal_cost;

  bool changes_nothing() const {
    return weights.empty() && !add_wall && size == 1 && !diagonal_cost;
  }

  // Names the recipe on any snapshot of this shape.
  std::string family_key(const Grid& source) const {
    std::string key(1, 'G');
    append_key(key, source.width(), source.height(), size, add_wall,
               diagonal_cost.value_or(kRootTwo));
    for (const auto& [id, weight] : weights) append_key(key, id, weight);
    return key;
  }

  std::string key(const Grid& source) const {
    std::string key(1, 'g');
    append_key(key, source.serial());
    return key + family_key(source);
  }
};

bool changes_diagonal_cost(const Grid& grid, const Movement& movement) {
  return movement.diagonal_cost && *movement.diagonal_cost != grid.geometry().diagonal_cost;
}

Recipe cost_recipe(const Grid& grid, const Movement& movement) {
  Recipe recipe;
  if (changes_diagonal_cost(grid, movement)) recipe.diagonal_cost = movement.diagonal_cost;
  for (const Terrain& terrain : movement.costs) {
    if (const auto id = grid.legend().resolve(terrain.name)) recipe.weights[*id] = terrain.weight;
  }
  std::erase_if(recipe.weights, [&](auto entry) {
    const bool unused = grid.cells_of(entry.first) == 0 && grid.links() == nullptr;
    return unused || grid.weights()[entry.first] == entry.second;
  });

  // Avoided cells and overhanging positions are written as walls, so there has to be such a
  // terrain.
  recipe.add_wall = movement.size > 1 || !movement.avoid.empty();
  for (std::size_t id = 0; recipe.add_wall && id < grid.weights().size(); ++id) {
    recipe.add_wall = grid.weights()[id] != kWall || recipe.weights.contains(id);
  }
  return recipe;
}

Recipe size_recipe(const Grid& grid, const Movement& movement) {
  // Units too large for the grid are all alike: they fit nowhere.
  return {.size = std::min(movement.size, largest_size(grid.lattice()) + 1)};
}

// A half-made grid is of no use, so a step does not begin unless it should end by the deadline. One
// of under a millisecond is always taken.
std::optional<EngineError> check_time(double work, const QueryContext& context) {
  constexpr double kBriefWork = 1e6;
  const std::chrono::nanoseconds time(static_cast<std::int64_t>(work));
  if (work <= kBriefWork || context.deadline.leaves(time)) return std::nullopt;
  return context.is_trial() ? over_budget() : timed_out("applying size, costs and avoid");
}

double work_to_derive(const Grid& source, const Recipe& recipe) {
  const auto cells = static_cast<double>(source.bounds().area());
  const auto passes = static_cast<double>(std::bit_width(static_cast<unsigned>(recipe.size)));
  if (recipe.size > 1) return cells * (source.has_plain_steps() ? 8 + passes / 3 : 24 + 6 * passes);
  const auto moves_walls = [&](const auto& entry) {
    return (entry.second == kWall) != (source.weights()[entry.first] == kWall);
  };
  return std::ranges::any_of(recipe.weights, moves_walls) ? 3 * cells : 0;
}

Expected<GridPtr> derive_afresh(const Grid& source, const Recipe& recipe,
                                const QueryContext& context) {
  if (auto error = check_time(work_to_derive(source, recipe), context)) return *error;
  if (recipe.size > 1) return positions_for_size(source, recipe.size);

  auto legend = std::make_shared<Legend>(source.legend());
  for (const auto& [id, weight] : recipe.weights) (void)legend->set((*legend)[id].name, weight);
  if (recipe.add_wall) {
    constexpr std::string_view kUnusedName = "\xff";  // Not UTF-8, so no upload has it.
    if (const auto id = legend->set(kUnusedName, kWall); !id) return id.error();
  }
  return source.patched({.legend = std::move(legend), .diagonal_cost = recipe.diagonal_cost},
                        MemoryUse::caches);
}

// After an edit, the last grid that this recipe made is nearly right, and needs only a patch.
Expected<GridPtr> derive(const GridPtr& source, const Recipe& recipe, const QueryContext& context) {
  if (recipe.changes_nothing()) return source;
  QueryCache* cache = context.cache;
  if (GridPtr known = cache != nullptr ? cache->find<Grid>(recipe.key(*source)) : nullptr) {
    return known;
  }
  const Work copying_legend{static_cast<double>(source->legend().size()) * kWorkPerOption};
  if (!context.allows(work_of_pass(*source)) || !context.allows(copying_legend)) {
    return over_budget();
  }
  if (cache == nullptr) return derive_afresh(*source, recipe, context);

  const std::string family = recipe.family_key(*source);
  const auto latest = cache->find<Derivation>(family);
  GridPtr grid =
      latest ? derive_incrementally(*latest, *source, recipe.size, context.deadline) : nullptr;
  if (!grid) {
    auto fresh = derive_afresh(*source, recipe, context);
    if (!fresh) return fresh;
    grid = *std::move(fresh);
  }
  cache->put(family, std::make_shared<Derivation>(Derivation{source, grid}),
             source->memory_bytes() + grid->memory_bytes());
  cache->put(recipe.key(*source), grid, grid->memory_bytes());
  return grid;
}

Patch walls_to_avoid(const Grid& grid, const Movement& movement, std::span<const Point> starts) {
  const auto weights = grid.weights();
  const auto wall = static_cast<TerrainId>(std::ranges::find(weights, kWall) - weights.begin());
  Patch patch;
  for (const Point cell : movement.avoid) {
    const auto spares = [&](Point start) {
      return covers(grid.lattice(), start, movement.size, cell);
    };
    if (grid.open(cell) && std::ranges::none_of(starts, spares)) {
      patch.runs.push_back({cell, 1, wall});
    }
  }
  return patch;
}

// Labels that the grid lacks are made here, where the work can be refused.
Expected<UnitGrid> unit_grid_on(const GridPtr& snapshot, UnitGrid::Derived derived,
                                const Movement& movement, const QueryContext& context) {
  if (derived.by_recipe == snapshot) derived.by_recipe = nullptr;
  UnitGrid unit(*snapshot, std::move(derived), movement.diagonal.value_or(snapshot->diagonal()));
  const std::uint64_t cells = unit.grid().cells_to_label(unit.rule());
  if (cells == 0) return unit;
  const Work pass = work_of_pass(static_cast<double>(cells));
  const bool plain = unit.grid().has_plain_steps();
  const Work labelling = plain ? pass : Work{pass.total, pass.total};
  if (!context.allows(labelling)) return over_budget();
  if (!plain) unit.grid().label(unit.rule());
  return unit;
}

// Patching in avoided cells copies the grid's row tables, and many of them touch all of its tiles.
Work work_of_options(const Grid& grid, const Movement& movement) {
  constexpr std::size_t kFewAvoided = 64;
  const Work pass = movement.avoid.empty() ? Work{} : work_of_pass(grid);
  const auto options = static_cast<double>(movement.costs.size() + movement.avoid.size());
  return {std::max(pass.total, options * kWorkPerOption),
          movement.avoid.size() > kFewAvoided ? pass.uninterrupted : 0};
}

// Each lineage has one of its own for each recipe. They all branch from the first grid that the
// recipe made in their family, so that one index of that serves every fork.
IndexedGridPtr version_by_recipe(const IndexedGrid& source, const UnitGrid::Derived& derived,
                                 QueryCache* cache) {
  using Branch = IndexedGrid::Branch;
  const GridPtr& grid = derived.by_recipe;
  if (cache == nullptr) return source.branch(grid, Branch::passing);
  const auto key_of = [&](char kind, std::uint64_t id) {
    std::string key(1, kind);
    append_key(key, id);
    return key += derived.recipe;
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
  const bool is_usual = movement.changes_no_cell() && !movement.diagonal && !movement.diagonal_cost;
  if (is_usual) return unit_grid_on(grid, {}, movement, context);
  if (auto error = check_movement(*grid, movement)) return *error;
  if (movement.changes_no_cell() && !changes_diagonal_cost(*grid, movement)) {
    return unit_grid_on(grid, {}, movement, context);
  }
  if (!context.allows(work_of_options(*grid, movement))) return over_budget();

  const Recipe costing = cost_recipe(*grid, movement);
  const auto costed = derive(grid, costing, context);
  if (!costed) return costed.error();
  const Recipe sizing = size_recipe(*grid, movement);
  const auto sized = derive(*costed, sizing, context);
  if (!sized) return sized.error();

  UnitGrid::Derived derived{costing.family_key(*grid) + sizing.family_key(*grid), *sized};
  if (const Patch walls = walls_to_avoid(**costed, movement, starts); !walls.runs.empty()) {
    const double patching = static_cast<double>(walls.runs.size()) * kWorkPerAvoided;
    if (auto error = check_time(patching, context)) return *error;
    const GridPtr avoided = *(*costed)->patched(walls, MemoryUse::scratch);
    derived.avoiding = sizing.size == 1 ? avoided
                                        : derive_incrementally({*costed, *sized}, *avoided,
                                                               sizing.size, context.deadline);
    if (!derived.avoiding) {
      auto fresh = derive_afresh(*avoided, sizing, context);
      if (!fresh) return fresh.error();
      derived.avoiding = *std::move(fresh);
    }
  }
  return unit_grid_on(grid, std::move(derived), movement, context);
}

IndexedGridPtr UnitGrid::indexed_from(const IndexedGrid& snapshot, QueryCache* cache) const {
  IndexedGridPtr indexed;
  if (derived_.by_recipe) indexed = version_by_recipe(snapshot, derived_, cache);
  if (!derived_.avoiding) return indexed;
  return (indexed ? *indexed : snapshot).branch(derived_.avoiding, IndexedGrid::Branch::passing);
}

}  // namespace gridpath
