// The queries, on a hierarchy. Index checks the ends first: here they are open cells.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/index/hierarchy.hpp"

namespace gridpath::indexing {

Cost find_cost(const Grid& grid, const Hierarchy& hierarchy, Point start, Point goal);

Route find_route(const Grid& grid, const Hierarchy& hierarchy, Point start, Point goal,
                 IndexTrace trace);

// This one takes any points.
std::optional<std::vector<Cost>> find_matrix(const Grid& grid, const Hierarchy& hierarchy,
                                             std::span<const Point> sources,
                                             std::span<const Point> targets,
                                             const Deadline& deadline);

inline bool can_stand(const Grid& grid, Point p) { return grid.contains(p) && grid.open(p); }

}  // namespace gridpath::indexing
