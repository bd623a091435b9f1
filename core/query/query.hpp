// What all queries share. Each operation checks its own query.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>
#include <vector>

#include "core/grid/legend.hpp"
#include "core/grid/types.hpp"
#include "core/query/indexed_grid.hpp"
#include "core/query/query_cache.hpp"
#include "core/search/search.hpp"

namespace gridpath {

// How the unit moves, where that differs from what the grid says.
struct Movement {
  std::optional<Diagonal> diagonal;
  std::vector<Terrain> costs;  // Over the legend. Terrains that the grid lacks are ignored.
  std::vector<Point> avoid;    // Walls, but for those under the unit at its start.
  std::int32_t size = 1;       // The unit covers size x size cells, from its position.
};

// What the caller allows a query, whatever it asks for.
struct QueryContext {
  // Past it, a path has status gave_up and any other operation fails with ErrorKind::timeout.
  Deadline deadline;

  // Without one, derived grids and flow fields are made again for each query.
  QueryCache* cache = nullptr;

  // The most waypoints, cells or costs in an answer; more fails with ErrorKind::too_large.
  std::size_t max_items = std::numeric_limits<std::size_t>::max();
};

struct QueryStats {
  std::string_view algorithm;  // What really ran; a string literal.
  std::uint64_t expanded = 0;
};

}  // namespace gridpath
