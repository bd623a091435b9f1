// The cells within a move budget.
#include <algorithm>

#include "core/query/checks.hpp"
#include "core/query/game/game_queries.hpp"
#include "core/query/unit/unit_grid.hpp"
#include "core/search/flood.hpp"

namespace gridpath {
namespace {

template <Topology T>
Expected<ReachableAnswer> reachable_on(const T& topology, const ReachableQuery& query,
                                       const QueryContext& context) {
  Flood flood(topology, {&query.start, 1},
              {FloodWay::from_seeds, context.deadline, cost_limit(query.max_cost)});
  if (!flood.settle_all(context.max_items)) return timed_out("finding the reachable cells");
  if (flood.settled() > context.max_items) {
    return too_many_items(context, "cells", "lower max_cost", "max_cost");
  }

  ReachableAnswer answer{.stats = {"dijkstra", flood.settled()}};
  answer.cells.reserve(flood.settled());
  flood.for_each_stretch(topology.grid().bounds(), [&](Point at, auto arrivals) {
    for (const Arrival<T> arrival : arrivals) {
      if (arrival != Arrival<T>::never()) answer.cells.push_back({at, arrival.cost()});
      ++at.x;
    }
  });
  if constexpr (!std::is_same_v<T, SquareTopology>) {
    std::ranges::sort(answer.cells, reads_before, &ReachedCell::at);
  }
  std::ranges::stable_sort(answer.cells, {}, &ReachedCell::cost);
  return answer;
}

}  // namespace

Expected<ReachableAnswer> reachable(const IndexedGrid& indexed, const ReachableQuery& query,
                                    const QueryContext& context) {
  if (auto error = check_inside(indexed.grid(), query.start, "start")) return *error;
  if (auto error = check_max_cost(query.max_cost)) return *error;
  const std::span<const Point> start(&query.start, 1);
  const auto unit = unit_grid_for(indexed.grid_ptr(), query.movement, start, context);
  if (!unit) return unit.error();

  return with_topology(unit->grid(), unit->rule(), [&](const auto& topology) {
    return reachable_on(topology, query, context);
  });
}

}  // namespace gridpath
