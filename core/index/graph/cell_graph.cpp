// The graph of all open cells, on any ground and topology.
#include <algorithm>
#include <numeric>

#include "core/grid/topology.hpp"
#include "core/index/graph/graph.hpp"

namespace gridpath::indexing {
namespace {

// How a step's cost becomes an edge's.
struct EdgeScale {
  // Dividing by it keeps most distances within 32 bits.
  Cost factor = 0;

  // Where all steps have one length, a step may be charged half for the cell that it leaves and
  // half for the one that it enters. That can make the graph symmetric, which halves the index, and
  // it changes a route's cost only by an amount that its ends decide.
  bool symmetric = true;

  Cost potential(const Grid& grid, Point p) const {
    static_assert(kStraightLength % 2 == 0);
    return symmetric ? kStraightLength / 2 * grid.weight(p) : 0;
  }
};

class CellConnector final : public Connector {
 public:
  CellConnector(const Grid& grid, EdgeScale scale)
      : grid_(grid), scale_(scale), nodes_(grid.bounds().area(), kNoNode) {}

  NodeId& node(Point p) { return nodes_[p.y * grid_.width() + p.x]; }

  Cost edge_cost(Point from, Point to, Cost step) const {
    return (step + scale_.potential(grid_, from) - scale_.potential(grid_, to)) / scale_.factor;
  }

  Cost grid_cost(Cost graph_cost, Point start, Point goal) const override {
    return graph_cost * scale_.factor + scale_.potential(grid_, goal) -
           scale_.potential(grid_, start);
  }

  Cost arrival_cost(Point goal) const override {
    return scale_.potential(grid_, goal) / scale_.factor;
  }

  void add_seeds(Point cell, std::vector<Seed>& seeds) const override {
    seeds.push_back({nodes_[cell.y * grid_.width() + cell.x], 0});
  }

  Cost direct(Point start, Point goal) const override { return start == goal ? 0 : kInfinity; }

  void renumber(std::span<const NodeId> numbers) override {
    for (NodeId& id : nodes_) {
      if (id != kNoNode) id = numbers[id];
    }
  }

  std::size_t memory_bytes() const override { return bytes_of(nodes_); }
  const char* name() const override { return "cell graph"; }

 private:
  const Grid& grid_;
  EdgeScale scale_;
  std::vector<NodeId> nodes_;
};

// False if the build was stopped. `done` is how far through its stage the build is after the pass.
template <class Visit>
bool for_each_open_cell(const Grid& grid, BuildControl& control, double done, Visit visit) {
  for (Point p; p.y < grid.height(); ++p.y) {
    for (p.x = 0; p.x < grid.width(); ++p.x) {
      if (!control.proceed(64, done * p.y / grid.height())) return false;
      if (grid.open(p)) visit(p);
    }
  }
  return true;
}

// What one pass over the steps tells, before any memory is taken for them.
struct StepSurvey {
  EdgeScale scale;
  std::size_t steps = 0;

  template <Topology T>
  void add(const T& topology, Point p) {
    const Grid& grid = topology.grid();
    if (grid.weight(p) != scale.factor) scale.factor = std::gcd(scale.factor, Cost{grid.weight(p)});
    topology.successors(p, [&](Point next, Cost out, Move) {
      ++steps;
      if (out % scale.factor != 0) scale.factor = std::gcd(scale.factor, out);
      if (!scale.symmetric) return;
      const Cost wanted = out + 2 * scale.potential(grid, p) - 2 * scale.potential(grid, next);
      bool mirrored = false;
      topology.successors(
          next, [&](Point to, Cost back, Move) { mirrored |= to == p && back == wanted; });
      scale.symmetric = mirrored;
    });
  }
};

template <Topology T>
std::optional<GridGraph> cell_graph_of(const T& topology, BuildControl& control) {
  const Grid& grid = topology.grid();
  const std::size_t node_bytes =
      grid.bounds().area() * sizeof(NodeId) + grid.open_cells() * sizeof(PackedPoint);
  const std::size_t list_bytes = grid.open_cells() * sizeof(std::vector<Edge>);
  StepSurvey survey;
  if (!control.hold(node_bytes + list_bytes) ||
      !for_each_open_cell(grid, control, 0, [&](Point p) { survey.add(topology, p); })) {
    return std::nullopt;
  }
  Graph graph{.symmetric = survey.scale.symmetric};
  const std::size_t sides = graph.symmetric ? 1 : 2;
  if (!control.hold(node_bytes + sides * (list_bytes + survey.steps * sizeof(Edge)))) return {};

  auto connector = std::make_unique<CellConnector>(grid, survey.scale);
  graph.positions.reserve(grid.open_cells());
  graph.edges.reserve(grid.open_cells());
  graph.entering.reserve(graph.symmetric ? 0 : grid.open_cells());
  const auto number = [&](Point p) {
    connector->node(p) = graph.positions.size();
    graph.positions.push_back(PackedPoint::of(p));
  };
  std::vector<Edge> list;
  const auto join = [&](Point p) {
    list.clear();
    topology.successors(p, [&](Point next, Cost step, Move) {
      add_cheapest(list, connector->node(next), connector->edge_cost(p, next, step));
    });
    graph.edges.push_back(list);
    if (graph.symmetric) return;
    list.clear();
    topology.predecessors(p, [&](Point previous, Cost step, Move) {
      add_cheapest(list, connector->node(previous), connector->edge_cost(previous, p, step));
    });
    graph.entering.push_back(list);
  };
  if (!for_each_open_cell(grid, control, 0, number)) return std::nullopt;
  if (!for_each_open_cell(grid, control, 1, join)) return std::nullopt;
  return GridGraph{std::move(graph), std::move(connector)};
}

}  // namespace

std::optional<GridGraph> cell_graph(const Grid& grid, BuildControl& control) {
  return with_topology(grid,
                       [&](const auto& topology) { return cell_graph_of(topology, control); });
}

}  // namespace gridpath::indexing
