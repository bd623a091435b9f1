// Which game queries are sure to take only some tens of microseconds.
#include "core/query/game/game_queries.hpp"
#include "core/query/segment.hpp"
#include "core/query/unit/unit_grid.hpp"

namespace gridpath {
namespace {

constexpr std::size_t kShortList = 16;
constexpr std::int64_t kShortWalk = 4096;

bool unit_grid_is_cheap(const IndexedGrid& indexed, const Movement& movement) {
  return is_tiny(indexed.grid(), movement) ||
         ready_unit_grid(indexed.grid_ptr(), movement, nullptr);
}

}  // namespace

bool is_short(const IndexedGrid& indexed, const FlowFieldQuery& query) {
  return is_tiny(indexed.grid(), query.movement) && query.goals.size() <= kShortList;
}

bool is_short(const IndexedGrid& indexed, const ReachableQuery& query) {
  constexpr double kShortSteps = 12;
  if (is_tiny(indexed.grid(), query.movement)) return true;
  const auto unit = ready_unit_grid(indexed.grid_ptr(), query.movement, nullptr);
  return unit && query.max_cost * kUnitWeight <= kShortSteps * unit->grid().min_weight();
}

bool is_short(const IndexedGrid& indexed, const MatrixQuery& query) {
  return is_tiny(indexed.grid(), query.movement) && query.movement.avoid.empty() &&
         query.sources.size() * query.targets.size() <= kShortList;
}

bool is_short(const IndexedGrid& indexed, const SightQuery& query) {
  return unit_grid_is_cheap(indexed, query.movement);
}

bool is_short(const IndexedGrid& indexed, const NearestQuery& query) {
  if (is_tiny(indexed.grid(), query.movement)) return true;
  const auto unit = ready_unit_grid(indexed.grid_ptr(), query.movement, nullptr);
  return unit && !query.connected_to && indexed.grid().contains(query.point) &&
         unit->grid().open(query.point);
}

bool is_short(const IndexedGrid& indexed, const ValidateQuery& query) {
  const std::vector<Point>& points = query.waypoints;
  std::int64_t walk = std::ssize(points);
  for (std::size_t i = 0; i < points.size() && walk <= kShortWalk; ++i) {
    if (!indexed.grid().contains(points[i])) return false;
    if (i > 0) walk += steps_across(points[i] - points[i - 1]);
  }
  return walk <= kShortWalk && unit_grid_is_cheap(indexed, query.movement);
}

bool is_short(const IndexedGrid& indexed, const ChokepointsQuery& query) {
  return is_tiny(indexed.grid(), query.movement) && query.keep_connected.size() == 1 &&
         !query.keep_connected[0].costs;
}

}  // namespace gridpath
