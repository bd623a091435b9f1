// Reduces a query's movement options to a plain grid and a rule, which is all that a search takes.
#pragma once

#include <span>
#include <string>

#include "core/query/query.hpp"

namespace gridpath {

// The map as one unit sees it: a cell is open if the unit can stand there, and has the unit's cost.
class UnitGrid {
 public:
  // The grids that the options made, in turn. Each is null if its options change no cell.
  struct Derived {
    std::string recipe;  // Names the costs and `size`, which many queries will share.
    GridPtr by_recipe;
    GridPtr avoiding;
  };

  // `snapshot` must outlive this.
  UnitGrid(const Grid& snapshot, Derived derived, Diagonal rule)
      : derived_(std::move(derived)),
        grid_(derived_.avoiding    ? derived_.avoiding.get()
              : derived_.by_recipe ? derived_.by_recipe.get()
                                   : &snapshot),
        rule_(rule) {}

  const Grid& grid() const { return *grid_; }
  Diagonal rule() const { return rule_; }
  bool connected(Point from, Point to) const { return grid_->connected(from, to, rule_, &memo_); }

  // Indexes hold only under the grid's own rule.
  bool indexable() const { return rule_ == grid_->diagonal(); }

  // This grid as a version of `snapshot`, with the indexes that it inherits or has earned. Null if
  // it is the snapshot itself.
  IndexedGridPtr indexed_from(const IndexedGrid& snapshot, QueryCache* cache) const;

 private:
  Derived derived_;
  const Grid* grid_;
  Diagonal rule_;
  mutable Reach::Memo memo_;
};

// Checks the options and applies them. `avoid` spares the cells under a unit at any of `starts`.
Expected<UnitGrid> unit_grid_for(const GridPtr& grid, const Movement& movement,
                                 std::span<const Point> starts, const QueryContext& context);

}  // namespace gridpath
