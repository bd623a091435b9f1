// The movement options that change a whole grid. Each step is kept in the cache, and after an edit
// is patched from the last version's.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/query/query.hpp"
#include "core/query/unit/derived_grid.hpp"

namespace gridpath {

// One step from a grid to another: new costs, or else a reshaping.
struct Recipe {
  std::map<TerrainId, Weight> weights;
  bool add_wall = false;
  std::optional<DiagonalCost> diagonal_cost;
  Reshaping reshaping;

  bool changes_nothing() const {
    return weights.empty() && !add_wall && !diagonal_cost && reshaping.changes_nothing();
  }

  // Names the recipe on any snapshot of this shape.
  std::string family_key(const Grid& source) const;
};

bool changes_diagonal_cost(const Grid& grid, const Movement& movement);

// In the order that they apply.
Recipe cost_recipe(const Grid& grid, const Movement& movement);
Recipe clearance_recipe(const Movement& movement);
Recipe size_recipe(const Grid& grid, const Movement& movement);

Expected<GridPtr> derive(const GridPtr& source, const Recipe& recipe, const QueryContext& context);

// With no cache.
Expected<GridPtr> derive_afresh(const Grid& source, const Recipe& recipe,
                                const QueryContext& context);

// A half-made grid is of no use, so a step does not begin unless it should end by the deadline. One
// of under a millisecond is always taken.
std::optional<EngineError> check_time(double work, const QueryContext& context);

inline constexpr double kWorkPerOption = 256;  // A terrain, or an avoided cell.

}  // namespace gridpath
