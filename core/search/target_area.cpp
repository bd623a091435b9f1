#include "core/search/target_area.hpp"

#include <algorithm>

namespace gridpath {

TargetArea::TargetArea(const Target& target)
    : goals_(target.goals), range_(std::min(target.range, kMaxSide)), flee_(target.flee) {
  if (goals_.size() > kFewGoals) tree_.emplace(goals_);
}

bool TargetArea::in_range(Point p) const {
  if (tree_) return tree_->any_within(p, range_);
  return std::ranges::any_of(goals_, [&](Point goal) { return steps_across(goal - p) <= range_; });
}

// At least; for many goals, it is not worth working out.
std::int32_t TargetArea::cells_to_flee(Point p) const {
  if (tree_) return 0;
  std::int32_t cells = 0;
  for (const Point goal : goals_) cells = std::max(cells, range_ + 1 - steps_across(goal - p));
  return cells;
}

std::int64_t TargetArea::remoteness(Point p, std::int64_t worst) const {
  constexpr std::int64_t kFarthest = std::numeric_limits<std::int64_t>::max() - 1;
  if (tree_) {
    return flee_ ? -tree_->nearest(p, -worst, kFarthest)
                 : tree_->nearest(p, 0, std::min(worst, kFarthest));
  }
  std::int64_t least = kFarthest;
  for (const Point goal : goals_) {
    const Point delta = goal - p;
    least = std::min(least, std::int64_t{delta.x} * delta.x + std::int64_t{delta.y} * delta.y);
  }
  return flee_ ? -least : least;
}

}  // namespace gridpath
