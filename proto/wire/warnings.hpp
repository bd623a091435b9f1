// Warnings of terrains that a query's `costs` name, and that the grid lacks.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/query/game/game_queries.hpp"

namespace gridpath::wire {

using Warnings = std::vector<std::string>;

// A few at most, and no two of one name.
Warnings unknown_terrains(const Legend& legend, std::span<const Terrain> costs,
                          std::span<const ConnectedPair> pairs = {});

template <class Query>
Warnings warnings_of(const Grid& grid, const Query& query) {
  if (query.movement.costs.empty()) return {};
  return unknown_terrains(grid.legend(), query.movement.costs);
}

inline Warnings warnings_of(const Grid& grid, const ChokepointsQuery& query) {
  return unknown_terrains(grid.legend(), query.movement.costs, query.keep_connected);
}

}  // namespace gridpath::wire
