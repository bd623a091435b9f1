// Which game queries are sure to take only some tens of microseconds.
#include "core/query/game_queries.hpp"
#include "core/query/ground.hpp"
#include "core/query/segment.hpp"

namespace gridpath {
namespace {

constexpr std::size_t kShortList = 16;
constexpr std::int64_t kShortWalk = 4096;

bool ground_is_cheap(const Board& board, const Movement& movement) {
  return is_tiny(board.grid(), movement) || ready_ground(board.grid_ptr(), movement, nullptr);
}

}  // namespace

bool is_short(const Board& board, const FlowFieldQuery& query) {
  return is_tiny(board.grid(), query.movement) && query.goals.size() <= kShortList;
}

bool is_short(const Board& board, const ReachableQuery& query) {
  constexpr double kShortSteps = 12;
  if (is_tiny(board.grid(), query.movement)) return true;
  const auto ground = ready_ground(board.grid_ptr(), query.movement, nullptr);
  return ground && query.max_cost * kUnitWeight <= kShortSteps * ground->grid().min_weight();
}

bool is_short(const Board& board, const MatrixQuery& query) {
  return is_tiny(board.grid(), query.movement) && query.movement.avoid.empty() &&
         query.sources.size() * query.targets.size() <= kShortList;
}

bool is_short(const Board& board, const SightQuery& query) {
  return ground_is_cheap(board, query.movement);
}

bool is_short(const Board& board, const NearestQuery& query) {
  if (is_tiny(board.grid(), query.movement)) return true;
  const auto ground = ready_ground(board.grid_ptr(), query.movement, nullptr);
  return ground && !query.connected_to && board.grid().contains(query.point) &&
         ground->grid().open(query.point);
}

bool is_short(const Board& board, const ValidateQuery& query) {
  const std::vector<Point>& points = query.waypoints;
  std::int64_t walk = std::ssize(points);
  for (std::size_t i = 0; i < points.size() && walk <= kShortWalk; ++i) {
    if (!board.grid().contains(points[i])) return false;
    if (i > 0) walk += steps_across(points[i] - points[i - 1]);
  }
  return walk <= kShortWalk && ground_is_cheap(board, query.movement);
}

bool is_short(const Board& board, const ChokepointsQuery& query) {
  return is_tiny(board.grid(), query.movement) && query.keep_connected.size() == 1 &&
         !query.keep_connected[0].costs;
}

}  // namespace gridpath
