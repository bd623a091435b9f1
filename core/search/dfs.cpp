// Greedy depth-first search. The table of arrivals is its stack: each cell names its parent.
#include <bit>

#include "core/search/arrivals.hpp"
#include "core/search/progress.hpp"
#include "core/search/scratch.hpp"

namespace gridpath {
namespace {

// The first direction, in kSteps order, to an unentered neighbour nearest the goal, or -1.
int greediest_move(const Grid& grid, Diagonal rule, const TargetArea& area, Arrivals& arrivals,
                   Point at) {
  int chosen = -1;
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  for (unsigned moves = legal_moves(grid, rule, at); moves != 0; moves &= moves - 1) {
    const int direction = std::countr_zero(moves);
    const Point next = at + kSteps[direction];
    if (arrivals[next] != Arrival::never()) continue;
    if (const std::int64_t remoteness = area.remoteness(next); remoteness < least) {
      least = remoteness;
      chosen = direction;
    }
  }
  return chosen;
}

}  // namespace

Route greedy_dfs(const Grid& grid, Diagonal rule, Point start, const Target& target,
                 const SearchLimits& limits) {
  const TargetArea area(target);
  Progress progress(limits, area);
  const Scratch<Arrivals> scratch;
  Arrivals& arrivals = *scratch;
  arrivals.reset(grid, Arrival::never());
  arrivals[start] = Arrival(0, 0);

  for (Point at = start; progress.expand(scratch, at, arrivals[at].cost(), pack_point(at));) {
    if (area.contains(at)) {
      const Cost cost = arrivals[at].cost();
      if (cost <= limits.max_cost) return progress.found(cost, turns_to(arrivals, at));
      progress.passed_max_cost();  // The first route found is the only one on offer.
      break;
    }
    int direction = greediest_move(grid, rule, area, arrivals, at);
    while (direction < 0 && at != start) {
      at = at - kSteps[arrivals[at].direction()];
      direction = greediest_move(grid, rule, area, arrivals, at);
    }
    if (direction < 0) break;
    const Point next = at + kSteps[direction];
    arrivals[next] = Arrival(arrivals[at].cost() + step_cost(grid, next, direction), direction);
    at = next;
  }
  return progress.failed(pack_point(start), [&](std::uint64_t cell) {
    return turns_to(arrivals, unpack_point(cell));
  });
}

}  // namespace gridpath
