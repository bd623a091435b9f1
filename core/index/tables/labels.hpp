// Hub labels (Abraham, Delling, Goldberg and Werneck, ESA 2012), cut off at the core. A node's
// label is the result of climbing from it: the nodes at which it enters the core, its gates, and
// the hubs that it passes below the core.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/index/tables/links.hpp"

namespace gridpath::indexing {

// Bounds a set of places. It starts empty.
struct Box {
  Place low{std::numeric_limits<std::int16_t>::max(), std::numeric_limits<std::int16_t>::max()};
  Place high{-1, -1};

  void add(const Box& box) {
    low = {std::min(low.x, box.low.x), std::min(low.y, box.low.y)};
    high = {std::max(high.x, box.high.x), std::max(high.y, box.high.y)};
  }
  bool overlaps(const Box& box) const {
    return low.x <= box.high.x && box.low.x <= high.x && low.y <= box.high.y && box.low.y <= high.y;
  }
};

struct Label {
  LinkId first_gate = 0;
  LinkId first_hub = 0;
  LinkId end = 0;
  Box box;  // Round the node and its hubs. Labels whose boxes are apart share no hub.

  LinkRange gates() const { return {first_gate, first_hub}; }
  LinkRange hubs() const { return {first_hub, end}; }
};

// The way to a gate or hub: an arc, and then an entry in the label of the node at its far end.
struct Way {
  LinkId arc = kNoLink;
  LinkId rest = kNoLink;  // kNoLink if the arc arrives.
};

struct Labels {
  std::vector<Label> nodes;  // From the first node after the core.
  Links entries;
  std::vector<Way> ways;  // By entry.

  // Without spare capacity.
  std::size_t memory_bytes() const {
    return nodes.size() * sizeof(Label) + entries.memory_bytes() + ways.size() * sizeof(Way);
  }
};

struct Hierarchy;

// Labels nodes from the top down, until all are done or `max_bytes` or the time is used up.
void add_labels(Hierarchy& hierarchy, std::size_t max_bytes, BuildControl& control);

}  // namespace gridpath::indexing
