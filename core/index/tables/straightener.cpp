#include "core/index/tables/straightener.hpp"

#include <algorithm>

#include "core/index/graph/runs.hpp"

namespace gridpath::indexing {
namespace {

bool one_weight(const Grid& grid, Point from, Point to) {
  const Point step = unit_step(to - from);
  const Weight weight = grid.weight(to);
  for (Point at = from; at != to; at = at + step) {
    if (grid.weight(at) != weight) return false;
  }
  return true;
}

}  // namespace

bool head_alike(const SquareTopology& /*topology*/, Point from, Point to, Point other, Point end) {
  return unit_step(to - from) == unit_step(end - other);
}

// A leg that might be a jump is left alone.
bool head_alike(const WorldTopology& topology, Point from, Point to, Point other, Point end) {
  if (topology.may_jump(from, to) || topology.may_jump(to, other) ||
      topology.may_jump(other, end)) {
    return false;
  }
  const Lattice& lattice = topology.grid().lattice();
  const std::optional<Run> first = lattice.run(from, to);
  const std::optional<Run> second = lattice.run(other, end);
  return first && second && first->direction == second->direction;
}

std::optional<Point> swap_runs(const SquareTopology& topology, Side /*side*/,
                               std::array<Point, 3> runs) {
  const Grid& grid = topology.grid();
  const auto [from, turn, to] = runs;
  const Point swapped = from + (to - turn);
  if (!grid.contains(swapped) || !run_is_legal(grid, from, swapped) ||
      !run_is_legal(grid, swapped, to)) {
    return std::nullopt;
  }
  const bool same_cost =
      grid.uniform() || (one_weight(grid, from, turn) && one_weight(grid, turn, to) &&
                         one_weight(grid, from, swapped) && one_weight(grid, swapped, to));
  return same_cost ? std::optional(swapped) : std::nullopt;
}

std::optional<Point> swap_runs(const WorldTopology& topology, Side side,
                               std::array<Point, 3> runs) {
  if (side == kBackward) std::ranges::reverse(runs);
  const auto [from, turn, to] = runs;
  const Lattice& lattice = topology.grid().lattice();
  const Centre a = lattice.centre(from);
  const Centre b = lattice.centre(turn);
  const Centre c = lattice.centre(to);
  const Point swapped = lattice.place_of({a.u + c.u - b.u, a.v + c.v - b.v, a.floor});
  if (!lattice.floor_bounds(a.floor).contains(swapped)) return std::nullopt;

  const Cost first = leg_cost(topology, from, swapped);
  const Cost second = first == kNoCost ? kNoCost : leg_cost(topology, swapped, to);
  if (second == kNoCost || topology.may_jump(from, swapped) || topology.may_jump(swapped, to)) {
    return std::nullopt;
  }
  const bool same_cost =
      first + second == leg_cost(topology, from, turn) + leg_cost(topology, turn, to);
  return same_cost ? std::optional(swapped) : std::nullopt;
}

}  // namespace gridpath::indexing
