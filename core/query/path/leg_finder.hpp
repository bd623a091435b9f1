// Finds one leg of a path (from a cell to a target) by the fastest method that the query allows.
//
// The index and jump point search go to one cell. They serve several goals, a range and a partial
// route too, by first listing the few cells at which a cheapest route could end.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/index/index.hpp"
#include "core/query/path/path.hpp"
#include "core/query/unit/unit_grid.hpp"

namespace gridpath {

// Whether `query` may be answered by an index.
bool index_allowed(const PathQuery& query, const UnitGrid& unit);

// Why the algorithm that `query` names cannot serve it, if it cannot.
std::optional<EngineError> check_algorithm(const PathQuery& query, const UnitGrid& unit);

class LegFinder {
 public:
  // `index` is null unless allowed. Work that `max_expanded` does not bound is checked against
  // `context`; see over_budget().
  LegFinder(const PathQuery& query, const UnitGrid& unit, const Index* index,
            const QueryContext& context);

  // `start` is open. If the query needs no waypoints, the route may hold only its last cell.
  Route find(Point start, const Target& target, const SearchLimits& limits);

  // What ran for the last leg, or would have.
  std::string_view algorithm() const;

  // Whether a leg was refused, with the outcome max_expanded, for work that is not allowed.
  bool over_budget() const { return over_budget_; }

 private:
  enum class Method : std::uint8_t { index, jps, astar, dijkstra, dfs };

  std::size_t max_ends() const;
  bool jumps_would_lose(Point start, Point goal) const;
  Route refuse();
  std::optional<std::vector<Point>> list_ends(Point start, const Target& target) const;
  Route to_unreachable(Point start, const Target& target, const SearchLimits& limits);
  Route to_cheapest(Point start, std::vector<Point> ends, SearchLimits limits);
  Route to_cell(Point start, Point end, const SearchLimits& limits);
  Route by_index(Point start, Point end, const SearchLimits& limits);
  Route cell_by_cell(Point start, const Target& target, const SearchLimits& limits);

  const PathQuery& query_;
  const UnitGrid& unit_;
  const Index* index_;
  const QueryContext& context_;
  Method preferred_;
  Method used_;
  bool over_budget_ = false;
};

}  // namespace gridpath
