#include "core/search/point_tree.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/grid/movement.hpp"

namespace gridpath {
namespace {

std::int64_t squared(Point delta) {
  return std::int64_t{delta.x} * delta.x + std::int64_t{delta.y} * delta.y;
}

Point gap_to(Rect box, Point p) {
  return Point{std::clamp(p.x, box.x, box.x + box.width - 1),
               std::clamp(p.y, box.y, box.y + box.height - 1)} -
         p;
}

}  // namespace

PointTree::PointTree(std::span<const Point> points)
    : points_(points.begin(), points.end()), boxes_(2 * std::bit_ceil(points.size() / 8 + 1)) {
  build(root());
}

void PointTree::build(Node node) {
  Point low = points_[node.begin];
  Point high = low;
  for (const Point p : points_of(node)) {
    low = {std::min(low.x, p.x), std::min(low.y, p.y)};
    high = {std::max(high.x, p.x), std::max(high.y, p.y)};
  }
  const Rect box{low.x, low.y, high.x - low.x + 1, high.y - low.y + 1};
  boxes_[node.number] = box;
  if (node.is_leaf()) return;

  const auto at = [&](std::uint32_t index) { return points_.begin() + index; };
  std::ranges::nth_element(at(node.begin), at(node.low().end), at(node.end), {},
                           box.width >= box.height ? &Point::x : &Point::y);
  build(node.low());
  build(node.high());
}

bool PointTree::any_within(Node node, Point p, std::int32_t range) const {
  if (!boxes_[node.number].widened(range).contains(p)) return false;
  if (!node.is_leaf()) return any_within(node.low(), p, range) || any_within(node.high(), p, range);
  return std::ranges::any_of(points_of(node),
                             [&](Point own) { return steps_across(own - p) <= range; });
}

std::int64_t PointTree::nearest(Point p, std::int64_t least, std::int64_t most) const {
  std::int64_t best = most + 1;
  if (squared(gap_to(box(), p)) < best) lower(root(), p, least, best);
  return best;
}

void PointTree::lower(Node node, Point p, std::int64_t least, std::int64_t& best) const {
  if (node.is_leaf()) {
    for (const Point own : points_of(node)) best = std::min(best, squared(own - p));
    return;
  }
  const auto with_gap = [&](Node child) {
    return std::pair(squared(gap_to(boxes_[child.number], p)), child);
  };
  auto near = with_gap(node.low());
  auto far = with_gap(node.high());
  if (far.first < near.first) std::swap(near, far);
  if (near.first < best) lower(near.second, p, least, best);
  if (far.first < best && best >= least) lower(far.second, p, least, best);
}

}  // namespace gridpath
