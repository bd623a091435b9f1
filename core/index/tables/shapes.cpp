#include "core/index/tables/shapes.hpp"

#include <algorithm>

#include "core/index/graph/runs.hpp"
#include "core/search/turns.hpp"

namespace gridpath::indexing {
namespace {

// Builds a route turn by turn. Equal routes abound on a grid, and contraction picks among them
// blindly, so this takes the zigzags out where it can do so at the same cost.
class Straightener {
 public:
  explicit Straightener(const Grid& grid) : grid_(grid) {}

  const std::vector<Point>& turns() const { return turns_; }
  void clear() { turns_.clear(); }
  void add(Point next) { append_turn(turns_, next); }

  void add_and_straighten(Point next) {
    add(next);
    while (remove_last_zigzag()) {
    }
  }

 private:
  // Three runs that head one way, another, and the first again become two if the middle run can
  // change places with either of the others.
  bool remove_last_zigzag() {
    if (turns_.size() < 4) return false;
    const auto last = turns_.end() - 4;
    const std::array<Point, 4> p{last[0], last[1], last[2], last[3]};
    if (unit_step(p[1] - p[0]) != unit_step(p[3] - p[2])) return false;

    Point turn = p[1] + (p[3] - p[2]);
    if (!can_swap(p[1], p[2], p[3])) {
      if (!can_swap(p[0], p[1], p[2])) return false;
      turn = p[0] + (p[2] - p[1]);
    }
    turns_.resize(turns_.size() - 3);
    add(turn);
    add(p[3]);
    return true;
  }

  bool can_swap(Point from, Point turn, Point to) const {
    const Point swapped = from + (to - turn);
    if (!grid_.contains(swapped) || !run_is_legal(grid_, from, swapped) ||
        !run_is_legal(grid_, swapped, to)) {
      return false;
    }
    return grid_.uniform() || (one_weight(from, turn) && one_weight(turn, to) &&
                               one_weight(from, swapped) && one_weight(swapped, to));
  }

  bool one_weight(Point from, Point to) const {
    const Point step = unit_step(to - from);
    const Weight weight = grid_.weight(to);
    for (Point at = from; at != to; at = at + step) {
      if (grid_.weight(at) != weight) return false;
    }
    return true;
  }

  const Grid& grid_;
  std::vector<Point> turns_;
};

class ShortcutUnpacker {
 public:
  ShortcutUnpacker(const Grid& grid, const Contracted& graph)
      : grid_(grid),
        graph_(graph),
        route_(grid),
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
      for (const Point p : {from, straight_first(grid_.diagonal(), from, to), to}) route_.add(p);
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
        route_.add_and_straighten(middle + second[i].point());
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

  const Grid& grid_;
  const Contracted& graph_;
  Straightener route_;
  std::vector<PackedPoint> offsets_;
  std::vector<ShapeId> recent_;
  EdgeShapes result_;
};

}  // namespace

std::optional<EdgeShapes> unpack_shortcuts(const Grid& grid, const Contracted& graph,
                                           BuildControl& control) {
  return ShortcutUnpacker(grid, graph).run(control);
}

}  // namespace gridpath::indexing
