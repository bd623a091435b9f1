// Reduces a query's movement options to a plain grid and a rule, which is all that a search takes.
#pragma once

#include <chrono>
#include <optional>
#include <span>

#include "core/query/query.hpp"

namespace gridpath {

// The map as one unit sees it: a cell is open if the unit can stand there, and has the unit's cost.
class UnitGrid {
 public:
  // `snapshot` must outlive this. `derived` is null if the options change no cell.
  UnitGrid(const Grid& snapshot, GridPtr derived, Diagonal rule)
      : snapshot_(&snapshot), derived_(std::move(derived)), rule_(rule) {}

  const Grid& grid() const { return derived_ ? *derived_ : *snapshot_; }
  Diagonal rule() const { return rule_; }
  bool connected(Point a, Point b) const { return route_exists(grid(), rule_, a, b); }

  // Whether the snapshot's index, if it has one, holds for this unit.
  bool indexable() const { return !derived_ && rule_ == snapshot_->diagonal(); }

 private:
  const Grid* snapshot_;
  GridPtr derived_;
  Diagonal rule_;
};

// Checks the options and applies them. `avoid` spares the cells under a unit at any of `starts`.
Expected<UnitGrid> unit_grid_for(const GridPtr& grid, const Movement& movement,
                                 std::span<const Point> starts, const QueryContext& context);

// Whether a unit at `position` stands on `cell`.
inline bool covers(Point position, std::int32_t size, Point cell) {
  const Point offset = cell - position;
  return offset.x >= 0 && offset.y >= 0 && offset.x < size && offset.y < size;
}

// Adds its own lifetime to a board's avoidable time, if `avoidable`.
class AvoidableTimer {
 public:
  AvoidableTimer(const IndexedGrid& indexed, bool avoidable)
      : indexed_grid_(avoidable ? &indexed : nullptr) {
    if (avoidable) started_ = std::chrono::steady_clock::now();
  }
  AvoidableTimer(const AvoidableTimer&) = delete;
  AvoidableTimer& operator=(const AvoidableTimer&) = delete;
  ~AvoidableTimer() {
    if (indexed_grid_ != nullptr)
      indexed_grid_->add_avoidable_time(std::chrono::steady_clock::now() - started_);
  }

 private:
  const IndexedGrid* indexed_grid_;
  std::chrono::steady_clock::time_point started_;
};

}  // namespace gridpath
