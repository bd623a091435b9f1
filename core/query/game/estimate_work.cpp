// The work of each game query, told from its size. The queries have not been checked yet.
#include <algorithm>
#include <array>
#include <cmath>

#include "core/query/game/game_queries.hpp"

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
  Weight cheapest = std::max<Weight>(grid.min_weight(), 1);
  for (const Terrain& terrain : query.movement.costs) {
    if (terrain.weight != kWall) cheapest = std::min(cheapest, terrain.weight);
  }
  if (grid.links() != nullptr) return work_of_pass(grid);
  const double lines_per_step = grid.lattice().is_staggered() ? 2 : 1;
  const double side = 2 * lines_per_step * query.max_cost * kUnitWeight / cheapest + 1;
  return work_of_pass(std::min<double>(grid.width(), side) * std::min<double>(grid.height(), side));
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
  return work_of_walk(indexed.grid(), std::array{query.start, query.goal});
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
