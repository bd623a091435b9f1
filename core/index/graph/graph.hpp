// The graph that stands for a grid, and how a query's ends are connected to it. Everything after
// this step works on the graph alone.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/grid/grid.hpp"
#include "core/index/build/build_control.hpp"

namespace gridpath::indexing {

using NodeId = std::uint32_t;
inline constexpr NodeId kNoNode = std::numeric_limits<NodeId>::max();

// Dearer than any route. Unlike kNoCost, a few can be added without wrapping round.
inline constexpr Cost kInfinity = (Cost{1} << 62) - 1;

// Which way a search runs: along edges from the start, or against them from the goal.
enum Side : std::uint8_t { kForward, kBackward };
constexpr Side other(Side side) { return side == kForward ? kBackward : kForward; }

// A point or an offset in four bytes.
struct PackedPoint {
  std::int16_t x = 0;
  std::int16_t y = 0;

  static PackedPoint of(Point p) {
    return {static_cast<std::int16_t>(p.x), static_cast<std::int16_t>(p.y)};
  }
  Point point() const { return {x, y}; }
  friend bool operator==(PackedPoint, PackedPoint) = default;
};
static_assert(kMaxSide - 1 <= std::numeric_limits<std::int16_t>::max());

struct Edge {
  NodeId node = kNoNode;    // The far end.
  NodeId middle = kNoNode;  // The node that a shortcut passes over.
  Cost cost = 0;
};

// An edge is one leg, or two runs that may be taken in either order.
struct Graph {
  std::vector<PackedPoint> positions;
  std::vector<std::vector<Edge>> edges;     // Those that leave each node.
  std::vector<std::vector<Edge>> entering;  // Empty if the graph is symmetric.
  bool symmetric = true;                    // Whether each edge costs the same both ways.
};

// A node that a cell is connected to, as if by an edge, and what that costs either way.
struct Seed {
  NodeId node = kNoNode;
  std::uint32_t cost = 0;
};

struct Views;

// Connects cells to a graph. Between any two open cells, a cheapest route is either direct or runs
// from a seed of one through the graph to a seed of the other.
class Connector {
 public:
  Connector() = default;
  Connector(const Connector&) = delete;
  Connector& operator=(const Connector&) = delete;
  virtual ~Connector() = default;

  // Appends the seeds of an open cell.
  virtual void add_seeds(Point cell, std::vector<Seed>& seeds) const = 0;

  // Where the seeds come from, if the nodes are corners.
  virtual const Views* views() const { return nullptr; }

  // The graph cost of a cheapest route that needs no node, or kInfinity. It turns only at
  // straight_first(start, goal), and only a link can beat it.
  virtual Cost direct(Point start, Point goal) const = 0;

  // Where an edge of the graph turns; `to`, if it is one leg.
  virtual Point turn_of_edge(Point /*from*/, Point to, Cost /*cost*/) const { return to; }

  // What a route of this cost in the graph costs on the grid.
  virtual Cost grid_cost(Cost graph_cost, Point start, Point goal) const = 0;

  // The part of grid_cost() that depends on the goal, as a graph cost.
  virtual Cost arrival_cost(Point /*goal*/) const { return 0; }

  // Node n is now numbers[n].
  virtual void renumber(std::span<const NodeId> numbers) = 0;

  virtual std::size_t memory_bytes() const = 0;
  virtual const char* name() const = 0;
};

// Of several steps between the same cells, only the cheapest is an edge.
inline void add_cheapest(std::vector<Edge>& edges, NodeId node, Cost cost) {
  const auto known = std::ranges::find(edges, node, &Edge::node);
  if (known == edges.end()) return edges.push_back({node, kNoNode, cost});
  known->cost = std::min(known->cost, cost);
}

struct GridGraph {
  Graph graph;
  std::unique_ptr<Connector> connector;
};

// The convex corners of the walls, and the ends of links. Needs squares of one cost with no seam or
// barrier, and the rule never or no_corners.
bool subgoals_suffice(const Grid& grid);
std::uint64_t count_subgoals(const Grid& grid);
std::optional<GridGraph> subgoal_graph(const Grid& grid, BuildControl& control);

// Every open cell, for any ground and rule.
std::optional<GridGraph> cell_graph(const Grid& grid, BuildControl& control);

}  // namespace gridpath::indexing
