// What a search asks of its Target: is this cell an end, and how far off is one at least?
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "core/grid/movement.hpp"
#include "core/search/search.hpp"

namespace gridpath {

class TargetArea {
 public:
  explicit TargetArea(const Target& target);

  bool contains(Point p) const { return in_range(p) != flee_; }

  // No route from `p` to an end is shorter. It changes by no more than a step's length per step.
  Cost length_at_least(Diagonal rule, Point p) const;

  // Less is better: the squared straight line to the nearest goal, negated for a flight.
  std::int64_t remoteness(Point p) const;

  // How many goals one remoteness() looks at.
  std::size_t goal_count() const { return goals_.size(); }

 private:
  // Up to this many goals are tried one by one. More are found by block, and bounded as one box.
  static constexpr std::size_t kFewGoals = 16;

  bool in_range(Point p) const;
  bool in_range_by_block(Point p) const;
  std::int64_t block_of(Point p) const;

  std::span<const Point> goals_;
  std::int32_t range_;
  bool flee_;
  Point low_;
  Point high_;
  std::vector<std::pair<std::int64_t, Point>> by_block_;
};

}  // namespace gridpath
