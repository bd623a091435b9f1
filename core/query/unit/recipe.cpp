#include "core/query/unit/recipe.hpp"

#include <algorithm>
#include <bit>
#include <chrono>
#include <memory>

#include "core/query/checks.hpp"
#include "core/query/unit/footprint.hpp"

namespace gridpath {
namespace {

double work_to_derive(const Grid& source, const Recipe& recipe) {
  const auto cells = static_cast<double>(source.bounds().area());
  const auto [size, clearance] = recipe.reshaping;
  const auto passes = static_cast<double>(std::bit_width(static_cast<unsigned>(size.longest())));
  if (size != 1) return cells * (source.has_plain_steps() ? 8 + passes / 3 : 24 + 6 * passes);
  if (!clearance.changes_no_cell()) return cells * (clearance.within == 1 ? 24 : 48);
  const auto moves_walls = [&](const auto& entry) {
    return (entry.second == kWall) != (source.weights()[entry.first] == kWall);
  };
  return std::ranges::any_of(recipe.weights, moves_walls) ? 3 * cells : 0;
}

}  // namespace

std::string Recipe::family_key(const Grid& source) const {
  std::string key(1, 'G');
  append_key(key, source.width(), source.height(), reshaping.size, reshaping.clearance, add_wall,
             diagonal_cost.value_or(kRootTwo), weights.size());
  for (const auto& [id, weight] : weights) append_key(key, id, weight);
  return key;
}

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
  recipe.add_wall = movement.size != 1 || !movement.avoid.empty();
  for (std::size_t id = 0; recipe.add_wall && id < grid.weights().size(); ++id) {
    recipe.add_wall = grid.weights()[id] != kWall || recipe.weights.contains(id);
  }
  return recipe;
}

Recipe clearance_recipe(const Movement& movement) {
  const auto [within, add] = movement.clearance;
  if (movement.clearance.changes_no_cell()) return {};
  return {.reshaping = {.clearance = {std::min(within, kMaxRange), add}}};
}

// Units too large for the grid are all alike: they fit nowhere.
Recipe size_recipe(const Grid& grid, const Movement& movement) {
  return {.reshaping = {may_fit(grid.lattice(), movement.size) ? movement.size : kMaxSide + 1}};
}

std::optional<EngineError> check_time(double work, const QueryContext& context) {
  constexpr double kBriefWork = 1e6;
  const std::chrono::nanoseconds time(static_cast<std::int64_t>(work));
  if (work <= kBriefWork || context.deadline.leaves(time)) return std::nullopt;
  return context.is_trial() ? over_budget() : timed_out("applying the movement fields");
}

Expected<GridPtr> derive_afresh(const Grid& source, const Recipe& recipe,
                                const QueryContext& context) {
  if (auto error = check_time(work_to_derive(source, recipe), context)) return *error;
  if (!recipe.reshaping.changes_nothing()) return reshaped(source, recipe.reshaping);

  auto legend = std::make_shared<Legend>(source.legend());
  for (const auto& [id, weight] : recipe.weights) (void)legend->set((*legend)[id].name, weight);
  if (recipe.add_wall) {
    if (const auto id = legend->set(Legend::hidden_name('w', kWall), kWall); !id) return id.error();
  }
  return source.patched({.legend = std::move(legend), .diagonal_cost = recipe.diagonal_cost},
                        MemoryUse::caches);
}

Expected<GridPtr> derive(const GridPtr& source, const Recipe& recipe, const QueryContext& context) {
  if (recipe.changes_nothing()) return source;
  const std::string family = recipe.family_key(*source);
  std::string key(1, 'g');
  append_key(key, source->serial());
  key += family;
  QueryCache* cache = context.cache;
  if (GridPtr known = cache != nullptr ? cache->find<Grid>(key) : nullptr) return known;
  const Work copying_legend{static_cast<double>(source->legend().size()) * kWorkPerOption};
  if (!context.allows(work_of_pass(*source)) || !context.allows(copying_legend)) {
    return over_budget();
  }
  if (cache == nullptr) return derive_afresh(*source, recipe, context);

  const auto latest = cache->find<Derivation>(family);
  GridPtr grid;
  if (latest && std::ranges::equal(latest->source->weights(), source->weights())) {
    grid = derive_incrementally(*latest, *source, recipe.reshaping, context.deadline);
  }
  if (!grid) {
    auto fresh = derive_afresh(*source, recipe, context);
    if (!fresh) return fresh;
    grid = *std::move(fresh);
  }
  cache->put(family, std::make_shared<Derivation>(Derivation{source, grid}),
             source->memory_bytes() + grid->memory_bytes());
  cache->put(std::move(key), grid, grid->memory_bytes());
  return grid;
}

}  // namespace gridpath
