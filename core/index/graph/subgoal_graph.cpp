// The subgoal graph, whose nodes are the convex corners of the walls and the ends of links,
// for ground of one cost.
#include <algorithm>
#include <deque>
#include <numeric>
#include <tuple>

#include "core/index/graph/graph.hpp"
#include "core/index/graph/runs.hpp"
#include "core/index/graph/subgoals.hpp"
#include "core/index/graph/views.hpp"

namespace gridpath::indexing {
namespace {

struct BlockView {
  std::uint32_t block = 0;
  View view;
};

// The graph counts in the largest unit that divides the cost of every step.
Cost cost_unit(const Grid& grid) {
  Cost unit = grid.min_weight();
  for_each_usable_link(grid, [&](const Link&, Cost cost) { unit = std::gcd(unit, cost); });
  return unit;
}

Views no_views(const Grid& grid) {
  const Cost scale = grid.min_weight() / cost_unit(grid);
  const Cost saving = 2 * kStraightLength - open_distance(grid.diagonal(), {1, 1});
  return {Blocks(grid), kStraightLength * scale, saving * scale, grid.links() != nullptr};
}

class SubgoalConnector final : public Connector {
 public:
  SubgoalConnector(const Grid& grid, const std::deque<BlockView>& views)
      : grid_(grid), unit_(cost_unit(grid)), views_(no_views(grid)) {
    views_.first.resize(views_.blocks.count() + 1);
    views_.all.resize(views.size());
    for (const BlockView& each : views) ++views_.first[each.block];
    std::partial_sum(views_.first.begin(), views_.first.end(), views_.first.begin());
    for (const BlockView& each : views) views_.all[--views_.first[each.block]] = each.view;
  }

  void add_seeds(Point cell, std::vector<Seed>& seeds) const override {
    for (const View& view : views_.of(views_.blocks.of(cell))) {
      if ((view.cells >> Blocks::bit(cell) & 1) == 0) continue;
      seeds.push_back(
          {view.node, static_cast<std::uint32_t>(views_.length(cell, view.corner.point()))});
    }
  }

  const Views* views() const override { return &views_; }

  Cost direct(Point start, Point goal) const override {
    const Point turn = straight_first(grid_.diagonal(), start, goal);
    const bool legal = run_is_legal(grid_, start, turn) && run_is_legal(grid_, turn, goal);
    return legal ? views_.length(start, goal) : kInfinity;
  }

  Point turn_of_edge(Point from, Point to, Cost cost) const override {
    const bool is_link = views_.has_links && direct(from, to) != cost;
    return is_link ? to : straight_first(grid_.diagonal(), from, to);
  }

  Cost grid_cost(Cost graph_cost, Point /*start*/, Point /*goal*/) const override {
    return graph_cost * unit_;
  }

  void renumber(std::span<const NodeId> numbers) override {
    for (View& view : views_.all) view.node = numbers[view.node];
  }

  std::size_t memory_bytes() const override {
    return bytes_of(views_.first) + bytes_of(views_.all);
  }
  const char* name() const override { return "subgoal graph"; }

 private:
  const Grid& grid_;
  Cost unit_;
  Views views_;
};

// Looks out from one corner after another, collecting edges and views.
class SubgoalGraphBuilder {
 public:
  SubgoalGraphBuilder(const Grid& grid, const SubgoalScanner& scanner)
      : grid_(grid),
        scanner_(scanner),
        metric_(no_views(grid)),
        blocks_(grid),
        painted_(blocks_.count()) {}

  // Returns how many cells it looked at.
  std::size_t add(Point corner) {
    std::size_t seen = 0;
    const auto see = [&](Point cell, bool mutual) {
      std::uint64_t& cells = painted_[blocks_.of(cell)];
      if (cells == 0) touched_.push_back(blocks_.of(cell));
      const std::uint64_t bit = std::uint64_t{1} << Blocks::bit(cell);
      if (mutual && (cells & bit) == 0) {
        edges_.push_back({node_at(cell), kNoNode, metric_.length(corner, cell)});
      }
      cells |= bit;
      ++seen;
    };
    scanner_.look(corner, see);
    if (metric_.has_links && grid_.links()->has_end(corner)) see(corner, false);

    const NodeId node = graph_.positions.size();
    for (const std::uint32_t block : touched_) {
      views_.push_back({block, {std::exchange(painted_[block], 0), node, PackedPoint::of(corner)}});
    }
    graph_.positions.push_back(PackedPoint::of(corner));
    graph_.edges.push_back(edges_);
    edge_count_ += edges_.size();
    touched_.clear();
    edges_.clear();
    return seen;
  }

  // With the connector that finish() will make.
  std::size_t memory_bytes() const {
    return views_.size() * (sizeof(BlockView) + sizeof(View)) + edge_count_ * sizeof(Edge) +
           bytes_of(graph_.edges) + bytes_of(graph_.positions) + 2 * bytes_of(painted_);
  }

  GridGraph finish() {
    add_links();
    return {std::move(graph_), std::make_unique<SubgoalConnector>(grid_, views_)};
  }

 private:
  void add_links() {
    for_each_usable_link(grid_, [&](const Link& link, Cost) { graph_.symmetric &= !link.one_way; });
    if (!graph_.symmetric) graph_.entering = graph_.edges;
    auto& entering = graph_.symmetric ? graph_.edges : graph_.entering;
    const Cost unit = cost_unit(grid_);
    const auto add = [&](NodeId from, NodeId to, Cost cost) {
      add_cheapest(graph_.edges[from], to, cost / unit);
      add_cheapest(entering[to], from, cost / unit);
    };
    for_each_usable_link(grid_, [&](const Link& link, Cost cost) {
      add(node_at(link.from), node_at(link.to), cost);
      if (!link.one_way) add(node_at(link.to), node_at(link.from), cost);
    });
  }

  NodeId node_at(Point corner) const {
    const auto by_rows = [](Point a, Point b) { return std::tie(a.y, a.x) < std::tie(b.y, b.x); };
    const std::vector<Point>& all = scanner_.corners();
    return std::lower_bound(all.begin(), all.end(), corner, by_rows) - all.begin();
  }

  const Grid& grid_;
  const SubgoalScanner& scanner_;
  Views metric_;
  Blocks blocks_;
  std::vector<std::uint64_t> painted_;
  std::vector<std::uint32_t> touched_;
  std::vector<Edge> edges_;
  std::size_t edge_count_ = 0;
  std::deque<BlockView> views_;
  Graph graph_;
};

}  // namespace

bool subgoals_suffice(const Grid& grid) {
  const Lattice& lattice = grid.lattice();
  const bool usual_steps =
      grid.diagonal() == Diagonal::never ||
      (grid.diagonal() == Diagonal::no_corners && grid.geometry().diagonal_cost == kRootTwo);
  if (!grid.uniform() || !usual_steps || !lattice.is_square() || lattice.wraps() ||
      grid.barriers() != nullptr) {
    return false;
  }
  // Block labels keep the way to a corner in 29 bits, which links of odd costs can outgrow.
  const Point across{lattice.width() + 8, lattice.floor_height() + 8};
  return no_views(grid).length({}, across) < Cost{1} << 29;
}

std::uint64_t count_subgoals(const Grid& grid) {
  std::uint64_t count = 0;
  for (std::int32_t y = 0; y < grid.height(); ++y) {
    for (std::int32_t word = 0; word * 64 < grid.width(); ++word) {
      const CornerBits bits = corner_bits(grid, y, word);
      count += std::popcount(bits.rising | bits.falling);
    }
  }
  return count;
}

std::optional<GridGraph> subgoal_graph(const Grid& grid, BuildControl& control) {
  const std::size_t scanner_bytes = SubgoalScanner::kBytesPerCell * grid.width() * grid.height() +
                                    2 * count_subgoals(grid) * sizeof(Point);
  if (!control.hold(scanner_bytes)) return std::nullopt;
  const SubgoalScanner scanner(grid, control);
  if (control.stopped()) return std::nullopt;

  SubgoalGraphBuilder builder(grid, scanner);
  const std::vector<Point>& corners = scanner.corners();
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const std::size_t seen = builder.add(corners[i]);
    if (!control.proceed(4 * seen + 100, 1.0 * i / corners.size()) ||
        !control.hold(scanner_bytes + builder.memory_bytes())) {
      return std::nullopt;
    }
  }
  return builder.finish();
}

}  // namespace gridpath::indexing
