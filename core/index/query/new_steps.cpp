#include "core/index/query/new_steps.hpp"

#include <algorithm>

#include "core/grid/world_topology.hpp"

namespace gridpath::indexing {
namespace {

struct NewStep {
  Point from;
  Point to;
  Cost cost;
};

void add_new_steps(const WorldTopology& was, const WorldTopology& is, Point from,
                   std::vector<NewStep>& steps) {
  if (!is.grid().open(from)) return;
  is.successors(from, [&](Point to, Cost cost, Move) {
    bool is_new = true;
    if (was.grid().open(from)) {
      was.successors(from, [&](Point old, Cost then, Move) { is_new &= old != to || then > cost; });
    }
    if (is_new) steps.push_back({from, to, cost});
  });
}

void sort_and_drop_repeats(std::vector<Point>& cells) {
  std::ranges::sort(cells, reads_before);
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
}

// The cheapest goal by an old route, or by being there: it may have been a wall.
std::pair<Cost, Point> way_on(const Index& index, Point from, std::span<const Point> goals) {
  if (std::ranges::find(goals, from) != goals.end()) return {0, from};
  if (goals.size() == 1) return {index.cost(from, goals[0]), goals[0]};
  const Route route = index.route_to_nearest(from, goals, 0);
  return {route.cost, route.turns.empty() ? from : route.turns.back()};
}

}  // namespace

std::optional<NewSteps> NewSteps::find(const Index& index, const Grid& grid,
                                       std::span<const Point> changed) {
  const WorldTopology was(*index.grid(), grid.diagonal());
  const WorldTopology is(grid, grid.diagonal());
  std::vector<Point> tails;
  for (const Point cell : changed) is.dependents(cell, [&](Point each) { tails.push_back(each); });
  sort_and_drop_repeats(tails);
  std::vector<NewStep> steps;
  for (const Point tail : tails) add_new_steps(was, is, tail, steps);

  NewSteps found;
  std::vector<Point>& ends = found.ends_;
  for (const NewStep& step : steps) ends.insert(ends.end(), {step.from, step.to});
  sort_and_drop_repeats(ends);
  if (ends.size() > kMostEnds) return std::nullopt;
  found.costs_ = index.matrix(ends, ends).value_or(std::vector<Cost>());
  found.is_new_.resize(found.costs_.size());
  const auto number = [&](Point end) {
    return std::ranges::lower_bound(ends, end, reads_before) - ends.begin();
  };
  for (const NewStep& step : steps) {
    const std::size_t pair = number(step.from) * ends.size() + number(step.to);
    if (step.cost >= found.costs_[pair]) continue;
    found.costs_[pair] = step.cost;
    found.is_new_[pair] = true;
  }
  return found;
}

// Dijkstra's algorithm, on a graph so dense that it needs no queue.
std::optional<NewSteps::Way> NewSteps::cheaper_way(const Index& index, Point start,
                                                   std::span<const Point> goals, Cost bound) const {
  const std::size_t count = ends_.size();
  std::vector<Cost> reached = index.matrix({&start, 1}, ends_).value_or(std::vector<Cost>());
  std::vector<std::size_t> parent(count, count);
  std::vector<std::size_t> waiting(count);
  for (std::size_t end = 0; end < count; ++end) {
    waiting[end] = end;
    if (ends_[end] == start) reached[end] = 0;
  }

  Way best{bound};
  std::size_t last = count;
  while (!waiting.empty()) {
    std::iter_swap(std::ranges::min_element(waiting, {}, [&](auto end) { return reached[end]; }),
                   waiting.end() - 1);
    const std::size_t at = waiting.back();
    waiting.pop_back();
    if (reached[at] >= best.cost) break;
    // After an old route, another would only repeat what the index has tried.
    const bool by_new_step = parent[at] != count && is_new_[parent[at] * count + at];
    if (by_new_step) {
      const auto [rest, goal] = way_on(index, ends_[at], goals);
      if (rest < best.cost - reached[at]) {
        best = {reached[at] + rest, {{ends_[at], goal}}};
        last = at;
      }
    }
    for (const std::size_t next : waiting) {
      const Cost step = costs_[at * count + next];
      if (step == kNoCost || reached[at] + step >= reached[next]) continue;
      reached[next] = reached[at] + step;
      parent[next] = at;
    }
  }
  if (last == count) return std::nullopt;
  for (; parent[last] != count; last = parent[last]) {
    best.parts.push_back({ends_[parent[last]], ends_[last], is_new_[parent[last] * count + last]});
  }
  best.parts.push_back({start, ends_[last]});
  std::ranges::reverse(best.parts);
  return best;
}

}  // namespace gridpath::indexing
