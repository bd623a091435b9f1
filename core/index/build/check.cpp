// The invariant checker. It walks the grid itself, and trusts nothing that the build worked out.
#include <string>

#include "core/grid/movement.hpp"
#include "core/index/hierarchy.hpp"
#include "core/search/turns.hpp"

namespace gridpath::indexing {
namespace {

class Checker {
 public:
  Checker(const Grid& grid, const Hierarchy& hierarchy) : grid_(grid), hierarchy_(hierarchy) {}

  std::optional<std::string> run() {
    for (NodeId node = 0; node < hierarchy_.node_count(); ++node) {
      check_node(node);
      if (problem_ != nullptr) return "node " + std::to_string(node) + ": " + problem_;
    }
    const Views* views = hierarchy_.joiner->views();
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

  Point place(NodeId node) const { return hierarchy_.places[node].point(); }

  void check_node(NodeId node) {
    if (!require(grid_.contains(place(node)) && grid_.open(place(node)), "it is not open")) return;
    for (const Side side : {kForward, kBackward}) {
      const Arcs& arcs = hierarchy_.arcs(side);
      for (LinkId arc = arcs.of(node).first; arc < arcs.of(node).end; ++arc) {
        check_arc(side, node, arc);
      }
      if (!hierarchy_.in_core(node) && node < hierarchy_.labelled_end) check_label(side, node);
    }
    if (!hierarchy_.in_core(node) || problem_ != nullptr) return;
    for (NodeId goal = 0; goal < hierarchy_.core.size(); ++goal) check_table(node, goal);
  }

  void check_arc(Side side, NodeId node, LinkId arc) {
    const Arcs& arcs = hierarchy_.arcs(side);
    const NodeId next = arcs.links.node(arc);
    if (!require(next < std::max(node, hierarchy_.core.size()), "an arc leads down")) return;

    std::vector<Point> turns;
    for (const Place offset : hierarchy_.shapes[arcs.shapes[arc]]) {
      turns.push_back(place(node) + offset.point());
    }
    if (!require(turns.front() == place(node) && turns.back() == place(next),
                 "a shape misses the ends of its arc")) {
      return;
    }
    if (side == kBackward) std::ranges::reverse(turns);
    const Cost cost = hierarchy_.joiner->grid_cost(arcs.links.cost(arc), turns[0], turns.back());
    require(walk(turns) == cost, "an arc is not a legal route of its cost");
  }

  // The cost of a route, or kNoCost if it is illegal.
  Cost walk(std::span<const Point> turns) const {
    const std::vector<Point> cells = cells_along(turns);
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
    const Links& entries = hierarchy_.labels(side).entries;
    entries.each({label.first_gate, label.end}, [&](LinkId entry, NodeId to, Cost cost) {
      if (!require(to < node && hierarchy_.in_core(to) == (entry < label.first_hub),
                   "a label lists a node in the wrong band")) {
        return;
      }
      const Box spot{hierarchy_.places[to], hierarchy_.places[to]};
      require(hierarchy_.in_core(to) || label.box.overlaps(spot), "a hub is outside its box");
      require(way_arrives(side, node, hierarchy_.labels(side).ways[entry], to, cost),
              "a label's way does not arrive at its cost");
    });
  }

  bool way_arrives(Side side, NodeId node, Way way, NodeId to, Cost cost) const {
    const Arcs& arcs = hierarchy_.arcs(side);
    if (way.arc < arcs.of(node).first || way.arc >= arcs.of(node).end) return false;
    const NodeId next = arcs.links.node(way.arc);
    if (way.rest == kNoLink) return next == to && arcs.links.cost(way.arc) == cost;
    if (next >= node || hierarchy_.in_core(next)) return false;
    const Label& label = hierarchy_.label(side, next);
    const Links& entries = hierarchy_.labels(side).entries;
    return way.rest >= label.first_gate && way.rest < label.end && entries.node(way.rest) == to &&
           arcs.links.cost(way.arc) + entries.cost(way.rest) == cost;
  }

  // No arc improves on the table, and the arc that it names attains it: so it is exact.
  void check_table(NodeId node, NodeId goal) {
    const CoreTable& core = hierarchy_.core;
    const Arcs& arcs = hierarchy_.arcs(kForward);
    const Cost distance = core.onward(kForward, node, goal);
    bool attained = node == goal ? distance == 0 : distance == kFar;
    arcs.links.each(arcs.of(node), [&](LinkId arc, NodeId next, Cost cost) {
      const Cost through = cost + core.onward(kForward, next, goal);
      require(through >= distance, "the table misses a cheaper route");
      attained |= through == distance && arc == arcs.first[node] + core.next_arc(node, goal);
    });
    require(attained, "the table's next arc does not attain its distance");
  }

  void check_block(const Views& views, std::uint32_t block) {
    const std::span<const View> seen = views.of(block);
    for (const View& view : seen) {
      require(view.place == hierarchy_.places[view.node], "a view is not from its corner");
      for (std::uint64_t left = view.cells; left != 0; left &= left - 1) {
        const Point cell = views.blocks.origin(block) + Blocks::offset(std::countr_zero(left));
        const Joiner& joiner = *hierarchy_.joiner;
        require(grid_.contains(cell) && joiner.direct(place(view.node), cell) != kFar &&
                    joiner.direct(cell, place(view.node)) != kFar,
                "a corner does not see a cell of its view");
      }
    }
    if (!hierarchy_.block_labels || problem_ != nullptr) return;
    for (const Approach& approach : hierarchy_.block_labels->of(block)) {
      const auto view = std::ranges::find(seen, approach.corner, &View::place);
      require(view != seen.end() && (approach.cells & ~view->cells) == 0 &&
                  leads_to_gate(view->node, approach),
              "an approach does not reach its gate at its cost");
    }
  }

  bool leads_to_gate(NodeId corner, const Approach& approach) const {
    if (hierarchy_.in_core(corner)) return approach.gate == corner && approach.cost == 0;
    const LinkRange gates = hierarchy_.label(kForward, corner).gates();
    const Links& entries = hierarchy_.labels(kForward).entries;
    return approach.entry >= gates.first && approach.entry < gates.end &&
           entries.node(approach.entry) == approach.gate &&
           entries.cost(approach.entry) == approach.cost;
  }

  const Grid& grid_;
  const Hierarchy& hierarchy_;
  const char* problem_ = nullptr;
};

}  // namespace

std::optional<std::string> check_hierarchy(const Grid& grid, const Hierarchy& hierarchy) {
  return Checker(grid, hierarchy).run();
}

}  // namespace gridpath::indexing
