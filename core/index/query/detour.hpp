// Finds the way round new walls, on a grid whose older index has a subgoal graph: A* from corner to
// corner, with the old distances as its estimate (after Bono, Gerevini, Harabor and Stuckey, "Path
// Planning with CPD Heuristics", IJCAI 2019). That estimate is exact but for the new walls, so the
// search stays near the old route.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/index/index.hpp"

namespace gridpath::indexing {

class Detours {
 public:
  // `changed` has every cell that has become a wall, and no step has become cheaper. Nothing if the
  // grids have no subgoal graphs, or the walls have too many corners.
  static std::optional<Detours> find(const Index& index, const Grid& grid,
                                     std::span<const Point> changed);

  // A cheapest route between two open cells. Nothing if there is none, or it takes too long. The
  // outcome max_expanded means that more than `most_queries` of the index might find it.
  std::optional<Route> route(const Index& index, const Grid& grid, Point start, Point goal,
                             std::size_t most_queries) const;

  std::size_t memory_bytes() const { return new_corners_.size() * sizeof(Point); }

 private:
  std::vector<Point> new_corners_;
};

}  // namespace gridpath::indexing
