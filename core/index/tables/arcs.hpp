// One side's edges in their final form. A node outside the core has arcs only to nodes with lower
// numbers, which are more important; a node of the core has arcs to the rest of the core.
#pragma once

#include <vector>

#include "core/index/tables/node_costs.hpp"
#include "core/index/tables/shapes.hpp"

namespace gridpath::indexing {

struct Arcs {
  std::vector<EntryId> first{0};  // By node, and one more.
  NodeCosts heads;
  std::vector<ShapeId> shapes;  // In step with `heads`.

  EntryRange of(NodeId node) const { return {first[node], first[node + 1]}; }
  std::size_t memory_bytes() const {
    return bytes_of(first) + heads.memory_bytes() + bytes_of(shapes);
  }
};

}  // namespace gridpath::indexing
