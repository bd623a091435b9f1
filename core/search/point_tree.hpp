// A k-d tree (Bentley, CACM 1975) of a query's goals, for when there are too many to try one by one
// at every cell. Each node knows the box round its points, so a far cell is settled at the root.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/grid/lattice.hpp"

namespace gridpath {

class PointTree {
 public:
  // `cells` is not empty.
  PointTree(const Lattice& lattice, std::span<const Point> cells);

  const CentreBox& box() const { return boxes_[kRoot]; }

  // Whether a point is within `range` steps of `p`.
  bool any_within(Centre p, std::int32_t range) const { return any_within(root(), p, range); }

  // The spread to the nearest point, if that is from `least` to `most`. Otherwise it is some number
  // that misses them on the same side.
  std::int64_t nearest(Centre p, std::int64_t least, std::int64_t most) const;

 private:
  static constexpr std::uint32_t kRoot = 1;

  // Node n has the children 2n and 2n + 1, each with half of its points.
  struct Node {
    std::uint32_t number;
    std::uint32_t begin;
    std::uint32_t end;

    bool is_leaf() const { return end - begin <= 8; }
    Node low() const { return {2 * number, begin, (begin + end) / 2}; }
    Node high() const { return {2 * number + 1, (begin + end) / 2, end}; }
  };

  Node root() const { return {kRoot, 0, static_cast<std::uint32_t>(points_.size())}; }
  std::span<const Centre> points_of(Node node) const {
    return std::span(points_).subspan(node.begin, node.end - node.begin);
  }
  std::int64_t spread_to(Node node, Centre p) const {
    return lattice_.spread(lattice_.gap(p, boxes_[node.number]));
  }
  void build(Node node);
  bool any_within(Node node, Centre p, std::int32_t range) const;
  void lower(Node node, Centre p, std::int64_t least, std::int64_t& best) const;

  const Lattice& lattice_;
  std::vector<Centre> points_;
  std::vector<CentreBox> boxes_;  // By node.
};

}  // namespace gridpath
