// The invariant checker. It walks the grid itself, and trusts nothing that the build worked out.
#pragma once

#include <string>

#include "core/grid/movement.hpp"
#include "core/index/hierarchy.hpp"
#include "core/search/turns.hpp"

namespace gridpath::indexing {

class Checker {
 public:
  Checker(const Grid& grid, const Hierarchy& hierarchy) : grid_(grid), hierarchy_(hierarchy) {}

  std::optional<std::string> run() {
    for (NodeId node = 0; node < hierarchy_.node_count(); ++node) {
      check_node(node);
      if (problem_ != nullptr) return "node " + std::to_string(node) + ": " + problem_;
    }
    const Views* views = hierarchy_.connector->views();
    for (std::uint32_t block = 0; views != nullptr && block < views->blocks.count(); ++block) {
      check_block(*views, block);
      if (problem_ != nullptr) return "block " + std::to_string(block) + ": " + problem_;
    }
    return std::nullopt;
  }

 private:
  bool require(bool holds, const char* problem) {
    if (!holds && problem_ == nullptr) problem_ = problem;
    return holds;
  }

  Point position(NodeId node) const { return hierarchy_.positions[node].point(); }

  void check_node(NodeId node) {
    if (!require(grid_.contains(position(node)) && grid_.open(position(node)), "it is not open"))
      return;
    for (const Side side : {kForward, kBackward}) {
      const Arcs& arcs = hierarchy_.arcs(side);
      for (EntryId arc = arcs.of(node).first; arc < arcs.of(node).end; ++arc) {
        check_arc(side, node, arc);
      }
      if (!hierarchy_.in_core(node) && node < hierarchy_.labelled_end) check_label(side, node);
    }
    if (!hierarchy_.in_core(node) || problem_ != nullptr) return;
    for (NodeId goal = 0; goal < hierarchy_.core.size(); ++goal) check_table(node, goal);
  }

  void check_arc(Side side, NodeId node, EntryId arc) {
    const Arcs& arcs = hierarchy_.arcs(side);
    const NodeId next = arcs.heads.node(arc);
    if (!require(next < std::max(node, hierarchy_.core.size()), "an arc leads down")) return;

    std::vector<Point> turns;
    for (const PackedPoint offset : hierarchy_.shapes[arcs.shapes[arc]]) {
      turns.push_back(position(node) + offset.point());
    }
    if (!require(turns.front() == position(node) && turns.back() == position(next),
                 "a shape misses the ends of its arc")) {
      return;
    }
    if (side == kBackward) std::ranges::reverse(turns);
    const Cost cost = hierarchy_.connector->grid_cost(arcs.heads.cost(arc), turns[0], turns.back());
    require(walk(turns) == cost, "an arc is not a legal route of its cost");
  }

  // The cost of a route, or kNoCost if it is illegal.
  Cost walk(std::span<const Point> turns) const {
    const std::vector<Point> cells = cells_along(grid_, grid_.diagonal(), turns);
    Cost cost = 0;
    for (std::size_t i = 1; i < cells.size(); ++i) {
      const Point step = cells[i] - cells[i - 1];
      if (step != unit_step(step) || step == Point{}) return kNoCost;
      const int direction = direction_of(step);
      if ((legal_moves(grid_, grid_.diagonal(), cells[i - 1]) >> direction & 1) == 0)
        return kNoCost;
      cost += step_cost(grid_, cells[i], direction);
    }
    return cost;
  }

  void check_label(Side side, NodeId node) {
    const Label& label = hierarchy_.label(side, node);
    const NodeCosts& entries = hierarchy_.labels(side).entries;
    entries.each({label.first_access, label.end}, [&](EntryId entry, NodeId to, Cost cost) {
      if (!require(to < node && hierarchy_.in_core(to) == (entry < label.first_hub),
                   "a label lists a node in the wrong band")) {
        return;
      }
      const Box spot{hierarchy_.positions[to], hierarchy_.positions[to]};
      require(hierarchy_.in_core(to) || label.box.overlaps(spot), "a hub is outside its box");
      require(parent_arrives(side, node, hierarchy_.labels(side).parents[entry], to, cost),
              "a label's parent pointer does not arrive at its cost");
    });
  }

  bool parent_arrives(Side side, NodeId node, ParentPointer parent, NodeId to, Cost cost) const {
    const Arcs& arcs = hierarchy_.arcs(side);
    if (parent.arc < arcs.of(node).first || parent.arc >= arcs.of(node).end) return false;
    const NodeId next = arcs.heads.node(parent.arc);
    if (parent.rest == kNoEntry) return next == to && arcs.heads.cost(parent.arc) == cost;
    if (next >= node || hierarchy_.in_core(next)) return false;
    const Label& label = hierarchy_.label(side, next);
    const NodeCosts& entries = hierarchy_.labels(side).entries;
    return parent.rest >= label.first_access && parent.rest < label.end &&
           entries.node(parent.rest) == to &&
           arcs.heads.cost(parent.arc) + entries.cost(parent.rest) == cost;
  }

  // No arc improves on the table, and the arc that it names attains it: so it is exact.
  void check_table(NodeId node, NodeId goal) {
    const TransitTable& core = hierarchy_.core;
    const Arcs& arcs = hierarchy_.arcs(kForward);
    const Cost distance = core.onward(kForward, node, goal);
    bool attained = node == goal ? distance == 0 : distance == kInfinity;
    arcs.heads.each(arcs.of(node), [&](EntryId arc, NodeId next, Cost cost) {
      const Cost through = cost + core.onward(kForward, next, goal);
      require(through >= distance, "the table misses a cheaper route");
      attained |= through == distance && arc == arcs.first[node] + core.next_arc(node, goal);
    });
    require(attained, "the table's next arc does not attain its distance");
  }

  void check_block(const Views& views, std::uint32_t block) {
    const std::span<const View> seen = views.of(block);
    for (const View& view : seen) {
      require(view.corner == hierarchy_.positions[view.node], "a view is not from its corner");
      for (std::uint64_t left = view.cells; left != 0; left &= left - 1) {
        const Point cell = views.blocks.origin(block) + Blocks::offset(std::countr_zero(left));
        const Connector& connector = *hierarchy_.connector;
        require(grid_.contains(cell) && connector.direct(position(view.node), cell) != kInfinity &&
                    connector.direct(cell, position(view.node)) != kInfinity,
                "a corner does not see a cell of its view");
      }
    }
    if (hierarchy_.block_labels.empty() || problem_ != nullptr) return;
    for (const BlockEntry& entry : hierarchy_.blocks(kForward)->of(block)) {
      const auto view = std::ranges::find(seen, entry.corner, &View::corner);
      require(view != seen.end() && (entry.cells & ~view->cells) == 0 &&
                  leads_to_access_node(view->node, entry),
              "a block's entry does not reach its access node at its cost");
    }
  }

  bool leads_to_access_node(NodeId corner, const BlockEntry& entry) const {
    if (hierarchy_.in_core(corner)) return entry.access == corner && entry.cost == 0;
    const EntryRange access_nodes = hierarchy_.label(kForward, corner).access_nodes();
    const NodeCosts& entries = hierarchy_.labels(kForward).entries;
    return entry.entry >= access_nodes.first && entry.entry < access_nodes.end &&
           entries.node(entry.entry) == entry.access && entries.cost(entry.entry) == entry.cost;
  }

  const Grid& grid_;
  const Hierarchy& hierarchy_;
  const char* problem_ = nullptr;
};

// The first broken invariant, or nothing.
inline std::optional<std::string> check_hierarchy(const Grid& grid, const Hierarchy& hierarchy) {
  return Checker(grid, hierarchy).run();
}

}  // namespace gridpath::indexing
