#include "core/search/point_tree.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace gridpath {

PointTree::PointTree(const Lattice& lattice, std::span<const Point> cells)
    : lattice_(lattice), points_(cells.size()), boxes_(2 * std::bit_ceil(cells.size() / 8 + 1)) {
  std::ranges::transform(cells, points_.begin(), [&](Point p) { return lattice.centre(p); });
  build(root());
}

void PointTree::build(Node node) {
  CentreBox box{points_[node.begin], points_[node.begin]};
  for (const Centre p : points_of(node)) box.add(p);
  boxes_[node.number] = box;
  if (node.is_leaf()) return;

  const auto at = [&](std::uint32_t index) { return points_.begin() + index; };
  const auto axis = box.low.floor != box.high.floor                    ? &Centre::floor
                    : box.high.u - box.low.u >= box.high.v - box.low.v ? &Centre::u
                                                                       : &Centre::v;
  std::ranges::nth_element(at(node.begin), at(node.low().end), at(node.end), {}, axis);
  build(node.low());
  build(node.high());
}

bool PointTree::any_within(Node node, Centre p, std::int32_t range) const {
  if (lattice_.steps(lattice_.gap(p, boxes_[node.number])) > range) return false;
  if (!node.is_leaf()) return any_within(node.low(), p, range) || any_within(node.high(), p, range);
  return std::ranges::any_of(
      points_of(node), [&](Centre own) { return lattice_.steps(lattice_.gap(p, own)) <= range; });
}

std::int64_t PointTree::nearest(Centre p, std::int64_t least, std::int64_t most) const {
  std::int64_t best = most + 1;
  if (spread_to(root(), p) < best) lower(root(), p, least, best);
  return best;
}

void PointTree::lower(Node node, Centre p, std::int64_t least, std::int64_t& best) const {
  if (node.is_leaf()) {
    for (const Centre own : points_of(node)) {
      best = std::min(best, lattice_.spread(lattice_.gap(p, own)));
    }
    return;
  }
  auto near = std::pair(spread_to(node.low(), p), node.low());
  auto far = std::pair(spread_to(node.high(), p), node.high());
  if (far.first < near.first) std::swap(near, far);
  if (near.first < best) lower(near.second, p, least, best);
  if (far.first < best && best >= least) lower(far.second, p, least, best);
}

}  // namespace gridpath
