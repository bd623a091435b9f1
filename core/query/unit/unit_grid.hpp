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
    struct Kept {
      std::string name;  // Of the options, which other queries share.
      GridPtr grid;
    };

    Kept lasting;     // See Movement::lasting().
    Kept zoned;       // If the zones have been seen before.
    GridPtr passing;  // By all the rest.
    GridPtr ground;
  };

  // `snapshot` must outlive this.
  UnitGrid(const Grid& snapshot, Diagonal rule) : grid_(&snapshot), rule_(rule) {}
  UnitGrid(const Grid& snapshot, Derived derived, Diagonal rule);

  const Grid& grid() const { return *grid_; }
  Diagonal rule() const { return rule_; }
  bool connected(Point from, Point to) const { return grid_->connected(from, to, rule_, &memo_); }

  // The cells that the unit stands on: the grid with every option but `size`.
  const Grid& ground() const { return derived_ ? *derived_->ground : *grid_; }

  // grid(), to be kept; null if it is the snapshot itself.
  GridPtr derived_grid() const;

  // Indexes hold only under the grid's own rule.
  bool indexable() const { return rule_ == grid_->diagonal(); }

  // This grid as a version of `snapshot`, with the indexes that it inherits or has earned. Null if
  // it is the snapshot itself.
  IndexedGridPtr indexed_from(const IndexedGrid& snapshot, QueryCache* cache) const;

 private:
  std::optional<Derived> derived_;
  const Grid* grid_;
  Diagonal rule_;
  mutable Reach::Memo memo_;
};

// Checks the options and applies them. `avoid` and `leave_wall` are for a unit at any of `starts`.
Expected<UnitGrid> unit_grid_for(const GridPtr& grid, const Movement& movement,
                                 std::span<const Point> starts, const QueryContext& context);

// The same, for options that have been checked.
Expected<UnitGrid> apply_movement(const GridPtr& grid, const Movement& movement,
                                  std::span<const Point> starts, const QueryContext& context);

// Whether the cache has the grid with these zones and no other option.
bool zones_are_kept(const Grid& grid, std::span<const Zone> zones, QueryCache* cache);

// Whether `avoid` spares a unit at `start` any cell, so that it has ground of its own.
bool stands_on_avoided(const Lattice& lattice, Point start, const Movement& movement);

}  // namespace gridpath
