// The graph of all open cells, for weighted ground and for the rules that cut corners.
#include <numeric>

#include "core/grid/movement.hpp"
#include "core/index/graph/graph.hpp"

namespace gridpath::indexing {
namespace {

// Dividing by it keeps most distances within 32 bits.
Weight common_factor(const Grid& grid) {
  Weight factor = 0;
  for (std::size_t id = 0; id < grid.legend().size(); ++id) {
    if (grid.cells_of(id) > 0) factor = std::gcd(factor, grid.weights()[id]);
  }
  return std::max<Weight>(factor, 1);
}

class CellConnector final : public Connector {
 public:
  explicit CellConnector(const Grid& grid)
      : grid_(grid),
        factor_(common_factor(grid)),
        nodes_(static_cast<std::size_t>(grid.width()) * grid.height(), kNoNode) {}

  NodeId& node(Point p) { return nodes_[p.y * grid_.width() + p.x]; }

  // Where all steps have one length, a step may be charged half for the cell that it leaves and
  // half for the one that it enters. That is symmetric, which halves the index, and it changes a
  // route's cost only by an amount that its ends decide.
  bool symmetric() const { return grid_.diagonal() == Diagonal::never || grid_.uniform(); }

  Cost edge_cost(Point from, int direction) const {
    const Cost entered = grid_.weight(from + kSteps[direction]) / factor_;
    const Cost left = symmetric() ? grid_.weight(from) / factor_ : entered;
    return step_length(direction) * (left + entered) / 2;
  }

  Cost grid_cost(Cost graph_cost, Point start, Point goal) const override {
    static_assert(kStraightLength % 2 == 0);
    const Cost half = symmetric() ? kStraightLength / 2 : 0;
    return graph_cost * factor_ + half * grid_.weight(goal) - half * grid_.weight(start);
  }

  Cost arrival_cost(Point goal) const override {
    return symmetric() ? kStraightLength / 2 * (grid_.weight(goal) / factor_) : 0;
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
  Weight factor_;
  std::vector<NodeId> nodes_;
};

}  // namespace

std::optional<GridGraph> cell_graph(const Grid& grid, BuildControl& control) {
  const std::size_t degree = grid.diagonal() == Diagonal::never ? 4 : 8;
  const std::size_t node_bytes =
      sizeof(PackedPoint) + sizeof(std::vector<Edge>) + degree * sizeof(Edge);
  const std::size_t cells = static_cast<std::size_t>(grid.width()) * grid.height();
  if (!control.hold(cells * sizeof(NodeId) + grid.open_cells() * node_bytes)) return std::nullopt;

  auto connector = std::make_unique<CellConnector>(grid);
  Graph graph{.symmetric = connector->symmetric()};
  graph.positions.reserve(grid.open_cells());
  for (Point p; p.y < grid.height(); ++p.y) {
    if (!control.proceed(grid.width(), 0)) return std::nullopt;
    for (p.x = 0; p.x < grid.width(); ++p.x) {
      if (!grid.open(p)) continue;
      connector->node(p) = graph.positions.size();
      graph.positions.push_back(PackedPoint::of(p));
    }
  }

  graph.edges.resize(graph.positions.size());
  for (NodeId node = 0; node < graph.positions.size(); ++node) {
    if (!control.proceed(64, 1.0 * node / graph.positions.size())) return std::nullopt;
    const Point p = graph.positions[node].point();
    const Moves moves = legal_moves(grid, grid.diagonal(), p);
    graph.edges[node].reserve(std::popcount(moves));
    for (int direction = 0; direction < 8; ++direction) {
      if ((moves >> direction & 1) == 0) continue;
      graph.edges[node].push_back(
          {connector->node(p + kSteps[direction]), kNoNode, connector->edge_cost(p, direction)});
    }
  }
  return GridGraph{std::move(graph), std::move(connector)};
}

}  // namespace gridpath::indexing
