// All that an index stores. Nodes are numbered from the most important down, in three bands:
//
//   the core     [0, core.size())              transit nodes, with a distance table
//   labelled     [core.size(), labelled_end)   a hub label replaces the search
//   the rest     [labelled_end, node_count())  a query searches their upward arcs
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/index/build/plan.hpp"
#include "core/index/query/local_search.hpp"
#include "core/index/tables/block_labels.hpp"
#include "core/index/tables/labels.hpp"
#include "core/index/tables/transit_table.hpp"

namespace gridpath::indexing {

struct Hierarchy {
  struct UpwardGraph {
    Arcs arcs;
    Labels labels;
  };

  std::unique_ptr<Connector> connector;
  std::vector<PackedPoint> positions;
  std::vector<UpwardGraph> upward;  // By side; a symmetric graph has one for both.
  Shapes shapes;
  TransitTable core;
  NodeId labelled_end = 0;
  std::vector<BlockLabels> block_labels;  // As `upward`, or none.
  LocalSearch local;

  NodeId node_count() const { return positions.size(); }
  bool in_core(NodeId node) const { return node < core.size(); }
  const UpwardGraph& upward_graph(Side side) const {
    return side == kForward ? upward.front() : upward.back();
  }
  const BlockLabels* blocks(Side side) const {
    if (block_labels.empty()) return nullptr;
    return side == kForward ? &block_labels.front() : &block_labels.back();
  }
  const Arcs& arcs(Side side) const { return upward_graph(side).arcs; }
  const Labels& labels(Side side) const { return upward_graph(side).labels; }
  const Label& label(Side side, NodeId node) const {
    return labels(side).nodes[node - core.size()];
  }

  std::size_t memory_bytes() const;
};

std::optional<Hierarchy> build_hierarchy(const Grid& grid, const Plan& plan, BuildControl& control);

}  // namespace gridpath::indexing
