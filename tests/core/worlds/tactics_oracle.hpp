// Where a unit may stop, from where it reaches a target, and how few turns will do: by brute force.
#pragma once

#include <array>
#include <numeric>

#include "random_world.hpp"

namespace gridpath::test {

inline double least_among(const std::vector<double>& costs, const std::vector<bool>& cells) {
  double least = kUnreachable;
  for (std::size_t cell = 0; cell < costs.size(); ++cell) {
    if (cells[cell]) least = std::min(least, costs[cell]);
  }
  return least;
}

inline std::vector<bool> stopping_places(const RandomWorld& world, const reference::World& seen,
                                         const std::vector<Point>& no_stop, UnitSize size) {
  std::vector<bool> allowed(world.count(), true);
  for (int position = 0; position < world.count() && !no_stop.empty(); ++position) {
    for (const int cell : reference::Drawing(seen).covered(position, size)) {
      if (std::ranges::count(no_stop, world.point(cell)) > 0) allowed[position] = false;
    }
  }
  return allowed;
}

// The engine's grid with the walls of the oracle's world, but for those of `opened`.
inline IndexedGrid walls_of(const RandomWorld& world, const reference::World& seen, Rect opened) {
  Patch patch;
  for (int cell = 0; cell < world.count(); ++cell) {
    const bool is_wall = seen.costs[cell] == 0 && !opened.contains(world.point(cell));
    patch.runs.push_back({world.point(cell), 1, *world.grid().legend().find(is_wall ? "#" : ".")});
  }
  return IndexedGrid(*world.grid().patched(patch));
}

inline std::vector<bool> in_reach_of(const RandomWorld& world, const reference::World& seen,
                                     const PathTarget& target, const Movement& movement) {
  const reference::Drawing drawing(seen);
  const IndexedGrid walls = walls_of(world, seen, target.rect);
  std::vector<bool> hits(world.count());
  for_each_in(target.rect, [&](Point aim) {
    const std::vector<int> steps =
        drawing.steps_from(world.number(aim), static_cast<int>(2 * target.within) + 1,
                           target.metric == Metric::square);
    for (int cell = 0; cell < world.count(); ++cell) {
      const double distance =
          target.metric == Metric::circle ? drawing.distance(cell, world.number(aim)) : steps[cell];
      if (steps[cell] < 0 || distance > target.within + 1e-9) continue;
      hits[cell] = hits[cell] || !target.sight ||
                   !line_of_sight(walls, {world.point(cell), aim, {movement.diagonal}})->blocked_at;
    }
  });
  std::vector<bool> positions(world.count());
  for (int position = 0; position < world.count(); ++position) {
    for (const int cell : drawing.covered(position, movement.size))
      positions[position] = positions[position] || hits[cell];
  }
  return positions;
}

// The fewest runs with which a route can have come to a cell, by its last direction plus one.
class Runs {
 public:
  static Runs at_start() {
    Runs runs;
    runs.counts_[0] = 0;
    return runs;
  }

  int least() const { return std::ranges::min(counts_); }

  void offer(const Runs& before, const reference::Steps::Step& step) {
    int& count = counts_.at(step.direction + 1);
    count = std::min({count, before.least() + 1,
                      step.direction >= 0 ? before.counts_.at(step.direction + 1) : kMany});
  }

 private:
  static constexpr int kMany = 1 << 20;

  std::vector<int> counts_ = std::vector<int>(13, kMany);
};

inline int runs_along(const reference::Steps& steps, const std::vector<int>& cells) {
  Runs runs = Runs::at_start();
  for (std::size_t i = 1; i < cells.size(); ++i) {
    const Runs before = std::exchange(runs, {});
    for (const auto& step : steps.from(cells[i - 1])) {
      if (step.to == cells[i] && step.cost < steps.step_cost(cells[i - 1], cells[i]) + 1e-7)
        runs.offer(before, step);
    }
  }
  return runs.least();
}

// Of the cheapest routes through `stops` to any of `ends`.
inline int fewest_runs(const reference::Steps& steps, const std::vector<int>& stops,
                       const std::vector<bool>& ends) {
  std::vector<Runs> runs(ends.size());
  runs[stops.front()] = Runs::at_start();
  std::vector<double> costs;
  for (const int stop : stops) {
    runs[stop] = std::exchange(runs, std::vector<Runs>(ends.size()))[stop];
    costs = steps.costs_from(stop);
    std::vector<int> order(costs.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](int cell) { return costs[cell]; });
    for (const int cell : order) {
      for (const auto& step : steps.from(cell)) {
        if (costs[cell] + step.cost < costs[step.to] + 1e-7) runs[step.to].offer(runs[cell], step);
      }
    }
  }
  int fewest = Runs().least();
  const double cheapest = least_among(costs, ends);
  for (std::size_t cell = 0; cell < ends.size(); ++cell) {
    if (ends[cell] && costs[cell] < cheapest + 1e-7) fewest = std::min(fewest, runs[cell].least());
  }
  return fewest;
}

}  // namespace gridpath::test
