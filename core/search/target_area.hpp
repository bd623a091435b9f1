// What a search asks of its Target: is this cell an end, and how far off is one at least?
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/grid/topology.hpp"
#include "core/search/search.hpp"

namespace gridpath {

class TargetArea {
 public:
  explicit TargetArea(const Target& target);

  bool contains(Point p) const { return in_range(p) != flee_; }

  // Of the cost from `p` to an end: admissible and consistent.
  template <Topology T>
  Cost estimate(const T& topology, Point p) const {
    if (flee_) return topology.estimate_away(p, cells_to_flee(p));
    if (!by_block_.empty()) return topology.estimate(p, box_.widened(range_));
    Cost least = goals_.empty() ? 0 : kNoCost;
    for (const Point goal : goals_) {
      least = std::min(least, topology.estimate(p, Rect{goal.x, goal.y, 1, 1}.widened(range_)));
    }
    return least;
  }

  // Less is better: the squared straight line to the nearest goal, negated for a flight.
  std::int64_t remoteness(Point p) const;

  // How many goals one remoteness() looks at.
  std::size_t goal_count() const { return goals_.size(); }

 private:
  // Up to this many goals are tried one by one. More are found by block, and bounded as one box.
  static constexpr std::size_t kFewGoals = 16;

  std::int32_t cells_to_flee(Point p) const;
  bool in_range(Point p) const;
  bool in_range_by_block(Point p) const;
  std::int64_t block_of(Point p) const;

  std::span<const Point> goals_;
  std::int32_t range_;
  bool flee_;
  Rect box_;
  std::vector<std::pair<std::int64_t, Point>> by_block_;
};

}  // namespace gridpath
