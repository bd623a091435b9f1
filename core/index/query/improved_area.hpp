// A connected set of cells that have opened or become cheaper since an index was built, with a
// bound on what they can save any route.
//
// Take a new route from its first step that the area improved to its last. That stretch starts and
// ends on the area's rim, at cells that were open before. It costs at least their distance over
// open ground of the least weight, so putting the old route between them in its place adds at most
// the area's gain. Doing so for one area after another turns any new route into an old one.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/index/query/upward_search.hpp"

namespace gridpath::indexing {

// Bounds on costs are signed, since they are subtracted. A lower bound is cut off at kBoundLimit,
// and an upper bound near kUnbounded is none: it outweighs any three lower ones.
using Bound = std::int64_t;
inline constexpr Bound kBoundLimit = Bound{1} << 53;
inline constexpr Bound kUnbounded = Bound{1} << 55;

struct ImprovedArea {
  ImprovedArea(const Index& index, const Grid& grid, std::vector<Point> changed);

  // Whether its cells have the same weights on this grid.
  bool is_same_on(const Grid& grid) const;

  // The old distance between two cells of the rim is at most this, and the new one at least that.
  Bound old_at_most(std::size_t from, std::size_t to) const { return old[from * rim.size() + to]; }
  Bound new_at_least(std::size_t from, std::size_t to) const {
    return static_cast<Bound>(open_distance(rule, rim[to] - rim[from]) * min_weight);
  }

  std::vector<Point> cells;
  std::vector<Weight> weights;
  Diagonal rule;
  Weight min_weight;
  Box box;  // Round the rim.
  Bound gain = kUnbounded;

  // The rest is empty if the area has no gain, or is too large to measure.
  std::vector<Point> rim;
  std::size_t exits = 0;  // An improved step can end on the first so many.
  std::vector<Bound> old;

  // One cell of the rim stands for all, until a query needs to know better.
  std::size_t centre = 0;
  Bound to_centre = 0;    // At most, from the rim.
  Bound from_centre = 0;  // At most, to an exit.
  Bound slack = 0;        // The most that a crossing costs less than going by the centre did.
  AccessLabel leaving;
  AccessLabel arriving;

  MemoryCharge charge{MemoryUse::indexes};

 private:
  void find_rim(const Grid& before);
  void bound_old_distances(const Grid& before);
  void find_gain(const Index& index);
  void choose_centre(const Hierarchy& hierarchy);
};

}  // namespace gridpath::indexing
