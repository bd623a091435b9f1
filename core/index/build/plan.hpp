// What can be decided about a build from one pass over the grid's bitmap.
#pragma once

#include <chrono>
#include <cstddef>
#include <optional>

#include "core/index/graph/graph.hpp"

namespace gridpath::indexing {

// How much to spend on speed. Any plan gives the same costs.
struct Plan {
  NodeId core_size = 0;
  std::size_t label_bytes = 0;
  std::size_t block_label_bytes = 0;
};

// Nothing if the grid is so far past a budget that trying would only waste the time.
std::optional<Plan> plan_for(const Grid& grid, const IndexOptions& options);

std::chrono::microseconds expected_build_time(const Grid& grid);

}  // namespace gridpath::indexing
