// The cells of any lattice, with their seams, barriers and links. core/grid/topology.hpp says what
// each member must do.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "core/grid/movement.hpp"

namespace gridpath {

class WorldTopology {
 public:
  // The way over open ground or, if that is less, the cheapest shortcut and the way on from the end
  // of any. Links count as two-way here, so no step changes it by more than its cost.
  class Estimate {
   public:
    Estimate() = default;
    Estimate(const WorldTopology& topology, CentreBox box, std::int32_t range);

    Cost operator()(Point p) const { return std::min(over_ground(lattice_->centre(p)), by_link_); }

   private:
    Cost over_ground(Centre from) const {
      return std::max(norm_(lattice_->gap(from, box_)), in_range_) - in_range_;
    }

    const Lattice* lattice_ = nullptr;
    Norm norm_;
    CentreBox box_;
    Cost in_range_ = 0;
    Cost by_link_ = kNoCost;
  };

  WorldTopology(const Grid& grid, Diagonal rule);

  const Grid& grid() const { return *grid_; }
  WorldTopology on(const Grid& other) const { return {other, rule_}; }
  Diagonal rule() const { return rule_; }

  // The directions in which a unit may step from `p`.
  Moves moves_from(Point p) const {
    Moves moves = moves_without_barriers(p);
    if (barriers_ == nullptr) return moves;
    moves &= ~barriers_->barred(p);
    for_each_direction(moves & corners_, [&](int corner) {
      if (!rounds_corner(p, corner)) moves ^= 1U << corner;
    });
    return moves;
  }

  template <class Visit>
  void successors(Point p, Visit visit) const {
    for_each_neighbour(p, moves_from(p), [&](Point next, int direction) {
      visit(next, price(direction, grid_->weight(next)), static_cast<Move>(direction));
    });
    for_each_link(p, [&](const LinkEnd& end, Cost cost, Move move) {
      if (end.leaves()) visit(end.other, cost, move);
    });
  }

  template <class Visit>
  void predecessors(Point p, Visit visit) const {
    const Weight weight = grid_->weight(p);
    for_each_neighbour(p, moves_without_barriers(p), [&](Point previous, int direction) {
      const int back = opposite(direction);
      if (barriers_ != nullptr && !barriers_allow(previous, back)) return;
      visit(previous, price(back, weight), static_cast<Move>(back));
    });
    for_each_link(p, [&](const LinkEnd& end, Cost cost, Move /*from here*/) {
      if (end.arrives()) visit(end.other, cost, move_along(*end.link, end.other));
    });
  }

  Step step(Point p, Move move) const;

  template <class Visit>
  void dependents(Point p, Visit visit) const {
    visit(p);
    for_each_neighbour(p, lattice_->edges() | lattice_->corners(), [&](Point next, int) {
      if (lattice_->contains(next)) visit(next);
    });
    if (!has_link(p)) return;
    for (const LinkEnd& end : links_->ends_at(p)) visit(end.other);
  }

  Estimate towards(Point goal) const {
    return {*this, lattice_->box_of({goal.x, goal.y, 1, 1}), 0};
  }
  Estimate towards(const CentreBox& box, std::int32_t range) const { return {*this, box, range}; }
  Cost estimate_away(Point /*from*/, std::int32_t cells) const {
    return std::min(cells * kStraightLength * grid_->min_weight(), grid_->link_costs().cheapest);
  }

  Cost cheapest_step() const { return estimate_away({}, 1); }
  Cost dearest_step() const {
    return std::max(
        corners_ != 0 ? diagonal_price(grid_->max_weight()) : kStraightLength * grid_->max_weight(),
        grid_->link_costs().dearest);
  }

  std::uint64_t component(Point p) const {
    return grid_->has_plain_steps() ? grid_->connectivity(rule_).label(p)
                                    : grid_->reach(rule_).island(p);
  }

  // A leg is a run that crosses no seam, or one jump: a link, or a step across a seam. Where both
  // join two cells it is the cheaper, and the run if they cost the same.
  template <class Visit>
  bool walk(Point from, Point to, Visit visit) const {
    if (const std::optional<Move> move = jump(from, to)) {
      visit(to, *move);
      return true;
    }
    const std::optional<Run> run = lattice_->run(from, to);
    for (std::int32_t left = run ? run->steps : 0; left > 0; --left) {
      from = from + lattice_->offset(lattice_->parity(from), run->direction);
      if (!visit(from, static_cast<Move>(run->direction))) break;
    }
    return run || from == to;
  }
  std::int32_t leg_steps(Point from, Point to) const {
    if (jump(from, to)) return 1;
    return lattice_->is_square() ? steps_across(to - from)
                                 : lattice_->run(from, to).value_or(Run{}).steps;
  }
  bool same_leg(Move in, Point at, Move out) const {
    if (in != out || out >= Move::stay) return false;
    const auto direction = static_cast<int>(out);
    return !crosses_seam(at, direction) && !crosses_seam(at, opposite(direction));
  }
  bool extends(Point from, Point at, Point to) const;

  // The move of the leg between two cells, if that is a jump.
  std::optional<Move> jump(Point from, Point to) const {
    return may_jump_from(from) ? find_jump(from, to) : std::nullopt;
  }

  // Whether a link or a seam joins two cells, in either direction, usable or not.
  bool may_jump(Point a, Point b) const { return may_jump_from(a) && has_jump(a, b); }

  // Whether `p` has no link, and no seam or barrier lies among its neighbours.
  bool is_ordinary(Point p) const {
    return !may_jump_from(p) &&
           (barriers_ == nullptr || barriers_->are_clear_of(p, grid_->bounds()));
  }

  // The link that a move from `p` takes, or null.
  const Link* link_of(Point p, Move move) const {
    return move < Move::first_link ? nullptr : end_of(p, move).link;
  }

  // Of a step to a neighbour.
  Cost price(int direction, Weight entered) const {
    return (lengths_[direction] * entered + (Cost{1} << (kLengthBits - 1))) >> kLengthBits;
  }

 private:
  // Lengths are in fixed point, so that any diagonal_cost is kept to a millionth.
  static constexpr int kLengthBits = 16;

  bool has_link(Point p) const { return links_ != nullptr && links_->has_end(p); }
  bool may_jump_from(Point p) const { return has_link(p) || !lattice_->is_clear_of_seams(p); }
  Cost diagonal_price(Weight weight) const { return price(std::countr_zero(corners_), weight); }
  bool crosses_seam(Point p, int direction) const {
    return !lattice_->is_clear_of_seams(p) &&
           lattice_->neighbour(p, direction) !=
               p + lattice_->offset(lattice_->parity(p), direction);
  }

  // Every one of these is legal backwards too.
  Moves moves_without_barriers(Point p) const {
    if (moves_[0] == nullptr || !lattice_->is_clear_of_seams(p)) return look_round(p);
    return moves_[lattice_->parity(p)][neighbourhood(*grid_, p)];
  }

  template <class Visit>
  void for_each_neighbour(Point p, Moves moves, Visit visit) const {
    const int parity = lattice_->parity(p);
    const bool near_seam = !lattice_->is_clear_of_seams(p);
    for_each_direction(moves, [&](int direction) {
      const Point next = p + lattice_->offset(parity, direction);
      visit(near_seam ? lattice_->wrapped(next, lattice_->floor_of(p)) : next, direction);
    });
  }

  // Those whose other end is open, and that no terrain shuts.
  template <class Visit>
  void for_each_link(Point p, Visit visit) const {
    if (!has_link(p)) [[likely]] {
      return;
    }
    auto move = static_cast<int>(Move::first_link);
    for (const LinkEnd& end : links_->ends_at(p)) {
      const Cost cost = end.link->cost_under(grid_->weights());
      if (cost != kNoCost && grid_->open(end.other)) visit(end, cost, static_cast<Move>(move));
      ++move;
    }
  }

  bool is_open(Point p) const { return grid_->contains(p) && grid_->open(p); }
  Moves look_round(Point p) const;
  bool rounds_corner(Point p, int corner) const;
  bool barriers_allow(Point p, int direction) const {
    if ((corners_ >> direction & 1) != 0) return rounds_corner(p, direction);
    return (barriers_->barred(p) >> direction & 1) == 0;
  }
  const LinkEnd& end_of(Point p, Move move) const {
    return links_->ends_at(p)[static_cast<int>(move) - static_cast<int>(Move::first_link)];
  }
  Move move_along(const Link& link, Point from) const;
  template <class Visit>
  void for_each_jump(Point from, Point to, Visit visit) const;
  bool has_jump(Point a, Point b) const;
  std::optional<Move> find_jump(Point from, Point to) const;
  bool run_costs_at_most(Point from, Run run, Cost most) const;

  const Grid* grid_;
  const Lattice* lattice_;
  const Links* links_;
  const Barriers* barriers_;
  Diagonal rule_;
  Moves corners_;                        // Those that the rule may allow.
  std::array<const Moves*, 2> moves_{};  // By parity and 3x3 block, if that holds all neighbours.
  std::array<Cost, 8> lengths_{};
};

}  // namespace gridpath
