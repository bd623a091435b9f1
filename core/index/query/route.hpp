// The query for one route, on a hierarchy that need not belong to an Index yet.
#pragma once

#include "core/index/hierarchy.hpp"

namespace gridpath::indexing {

inline bool can_stand(const Grid& grid, Point p) { return grid.contains(p) && grid.open(p); }

// Both ends are open cells.
Route find_route(const Grid& grid, const Hierarchy& hierarchy, Point start, Point goal,
                 IndexTrace trace);

}  // namespace gridpath::indexing
