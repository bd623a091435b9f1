// Contracts a graph (Geisberger, Sanders, Schultes and Delling, WEA 2008): takes its nodes out,
// least important first, and adds shortcuts that keep the distances between the rest. It stops at
// a core, because the last nodes are the slowest to contract and a table serves them better.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/index/graph/graph.hpp"

namespace gridpath::indexing {

// Each node with the edges that it had when it was taken out. They lead to nodes that were taken
// out later or, for a node of the core, to the rest of the core.
struct Contracted {
  struct Edges {
    std::vector<std::uint32_t> first{0};  // By rank, and one more.
    std::vector<Edge> all;
  };

  std::vector<PackedPoint> positions;
  std::vector<NodeId> order;         // Nodes by rank; the core is last.
  std::vector<std::uint32_t> rank;   // By node.
  std::vector<std::uint32_t> level;  // By node: above that of each neighbour taken out before it.
  std::array<Edges, 2> sides;        // A symmetric graph has only the forward side.
  NodeId core_size = 0;
  bool symmetric = true;

  Side stored(Side side) const { return symmetric ? kForward : side; }
  std::span<const Side> stored_sides() const;
  std::span<const Edge> edges(Side side, NodeId node) const;
  std::size_t index_of(Side side, const Edge& edge) const {
    return &edge - sides[stored(side)].all.data();
  }
  std::size_t memory_bytes() const;
};

std::optional<Contracted> contract(Graph graph, NodeId core_size, BuildControl& control);

}  // namespace gridpath::indexing
