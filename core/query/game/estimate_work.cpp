// The work of each game query, told from its size. The queries have not been checked yet.
#include <algorithm>
#include <array>
#include <cmath>

#include "core/query/game/game_queries.hpp"
#include "core/query/sight/view.hpp"

namespace gridpath {
namespace {

constexpr double kWorkPerCost = 32;     // To write one out.
constexpr double kWorkPerStart = 2500;  // To set a search going, or to sort in one of its seeds.

Work work_of_walk(const Grid& grid, std::span<const Point> points) {
  auto cells = static_cast<double>(points.size());
  for (std::size_t i = 1; i < points.size(); ++i) {
    cells += std::max(std::abs(static_cast<double>(points[i].x) - points[i - 1].x),
                      std::abs(static_cast<double>(points[i].y) - points[i - 1].y));
  }
  return {cells * kWorkPerWaypoint * (grid.has_plain_steps() ? 1 : 8)};
}

}  // namespace

Work estimate_work(const IndexedGrid& indexed, const FlowFieldQuery& query) {
  const Grid& grid = indexed.grid();
  const Rect rect = query.rect.value_or(Rect{0, 0, grid.width(), grid.height()});
  const double writing = (query.distances ? kWorkPerCost : 1) * rect.width * rect.height;
  const Work flood = work_of_pass(grid);
  return {std::max(flood.total, static_cast<double>(query.goals.size()) * kWorkPerStart),
          std::max(flood.uninterrupted, writing)};
}

Work estimate_work(const IndexedGrid& indexed, const ReachableQuery& query) {
  const Grid& grid = indexed.grid();
  const double cost = query.max_cost.value_or(Work::kUnbounded);
  const Work flood = work_of_pass(cells_within(grid, cost, cheapest_weight(grid, query.movement)));
  const double lookups = static_cast<double>(query.no_stop.size()) * kWorkPerCost;
  const double each =
      query.no_stop.empty() ? 1 : 2.0 * query.movement.size.width * query.movement.size.height;
  return {flood.total * each + lookups, flood.uninterrupted};
}

Work estimate_work(const IndexedGrid& indexed, const MatrixQuery& query) {
  const auto pairs = static_cast<double>(query.sources.size() * query.targets.size());
  const Work flood = work_of_pass(indexed.grid());
  // With `avoid`, each source may need a derived grid of its own.
  const double setup = query.movement.avoid.empty() ? pairs * kWorkPerStart : Work::kUnbounded;
  return {std::max(flood.total, setup),
          std::max(indexed.own_indexes().index ? 0 : flood.uninterrupted, pairs * kWorkPerCost)};
}

Work estimate_work(const IndexedGrid& indexed, const SightQuery& query) {
  if (!query.pairs) return work_of_walk(indexed.grid(), std::array{query.start, query.goal});
  // With `avoid`, a large unit may need a derived grid for each.
  Work work{query.movement.avoid.empty() || query.movement.size == 1 ? 0 : Work::kUnbounded};
  for (const auto [start, goal] : *query.pairs) {
    work.total += kWorkPerCost + work_of_walk(indexed.grid(), std::array{start, goal}).total;
  }
  return work;
}

Work estimate_work(const IndexedGrid& indexed, const FieldOfViewQuery& query) {
  const Grid& grid = indexed.grid();
  Work work{query.movement.avoid.empty() || query.movement.size == 1 ? 0 : Work::kUnbounded};
  Rect all;
  for (const auto [at, distance] : query.viewers) {
    if (!grid.lattice().contains(at) || !(distance >= 0)) continue;
    const Radius radius(grid.lattice(), Metric::circle, distance);
    const Rect near = grid.lattice().around({at.x, at.y, 1, 1}, radius.steps());
    all = all.width == 0 ? near : all.joined(near);
    work.total += work_of_view(grid, radius);
  }
  const auto writing = static_cast<double>(all.area());
  return {work.total + writing, writing};
}

Work estimate_work(const IndexedGrid& indexed, const NearestQuery& query) {
  const Grid& grid = indexed.grid();
  const bool is_own_answer = query.movement.changes_no_cell() && !query.connected_to &&
                             grid.contains(query.point) && grid.open(query.point);
  return {is_own_answer ? 0 : work_of_pass(grid).total};
}

Work estimate_work(const IndexedGrid& indexed, const ValidateQuery& query) {
  return work_of_walk(indexed.grid(), query.waypoints);
}

Work estimate_work(const IndexedGrid& indexed, const ChokepointsQuery& query) {
  const Work pass = work_of_pass(indexed.grid());
  return {pass.total * static_cast<double>(query.keep_connected.size()), pass.uninterrupted};
}

}  // namespace gridpath
