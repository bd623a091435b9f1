// The methods that rest on something built beforehand: a snapshot's own index, an older version's,
// and the overlay. Each gives a cheapest route, or nothing, and then a direct search has to.
#pragma once

#include <chrono>
#include <optional>
#include <span>
#include <string_view>

#include "core/query/unit/unit_grid.hpp"

namespace gridpath {

class IndexedRouter {
 public:
  // `indexed` is the snapshot that `unit` was made from, and must outlive this.
  IndexedRouter(const IndexedGrid& indexed, const UnitGrid& unit, const QueryContext& context);

  // The index of the unit's own grid, or null.
  const Index* index() const { return view_ ? view_->index() : nullptr; }

  // Whether by_index() or by_older_index() may have an answer.
  bool has_an_index() const { return view_ && view_->built().index; }

  // A range needs one sheet of plain squares.
  // With `cost_only`, the route may hold only its last cell. The outcome max_expanded means that
  // the context does not allow the work.
  std::optional<Route> by_index(Point start, const Target& target, const SearchLimits& limits,
                                bool cost_only) const;
  std::optional<Route> by_older_index(Point start, const Target& target,
                                      const SearchLimits& limits) const;

  // `ends` are open, and joined to the start.
  bool has_overlay() const { return view_ && view_->built().overlay; }
  std::optional<Route> by_overlay(Point start, std::span<const Point> ends,
                                  const SearchLimits& limits) const;

  // Returns search(), and counts its time as time that new indexes would have saved.
  template <class Search>
  Route timed(Search search) const {
    const auto started = std::chrono::steady_clock::now();
    Route route = search();
    indexed_->lineage()->add_search_time(std::chrono::steady_clock::now() - started, route.cost);
    return route;
  }

 private:
  bool allows_a_pass() const { return context_.allows({work_of_pass(indexed_->grid()).total}); }

  const QueryContext& context_;
  IndexedGridPtr derived_;  // Null unless the unit's options change cells.
  const IndexedGrid* indexed_;
  std::shared_ptr<const IndexView> view_;
};

// What one jump may take on open ground, where it reads the bitmaps 64 cells at a time.
inline Work work_of_scan(const Grid& grid) { return {static_cast<double>(grid.open_cells()) / 32}; }

}  // namespace gridpath
