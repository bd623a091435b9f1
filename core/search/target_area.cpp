#include "core/search/target_area.hpp"

#include <algorithm>
#include <limits>

namespace gridpath {
namespace {

using BlockedGoal = std::pair<std::int64_t, Point>;
constexpr std::int64_t kBlockRow = std::int64_t{2} * kMaxSide;

}  // namespace

TargetArea::TargetArea(const Target& target)
    : goals_(target.goals), range_(std::min(target.range, kMaxSide)), flee_(target.flee) {
  if (goals_.size() <= kFewGoals) return;
  box_ = {goals_.front().x, goals_.front().y, 1, 1};
  by_block_.reserve(goals_.size());
  for (const Point goal : goals_) {
    box_ = box_.joined({goal.x, goal.y, 1, 1});
    by_block_.emplace_back(block_of(goal), goal);
  }
  std::ranges::sort(by_block_, {}, &BlockedGoal::first);
}

// Blocks are range + 1 cells a side, so a goal in range is in the same block or a neighbour.
std::int64_t TargetArea::block_of(Point p) const {
  return p.y / (range_ + 1) * kBlockRow + p.x / (range_ + 1);
}

bool TargetArea::in_range(Point p) const {
  if (!by_block_.empty()) return in_range_by_block(p);
  return std::ranges::any_of(goals_, [&](Point goal) { return steps_across(goal - p) <= range_; });
}

bool TargetArea::in_range_by_block(Point p) const {
  const int reach = range_ > 0 ? 1 : 0;
  for (int row = -reach; row <= reach; ++row) {
    const std::int64_t middle = block_of(p) + row * kBlockRow;
    auto goal = std::ranges::lower_bound(by_block_, middle - reach, {}, &BlockedGoal::first);
    for (; goal != by_block_.end() && goal->first <= middle + reach; ++goal) {
      if (steps_across(goal->second - p) <= range_) return true;
    }
  }
  return false;
}

// At least; for many goals, it is not worth working out.
std::int32_t TargetArea::cells_to_flee(Point p) const {
  if (!by_block_.empty()) return 0;
  std::int32_t cells = 0;
  for (const Point goal : goals_) cells = std::max(cells, range_ + 1 - steps_across(goal - p));
  return cells;
}

std::int64_t TargetArea::remoteness(Point p) const {
  std::int64_t least = std::numeric_limits<std::int64_t>::max() - 1;
  for (const Point goal : goals_) {
    const Point delta = goal - p;
    least = std::min(least, std::int64_t{delta.x} * delta.x + std::int64_t{delta.y} * delta.y);
  }
  return flee_ ? -least : least;
}

}  // namespace gridpath
