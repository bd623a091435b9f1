// What a search asks of its Target: is this cell an end, and how far off is one at least?
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <optional>

#include "core/grid/topology.hpp"
#include "core/search/point_tree.hpp"
#include "core/search/search.hpp"

namespace gridpath {

class TargetArea {
 public:
  TargetArea(const Lattice& lattice, const Target& target);

  bool contains(Point p) const {
    return ends_ != nullptr ? ends_->contains(p) : in_range(p) != flee_;
  }

  // A function from a cell to the cost of an end from there: admissible and consistent.
  template <Topology T>
  auto estimate(const T& topology) const {
    std::array<typename T::Estimate, kFewGoals> parts;
    const std::size_t count = flee_ ? 0 : tree_ ? 1 : goals_.size();
    for (std::size_t i = 0; i < count; ++i) {
      const Centre goal = lattice_.centre(goals_[i]);
      parts[i] = topology.towards(tree_ ? tree_->box() : CentreBox{goal, goal}, range_);
    }
    return [this, &topology, parts, count](Point p) {
      if (flee_) return topology.estimate_away(p, cells_to_flee(p));
      Cost least = count == 0 ? 0 : kNoCost;
      for (std::size_t i = 0; i < count; ++i) least = std::min(least, parts[i](p));
      return least;
    };
  }

  // Less is better: the Lattice::spread() to the nearest goal, negated for a flight. Where it
  // is above `worst`, so is the result, which then comes sooner and need not be exact.
  std::int64_t remoteness(Point p,
                          std::int64_t worst = std::numeric_limits<std::int64_t>::max()) const;

  bool has_many_goals() const { return tree_.has_value(); }

 private:
  // Up to this many goals are tried one by one. More are found in a tree, and bounded as one box.
  static constexpr std::size_t kFewGoals = 16;

  std::int32_t cells_to_flee(Point p) const;
  bool in_range(Point p) const;

  const Lattice& lattice_;
  std::span<const Point> goals_;
  std::int32_t range_;
  bool flee_;
  const Ends* ends_;
  std::optional<PointTree> tree_;
};

}  // namespace gridpath
