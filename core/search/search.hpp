// The direct searches. Each needs an open start inside the grid, uses scratch of the calling
// thread, and returns the same route for the same cells and arguments. None looks at connectivity:
// ask Grid::connected() first, or an unreachable goal costs a search of the start's whole region.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "core/grid/deadline.hpp"
#include "core/grid/grid.hpp"

namespace gridpath {

// No two cells of a floor are further apart, on any layout.
inline constexpr std::int32_t kMaxRange = 2 * kMaxSide;

// Where a search may end: within `range` steps (Lattice::steps()) of any goal, or, with
// `flee`, further than that from all of them. Goals are inside the grid, and may be walls.
struct Target {
  std::span<const Point> goals;
  std::int32_t range = 0;
  bool flee = false;
};

struct SearchLimits {
  Cost max_cost = kNoCost;
  std::uint64_t max_expanded = std::numeric_limits<std::uint64_t>::max();
  Deadline deadline;

  // A search that fails returns its route to the expanded cell nearest a goal in a straight line
  // (furthest from the goals, with `flee`), the cheapest among equals. A* and Dijkstra then expand
  // every cell within `max_cost`; jump point search knows only its jump points.
  bool partial = false;

  // Receives the first `trace_limit` expanded cells.
  std::vector<Point>* trace = nullptr;
  std::size_t trace_limit = 0;
};

enum class Outcome : std::uint8_t { found, unreachable, max_cost, max_expanded, timeout };

struct Route {
  Outcome outcome = Outcome::unreachable;
  Cost cost = kNoCost;
  std::uint64_t expanded = 0;
  std::vector<Point> turns;  // The ends and the turning points; empty if there is no route.
};

// Cheapest routes on any ground, under any rule.
Route astar(const Grid& grid, Diagonal rule, Point start, const Target& target,
            const SearchLimits& limits = {});
Route dijkstra(const Grid& grid, Diagonal rule, Point start, const Target& target,
               const SearchLimits& limits = {});

// Greedy depth-first search: the first route found, not the cheapest.
Route greedy_dfs(const Grid& grid, Diagonal rule, Point start, const Target& target,
                 const SearchLimits& limits = {});

// Jump point search needs plain squares of one cost, and the rule never or no_corners.
bool jps_serves(const Grid& grid, Diagonal rule);
Route jump_point_search(const Grid& grid, Diagonal rule, Point start, Point goal,
                        const SearchLimits& limits = {});

}  // namespace gridpath
