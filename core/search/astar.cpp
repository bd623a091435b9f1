// A* and Dijkstra: one best-first search, with and without an estimate of the cost to go.
#include <bit>

#include "core/search/arrivals.hpp"
#include "core/search/bucket_queue.hpp"
#include "core/search/cpu.hpp"
#include "core/search/onward_moves.hpp"
#include "core/search/progress.hpp"
#include "core/search/scratch.hpp"

namespace gridpath {
namespace {

struct OpenCell {
  Arrival arrival;
  std::uint32_t cell;
};

struct BestFirstScratch {
  Arrivals arrivals;
  BucketQueue<OpenCell> queue;

  std::size_t memory_bytes() const { return arrivals.memory_bytes() + queue.memory_bytes(); }
};

// A guide gives a consistent estimate of the cost to go, and tells an end.
struct OneGoalGuide {
  Point goal;
  Cost per_long_step;
  Cost per_short_step;

  Cost estimate(Point p) const {
    const auto dx = static_cast<std::uint32_t>(std::abs(goal.x - p.x));
    const auto dy = static_cast<std::uint32_t>(std::abs(goal.y - p.y));
    return std::max(dx, dy) * per_long_step + std::min(dx, dy) * per_short_step;
  }
  bool ends_at(Point p) const { return p == goal; }
};

struct AreaGuide {
  const TargetArea& area;
  Diagonal rule;
  Weight scale;

  Cost estimate(Point p) const { return scale == 0 ? 0 : area.length_at_least(rule, p) * scale; }
  bool ends_at(Point p) const { return area.contains(p); }
};

template <bool kUniform, class Guide>
Route best_first(const Grid& grid, Diagonal rule, Point start, const Guide guide,
                 const SearchLimits& limits, Progress& progress) {
  const Scratch<BestFirstScratch> scratch;
  Arrivals& arrivals = scratch->arrivals;
  BucketQueue<OpenCell>& queue = scratch->queue;
  const OnwardMoves& onward = onward_moves(rule, kUniform);
  const Weight plain = grid.min_weight();
  // A partial route may end on any cell within max_cost, however hopeless its estimate.
  const Cost max_cost = limits.max_cost;
  const Cost max_estimate = limits.partial ? kNoCost : max_cost;

  arrivals.reset(grid, Arrival::never());
  queue.reset(guide.estimate(start), kDiagonalLength * 2 * grid.max_weight());
  queue.push(queue.floor(), {arrivals[start] = Arrival(0, 0), pack_point(start)});
  while (!queue.empty()) {
    const OpenCell open = queue.pop();
    const Point at = unpack_point(open.cell);
    if (arrivals[at] != open.arrival) continue;  // Reached more cheaply since it was queued.
    const Cost cost = open.arrival.cost();
    if (cost > max_cost || queue.floor() > max_estimate) {
      progress.passed_max_cost();
      continue;
    }
    if (!progress.expand(scratch, at, cost, open.cell)) break;
    if (guide.ends_at(at)) return progress.found(cost, turns_to(arrivals, at));

    unsigned moves = cost == 0 ? legal_moves(grid, rule, at)
                               : onward[open.arrival.direction()][neighbourhood(grid, at)];
    for (; moves != 0; moves &= moves - 1) {
      const int direction = std::countr_zero(moves);
      const Point next = at + kSteps[direction];
      const Cost next_cost = cost + step_length(direction) * (kUniform ? plain : grid.weight(next));
      Arrival& known = arrivals[next];
      if (next_cost >= known.cost()) continue;
      known = Arrival(next_cost, direction);
      queue.push(next_cost + guide.estimate(next), {known, pack_point(next)});
    }
  }
  return progress.failed(pack_point(start), [&](std::uint64_t cell) {
    return turns_to(arrivals, unpack_point(cell));
  });
}

// `scale` weighs the estimate: the cheapest weight on the grid, or 0 for none.
Route search_best_first(const Grid& grid, Diagonal rule, Point start, const Target& target,
                        const SearchLimits& limits, Weight scale) {
  const TargetArea area(target);
  Progress progress(limits, area);
  if (target.goals.size() != 1 || target.range != 0 || target.flee) {
    return best_first<false>(grid, rule, start, AreaGuide{area, rule, scale}, limits, progress);
  }
  const OneGoalGuide guide{target.goals.front(), kStraightLength * scale,
                           (open_distance(rule, {1, 1}) - kStraightLength) * scale};
  return with_best_instructions([&] {
    return grid.uniform() ? best_first<true>(grid, rule, start, guide, limits, progress)
                          : best_first<false>(grid, rule, start, guide, limits, progress);
  });
}

}  // namespace

Route astar(const Grid& grid, Diagonal rule, Point start, const Target& target,
            const SearchLimits& limits) {
  return search_best_first(grid, rule, start, target, limits, grid.min_weight());
}

Route dijkstra(const Grid& grid, Diagonal rule, Point start, const Target& target,
               const SearchLimits& limits) {
  return search_best_first(grid, rule, start, target, limits, 0);
}

}  // namespace gridpath
