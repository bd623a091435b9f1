#include "core/search/turns.hpp"

namespace gridpath {

std::size_t count_cells(const Grid& grid, Diagonal rule, std::span<const Point> turns) {
  return with_topology(grid, rule,
                       [&](const auto& topology) { return count_cells(topology, turns); });
}

std::vector<Point> cells_along(const Grid& grid, Diagonal rule, std::span<const Point> turns) {
  return with_topology(grid, rule,
                       [&](const auto& topology) { return cells_along(topology, turns); });
}

void extend_route(const Grid& grid, Diagonal rule, std::vector<Point>& turns,
                  std::span<const Point> more) {
  with_topology(grid, rule, [&](const auto& topology) {
    for (const Point next : more) append_turn(topology, turns, next);
  });
}

}  // namespace gridpath
