// All that an index stores. Nodes are numbered from the most important down, in three bands:
//
//   the core     [0, core.size())              distances come from a table
//   labelled     [core.size(), labelled_end)   a label lists the ways up
//   the rest     [labelled_end, node_count())  a query climbs their arcs
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/index/build/plan.hpp"
#include "core/index/query/local_search.hpp"
#include "core/index/tables/block_labels.hpp"
#include "core/index/tables/core_table.hpp"
#include "core/index/tables/labels.hpp"

namespace gridpath::indexing {

struct Hierarchy {
  struct Slope {
    Arcs arcs;
    Labels labels;
  };

  std::unique_ptr<Joiner> joiner;
  std::vector<Place> places;
  std::vector<Slope> slopes;  // By side; a symmetric graph has one for both.
  Shapes shapes;
  CoreTable core;
  NodeId labelled_end = 0;
  std::optional<BlockLabels> block_labels;
  LocalSearch local;

  NodeId node_count() const { return places.size(); }
  bool in_core(NodeId node) const { return node < core.size(); }
  const Slope& slope(Side side) const { return side == kForward ? slopes.front() : slopes.back(); }
  const Arcs& arcs(Side side) const { return slope(side).arcs; }
  const Labels& labels(Side side) const { return slope(side).labels; }
  const Label& label(Side side, NodeId node) const {
    return labels(side).nodes[node - core.size()];
  }

  std::size_t memory_bytes() const;
};

std::optional<Hierarchy> build_hierarchy(const Grid& grid, const Plan& plan, BuildControl& control);

// The first broken invariant, or nothing.
std::optional<std::string> check_hierarchy(const Grid& grid, const Hierarchy& hierarchy);

// The index that answers from a hierarchy of this grid.
IndexPtr make_index(GridPtr grid, Hierarchy hierarchy);

}  // namespace gridpath::indexing
