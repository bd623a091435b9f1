// Hub labels (Abraham, Delling, Goldberg and Werneck, ESA 2012), cut off at the core. A node's
// label is the result of its upward search: its access nodes, at which it enters the core, and the
// hubs that it passes below the core.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/index/tables/node_costs.hpp"

namespace gridpath::indexing {

// Bounds a set of points. It starts empty.
struct Box {
  PackedPoint low{std::numeric_limits<std::int16_t>::max(),
                  std::numeric_limits<std::int16_t>::max()};
  PackedPoint high{-1, -1};

  static Box of(Point p) { return {PackedPoint::of(p), PackedPoint::of(p)}; }

  // The cells of `grid` within `range` of one of its cells.
  static Box around(const Grid& grid, Point p, std::int32_t range) {
    return {PackedPoint::of({std::max(p.x - range, 0), std::max(p.y - range, 0)}),
            PackedPoint::of({std::min(p.x + range, grid.width() - 1),
                             std::min(p.y + range, grid.height() - 1)})};
  }

  Point nearest_to(Point p) const {
    return {std::min<int>(std::max<int>(p.x, low.x), high.x),
            std::min<int>(std::max<int>(p.y, low.y), high.y)};
  }
  void add(const Box& box) {
    low = {std::min(low.x, box.low.x), std::min(low.y, box.low.y)};
    high = {std::max(high.x, box.high.x), std::max(high.y, box.high.y)};
  }
  bool overlaps(const Box& box) const {
    return low.x <= box.high.x && box.low.x <= high.x && low.y <= box.high.y && box.low.y <= high.y;
  }
};

struct Label {
  EntryId first_access = 0;
  EntryId first_hub = 0;
  EntryId end = 0;
  Box box;  // Round the node and its hubs. Labels whose boxes are apart share no hub.

  EntryRange access_nodes() const { return {first_access, first_hub}; }
  EntryRange hubs() const { return {first_hub, end}; }
};

// The route to a label's entry: an arc, and then an entry in the label of that arc's head.
struct ParentPointer {
  EntryId arc = kNoEntry;
  EntryId rest = kNoEntry;  // kNoEntry if the arc arrives.
};

struct Labels {
  std::vector<Label> nodes;  // From the first node after the core.
  NodeCosts entries;
  std::vector<ParentPointer> parents;  // By entry.

  // Without spare capacity.
  std::size_t memory_bytes() const {
    return nodes.size() * sizeof(Label) + entries.memory_bytes() +
           parents.size() * sizeof(ParentPointer);
  }
};

struct Hierarchy;

// Labels nodes from the top down, until all are done or `max_bytes` or the time is used up.
void add_labels(Hierarchy& hierarchy, std::size_t max_bytes, BuildControl& control);

}  // namespace gridpath::indexing
