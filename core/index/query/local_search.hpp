// An indexed query costs the same however near its ends are. Where search spaces are large, as on
// weighted ground or among scattered trees, a direct search on a small budget answers near pairs
// sooner.
#pragma once

#include <cstdint>
#include <optional>

#include "core/index/build/build_control.hpp"

namespace gridpath::indexing {

struct Hierarchy;

struct LocalSearch {
  std::int32_t reach = 0;    // It is tried for ends up to this many cells apart.
  std::uint64_t budget = 0;  // In expanded nodes.

  // A cheapest route, or nothing if the ends are out of reach or the budget ran out.
  std::optional<Route> find(const Grid& grid, Point start, Point goal, IndexTrace trace = {}) const;
};

// Tries both ways on sample pairs, further and further apart, for as long as searching pays. It
// counts nodes, not time, so the choice is repeatable.
LocalSearch choose_local_search(const Grid& grid, const Hierarchy& hierarchy,
                                BuildControl& control);

}  // namespace gridpath::indexing
