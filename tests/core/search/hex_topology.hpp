// A topology that breaks every assumption of the square one: pointy hexes with the odd rows pushed
// right, ledges that can be crossed one way only, and a one-way link between two distant cells.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>

#include "core/grid/topology.hpp"

namespace gridpath::test {

struct HexWorld {
  Point link_from;
  Point link_to;  // Not in line with link_from, or a leg between them would be ambiguous.
  Cost link_cost = 0;

  // About one step in seven.
  static bool is_ledge(Point from, Point to) {
    return (from.x * 3 + from.y * 5 + to.x * 11 + to.y * to.y) % 7 == 0;
  }
};

class HexTopology {
 public:
  HexTopology(const Grid& grid, const HexWorld& world) : grid_(&grid), world_(world) {}

  const Grid& grid() const { return *grid_; }
  HexTopology on(const Grid& other) const { return {other, world_}; }

  Step step(Point p, Move move) const {
    if (move == Move::first_link) {
      const bool usable = p == world_.link_from && grid_->open(world_.link_to);
      return {world_.link_to, usable ? world_.link_cost : kNoCost};
    }
    const Point to = neighbour(p, move);
    if (HexWorld::is_ledge(p, to)) return {to, kNoCost, true};
    return {to, grid_->open(to) ? kStraightLength * grid_->weight(to) : kNoCost};
  }

  template <class Visit>
  void successors(Point p, Visit visit) const {
    const auto offer = [&](Move move) {
      if (const Step out = step(p, move); out.cost != kNoCost) visit(out.to, out.cost, move);
    };
    std::ranges::for_each(kHeadings, offer);
    offer(Move::first_link);
  }

  template <class Visit>
  void predecessors(Point p, Visit visit) const {
    dependents(p, [&](Point from) {
      if (!grid_->open(from)) return;
      successors(from, [&](Point to, Cost cost, Move move) {
        if (to == p) visit(from, cost, move);
      });
    });
  }

  template <class Visit>
  void dependents(Point p, Visit visit) const {
    visit(p);
    for (const Move move : kHeadings) {
      if (grid_->contains(neighbour(p, move))) visit(neighbour(p, move));
    }
    if (p == world_.link_to) visit(world_.link_from);
  }

  Cost estimate(Point from, Point to) const {
    const Point a = world_.link_from;
    const Point b = world_.link_to;
    const Cost by_link = std::min(steps(from, a) + steps(b, to), steps(from, b) + steps(a, to));
    const Cost each = kStraightLength * grid_->min_weight();
    return std::min(steps(from, to) * each, by_link * each + world_.link_cost);
  }
  Cost estimate(Point from, Rect to) const {
    Cost least = kNoCost;
    for (Point p{to.x, to.y}; p.y < to.y + to.height; ++p.y) {
      for (p.x = to.x; p.x < to.x + to.width; ++p.x) least = std::min(least, estimate(from, p));
    }
    return least;
  }
  static Cost estimate_away(Point /*from*/, std::int32_t /*cells*/) { return 0; }

  Cost cheapest_step() const {
    return std::min(kStraightLength * grid_->min_weight(), world_.link_cost);
  }
  Cost dearest_step() const {
    return std::max(kStraightLength * grid_->max_weight(), world_.link_cost);
  }

  static bool reversible() { return false; }

  // A hex's neighbours are among the eight round it. The link's ends share a label.
  std::uint64_t component(Point p) const {
    const Connectivity& labels = grid_->connectivity(Diagonal::always);
    const bool linked =
        grid_->open(world_.link_from) && grid_->connected(p, world_.link_to, Diagonal::always);
    return labels.label(linked ? world_.link_from : p);
  }

  template <class Visit>
  bool walk(Point from, Point to, Visit visit) const {
    if (from == world_.link_from && to == world_.link_to) {
      visit(to, Move::first_link);
      return true;
    }
    for (const Move move : kHeadings) {
      Point end = from;
      for (Cost left = steps(from, to); left > 0; --left) end = neighbour(end, move);
      if (end != to) continue;
      while (from != to) {
        from = neighbour(from, move);
        if (!visit(from, move)) break;
      }
      return true;
    }
    return false;
  }
  std::int32_t leg_steps(Point from, Point to) const {
    const bool link = from == world_.link_from && to == world_.link_to;
    return link ? 1 : static_cast<std::int32_t>(steps(from, to));
  }
  static bool same_leg(Move in, Point /*at*/, Move out) {
    return in == out && in != Move::first_link;
  }

 private:
  static constexpr std::array kHeadings{Move::left,     Move::right,     Move::up_left,
                                        Move::up_right, Move::down_left, Move::down_right};

  static Point neighbour(Point p, Move move) {
    const Point step = kSteps[static_cast<int>(move)];
    if (step.y == 0) return p + step;
    return {p.x + (p.y & 1) - (step.x < 0 ? 1 : 0), p.y + step.y};
  }

  static Cost steps(Point a, Point b) {
    const int rows = b.y - a.y;
    const int columns = (b.x - (b.y >> 1)) - (a.x - (a.y >> 1));
    return std::max({std::abs(rows), std::abs(columns), std::abs(rows + columns)});
  }

  const Grid* grid_;
  HexWorld world_;
};

}  // namespace gridpath::test
