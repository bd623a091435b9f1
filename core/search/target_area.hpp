// What a search asks of its Target: is this cell an end, and how far off is one at least?
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>

#include "core/grid/topology.hpp"
#include "core/search/point_tree.hpp"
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
    if (tree_) return topology.estimate(p, tree_->box().widened(range_));
    Cost least = goals_.empty() ? 0 : kNoCost;
    for (const Point goal : goals_) {
      least = std::min(least, topology.estimate(p, Rect{goal.x, goal.y, 1, 1}.widened(range_)));
    }
    return least;
  }

  // Less is better: the squared straight line to the nearest goal, negated for a flight. Where it
  // is above `worst`, so is the result, which then comes sooner and need not be exact.
  std::int64_t remoteness(Point p,
                          std::int64_t worst = std::numeric_limits<std::int64_t>::max()) const;

  bool has_many_goals() const { return tree_.has_value(); }

 private:
  // Up to this many goals are tried one by one. More are found in a tree, and bounded as one box.
  static constexpr std::size_t kFewGoals = 16;

  std::int32_t cells_to_flee(Point p) const;
  bool in_range(Point p) const;

  std::span<const Point> goals_;
  std::int32_t range_;
  bool flee_;
  std::optional<PointTree> tree_;
};

}  // namespace gridpath
