#include "core/search/target_area.hpp"

#include <algorithm>

namespace gridpath {

TargetArea::TargetArea(const Lattice& lattice, const Target& target)
    : lattice_(lattice),
      goals_(target.goals),
      range_(std::min(target.range, kMaxRange)),
      flee_(target.flee),
      ends_(target.ends) {
  if (goals_.size() > kFewGoals) tree_.emplace(lattice, goals_);
}

bool TargetArea::in_range(Point p) const {
  if (tree_) return tree_->any_within(lattice_.centre(p), range_);
  return std::ranges::any_of(goals_,
                             [&](Point goal) { return lattice_.steps_between(p, goal) <= range_; });
}

// At least; for many goals, it is not worth working out.
std::int32_t TargetArea::cells_to_flee(Point p) const {
  if (tree_) return 0;
  std::int32_t cells = 0;
  for (const Point goal : goals_)
    cells = std::max(cells, range_ + 1 - lattice_.steps_between(p, goal));
  return cells;
}

std::int64_t TargetArea::remoteness(Point p, std::int64_t worst) const {
  constexpr std::int64_t kFarthest = std::numeric_limits<std::int64_t>::max() - 1;
  if (tree_) {
    return flee_ ? -tree_->nearest(lattice_.centre(p), -worst, kFarthest)
                 : tree_->nearest(lattice_.centre(p), 0, std::min(worst, kFarthest));
  }
  std::int64_t least = kFarthest;
  for (const Point goal : goals_) least = std::min(least, lattice_.spread_between(p, goal));
  return flee_ ? -least : least;
}

}  // namespace gridpath
