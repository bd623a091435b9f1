// Square cells with four or eight neighbours, where a step costs its length times the weight of
// the cell that it enters. core/grid/topology.hpp says what each member must do.
#pragma once

#include <algorithm>
#include <cstdint>

#include "core/grid/move.hpp"
#include "core/grid/movement.hpp"

namespace gridpath {

// A leg is a straight or diagonal run, whatever the grid.
struct SquareLegs {
  template <class Visit>
  static bool walk(Point from, Point to, Visit visit) {
    const Point step = unit_step(to - from);
    const std::int32_t steps = steps_across(to - from);
    if (from + step * steps != to) return false;
    const auto move = static_cast<Move>(direction_of(step));
    for (std::int32_t left = steps; left > 0; --left) {
      from = from + step;
      if (!visit(from, move)) break;
    }
    return true;
  }
  static std::int32_t leg_steps(Point from, Point to) { return steps_across(to - from); }
  static bool same_leg(Move in, Point /*at*/, Move out) { return in == out; }
  static bool extends(Point from, Point at, Point to) {
    return unit_step(at - from) == unit_step(to - at);
  }
};

class SquareTopology : public SquareLegs {
 public:
  // To a cell, or to the nearest cell of a rect.
  template <class Goal>
  struct Towards {
    Cost operator()(Point from) const {
      const Point to = nearest(goal, from);
      const auto dx = static_cast<std::uint32_t>(std::abs(to.x - from.x));
      const auto dy = static_cast<std::uint32_t>(std::abs(to.y - from.y));
      return std::max(dx, dy) * straight + std::min(dx, dy) * sideways;
    }

    Goal goal;
    Cost straight = 0;
    Cost sideways = 0;
  };
  using Estimate = Towards<Rect>;

  SquareTopology(const Grid& grid, Diagonal rule)
      : grid_(&grid),
        rule_(rule),
        straight_(kStraightLength * grid.min_weight()),
        sideways_(open_distance(rule, {1, 1}) * grid.min_weight() - straight_) {}

  const Grid& grid() const { return *grid_; }
  SquareTopology on(const Grid& other) const { return {other, rule_}; }
  Diagonal rule() const { return rule_; }

  // `towards` leaves out the neighbours that a caller knows to be of no use.
  template <class Visit>
  void successors(Point p, Visit visit, Moves towards = kAllMoves) const {
    for_each_direction(legal_moves(*grid_, rule_, p) & towards, [&](int direction) {
      const Point next = p + kSteps[direction];
      visit(next, step_cost(*grid_, next, direction), static_cast<Move>(direction));
    });
  }

  template <class Visit>
  void predecessors(Point p, Visit visit, Moves towards = kAllMoves) const {
    const Cost weight = grid_->weight(p);
    for_each_direction(legal_moves(*grid_, rule_, p) & towards, [&](int direction) {
      visit(p + kSteps[direction], step_length(direction) * weight,
            static_cast<Move>(opposite(direction)));
    });
  }

  Step step(Point p, Move move) const {
    const auto direction = static_cast<int>(move);
    const Point next = p + kSteps[direction];
    if (is_diagonal(direction) &&
        !passes_corner(rule_, grid_->open({next.x, p.y}), grid_->open({p.x, next.y}))) {
      return {next, kNoCost, true};
    }
    return {next, grid_->open(next) ? step_cost(*grid_, next, direction) : kNoCost};
  }

  template <class Visit>
  void dependents(Point p, Visit visit) const {
    visit(p);
    for (const Point offset : kSteps) {
      if (grid_->contains(p + offset)) visit(p + offset);
    }
  }

  Towards<Point> towards(Point goal) const { return {goal, straight_, sideways_}; }
  Estimate towards(const CentreBox& box, std::int32_t range) const {
    const Point low = grid_->lattice().place_of(box.low);
    const Point size = grid_->lattice().place_of(box.high) - low + Point{1, 1};
    return {Rect{low.x, low.y, size.x, size.y}.widened(range), straight_, sideways_};
  }
  Cost estimate_away(Point /*from*/, std::int32_t cells) const { return cells * straight_; }

  Cost cheapest_step() const { return straight_; }
  Cost dearest_step() const { return kDiagonalLength * grid_->max_weight(); }

  std::uint64_t component(Point p) const { return grid_->connectivity(rule_).label(p); }

 private:
  static Point nearest(Point goal, Point /*from*/) { return goal; }
  static Point nearest(Rect goal, Point from) {
    return {std::clamp(from.x, goal.x, goal.x + goal.width - 1),
            std::clamp(from.y, goal.y, goal.y + goal.height - 1)};
  }

  const Grid* grid_;
  Diagonal rule_;
  Cost straight_;  // The cheapest straight step.
  Cost sideways_;  // What gaining a cell on the other axis adds to it.
};

}  // namespace gridpath
