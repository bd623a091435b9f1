// Compiles the searches for each topology.
#include "core/search/search.hpp"

#include "core/search/best_first.hpp"
#include "core/search/depth_first.hpp"

namespace gridpath {

Route astar(const Grid& grid, Diagonal rule, Point start, const Target& target,
            const SearchLimits& limits) {
  return with_topology(grid, rule, [&](const auto& topology) {
    return best_first(topology, start, target, limits, true);
  });
}

Route dijkstra(const Grid& grid, Diagonal rule, Point start, const Target& target,
               const SearchLimits& limits) {
  return with_topology(grid, rule, [&](const auto& topology) {
    return best_first(topology, start, target, limits, false);
  });
}

Route greedy_dfs(const Grid& grid, Diagonal rule, Point start, const Target& target,
                 const SearchLimits& limits) {
  return with_topology(grid, rule, [&](const auto& topology) {
    return depth_first(topology, start, target, limits);
  });
}

}  // namespace gridpath
