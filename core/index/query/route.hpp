// The query for one route, on a hierarchy that need not belong to an Index yet.
#pragma once

#include <optional>

#include "core/index/query/upward_search.hpp"

namespace gridpath::indexing {

inline bool can_stand(const Grid& grid, Point p) { return grid.contains(p) && grid.open(p); }

// Both ends are open cells.
Route find_route(const Grid& grid, const Hierarchy& hierarchy, Point start, Point goal,
                 IndexTrace trace);

// The cost, or kNoCost, from the table alone. Nothing if a cheapest route may stay below the core.
// The grid has no links.
std::optional<Cost> cost_if_far(const Hierarchy& hierarchy, const AccessLabel& from,
                                const AccessLabel& to);

}  // namespace gridpath::indexing
