#include "core/index/tables/shapes.hpp"

#include <algorithm>

#include "core/index/tables/straightener.hpp"

namespace gridpath::indexing {
namespace {

template <Topology T>
class ShortcutUnpacker {
 public:
  ShortcutUnpacker(const T& topology, const Connector& connector, const Contracted& graph)
      : connector_(connector),
        graph_(graph),
        route_(topology),
        recent_(std::bit_ceil(std::min<std::size_t>(graph.positions.size() + 1, 1 << 18)),
                kNoShape) {}

  // In the order of contraction, so that the two halves of a shortcut are unpacked before it.
  std::optional<EdgeShapes> run(BuildControl& control) {
    for (const Side side : graph_.stored_sides()) {
      result_.ids[side].reserve(graph_.sides[side].all.size());
    }
    for (const NodeId node : graph_.order) {
      std::size_t work = 1;
      for (const Side side : graph_.stored_sides()) {
        for (const Edge& edge : graph_.edges(side, node)) {
          unpack(side, node, edge);
          result_.ids[side].push_back(store());
          work += 100 + 4 * route_.turns().size();
        }
      }
      if (!control.proceed(work, 1.0 * graph_.rank[node] / graph_.order.size()) ||
          !control.hold(result_.memory_bytes()) || result_.shapes.full()) {
        return std::nullopt;
      }
    }
    result_.shapes.shrink_to_fit();
    return std::move(result_);
  }

 private:
  static constexpr ShapeId kNoShape = std::numeric_limits<ShapeId>::max();

  void unpack(Side side, NodeId node, const Edge& edge) {
    route_.clear();
    if (edge.middle == kNoNode) {
      const Point from = graph_.positions[node].point();
      const Point to = graph_.positions[edge.node].point();
      for (const Point p : {from, connector_.turn_of_edge(from, to, edge.cost), to}) route_.add(p);
      return;
    }
    const Point middle = graph_.positions[edge.middle].point();
    const std::span<const PackedPoint> first = shape_of(other(side), edge.middle, node);
    const std::span<const PackedPoint> second = shape_of(side, edge.middle, edge.node);
    for (std::size_t i = first.size(); i-- > 0;) route_.add(middle + first[i].point());

    // Each half is straight already, so only the runs at the join can improve.
    constexpr std::size_t kRunsAtJoin = 3;
    for (std::size_t i = 1; i < second.size(); ++i) {
      if (i <= kRunsAtJoin) {
        route_.add_and_straighten(side, middle + second[i].point());
      } else {
        route_.add(middle + second[i].point());
      }
    }
  }

  std::span<const PackedPoint> shape_of(Side side, NodeId node, NodeId far_end) const {
    const std::span<const Edge> edges = graph_.edges(side, node);
    const Edge& edge = *std::ranges::find(edges, far_end, &Edge::node);
    return result_.shapes[result_.ids[graph_.stored(side)][graph_.index_of(side, edge)]];
  }

  // Shares a shape with the last one of the same hash. Forgetting one only costs a copy.
  ShapeId store() {
    offsets_.clear();
    std::uint64_t hash = 0;
    for (const Point turn : route_.turns()) {
      offsets_.push_back(PackedPoint::of(turn - route_.turns().front()));
      hash = (hash + std::bit_cast<std::uint32_t>(offsets_.back())) * 0x9E3779B97F4A7C15;
      hash ^= hash >> 32;
    }
    ShapeId& id = recent_[hash & (recent_.size() - 1)];
    if (id == kNoShape || !std::ranges::equal(result_.shapes[id], offsets_)) {
      id = result_.shapes.add(offsets_);
    }
    return id;
  }

  const Connector& connector_;
  const Contracted& graph_;
  Straightener<T> route_;
  std::vector<PackedPoint> offsets_;
  std::vector<ShapeId> recent_;
  EdgeShapes result_;
};

}  // namespace

std::optional<EdgeShapes> unpack_shortcuts(const Grid& grid, const Connector& connector,
                                           const Contracted& graph, BuildControl& control) {
  return with_topology(grid, [&](const auto& topology) {
    return ShortcutUnpacker(topology, connector, graph).run(control);
  });
}

}  // namespace gridpath::indexing
