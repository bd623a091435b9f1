// Finds one leg of a path (from a cell to a target) by the fastest method that the query allows.
//
// Several goals, a range and a partial route are served by first listing the few cells at which a
// cheapest route could end.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/query/path/indexed_router.hpp"
#include "core/query/path/path.hpp"

namespace gridpath {

// Whether the query is promised the same waypoints on every run, and in every release.
inline bool has_fixed_waypoints(const PathQuery& query) {
  return query.algorithm != Algorithm::automatic || query.deterministic || query.max_expanded;
}

// Whether any cheapest route will do for `query`, and no particular search has to find it.
bool is_free_to_choose(const PathQuery& query);

// Why the algorithm that `query` names cannot serve it, if it cannot.
std::optional<EngineError> check_algorithm(const PathQuery& query, const UnitGrid& unit);

class LegFinder {
 public:
  // `unit` was made from `indexed`. Work that `max_expanded` does not bound is checked against
  // `context`; see over_budget().
  LegFinder(const IndexedGrid& indexed, const PathQuery& query, const UnitGrid& unit,
            const QueryContext& context);

  // `start` is open. If the query needs no waypoints, the route may hold only its last cell.
  Route find(Point start, const Target& target, const SearchLimits& limits);

  // What ran for the last leg, or would have.
  std::string_view algorithm() const;

  // Whether a leg was refused, with the outcome max_expanded, for work that is not allowed.
  bool over_budget() const { return over_budget_; }

  // The index of the unit's own grid, if the query may use it.
  const Index* index() const { return router_ ? router_->index() : nullptr; }

  // Roughly how long the last leg's method takes for each node that it expands.
  double work_per_expansion() const;

  // The reachable cells at which a route can first come to the target, or more than `most` of them.
  // Nothing if there are too many to look at. It is no flight.
  std::optional<std::vector<Point>> list_ends(Point start, const Target& target,
                                              std::size_t most) const;

 private:
  enum class Method : std::uint8_t { index, older_index, overlay, jps, astar, dijkstra, dfs };

  std::optional<Route> look_up(Point start, const Target& target, const SearchLimits& limits);
  Route search(Point start, const Target& target, const SearchLimits& limits);
  std::size_t max_ends() const;
  Route refuse();
  Route answered_by(Method method, Route route);
  Route to_unreachable(Point start, const Target& target, const SearchLimits& limits);
  Route to_cheapest(Point start, std::vector<Point> ends, SearchLimits limits);
  Route by_jumps(Point start, Point end, const SearchLimits& limits);
  Route by_overlay(Point start, std::span<const Point> ends, const Target& target,
                   const SearchLimits& limits);
  Route cell_by_cell(Point start, const Target& target, const SearchLimits& limits);

  const PathQuery& query_;
  const UnitGrid& unit_;
  const QueryContext& context_;
  std::optional<IndexedRouter> router_;
  Method direct_;  // The search to fall back on.
  Method used_;
  bool over_budget_ = false;
};

}  // namespace gridpath
