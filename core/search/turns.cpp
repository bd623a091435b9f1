#include "core/search/turns.hpp"

namespace gridpath {

std::vector<Point> cells_along(const WorldTopology& topology, std::span<const Point> turns,
                               std::size_t count) {
  const Lattice& lattice = topology.grid().lattice();
  std::vector<Point> cells(count);
  Point* out = cells.data();
  for (std::size_t i = 0; i + 1 < turns.size(); ++i) {
    const Point from = *out = turns[i];
    if (topology.jump(from, turns[i + 1])) {
      ++out;
      continue;
    }
    if (lattice.is_square()) {
      const Point step = unit_step(turns[i + 1] - from);
      const std::int32_t steps = steps_across(turns[i + 1] - from);
      for (std::int32_t n = 1; n < steps; ++n) out[n] = from + step * n;
      out += steps;
      continue;
    }
    const std::optional<Run> run = lattice.run(from, turns[i + 1]);
    if (!run) continue;
    const Point first = lattice.offset(lattice.parity(from), run->direction);
    const Point two = first + lattice.offset(lattice.parity(from + first), run->direction);
    for (std::int32_t pair = 0; 2 * pair < run->steps; ++pair) {
      out[std::ptrdiff_t{2} * pair] = from + two * pair;
      out[std::ptrdiff_t{2} * pair + 1] = from + two * pair + first;
    }
    out += run->steps;
  }
  if (!turns.empty()) *out = turns.back();
  return cells;
}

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
