// The map as one kind of unit sees it: its steps, their prices, and the cells that it covers.
#pragma once

#include <array>
#include <set>
#include <span>

#include "core/grid/topology.hpp"
#include "core/query/crowd/waves.hpp"
#include "core/query/unit/footprint.hpp"
#include "core/query/unit/unit_grid.hpp"

namespace gridpath::crowds {

class Ground {
 public:
  Ground(UnitGrid unit, UnitSize size, WaveMemory& memory);

  const Grid& grid() const { return unit_.grid(); }
  GridPtr derived_grid() const { return unit_.derived_grid(); }
  const Lattice& lattice() const { return grid().lattice(); }
  Diagonal rule() const { return unit_.rule(); }
  UnitSize size() const { return size_; }
  std::int64_t area() const { return cells_under(lattice(), size_); }
  bool is_one_cell() const { return is_one_cell_; }
  bool connected(Point from, Point to) const { return unit_.connected(from, to); }
  Waves& waves() { return waves_; }

  // Whether every step is sure to be legal backwards too.
  bool is_reversible() const { return is_reversible_; }

  // Whether there are no costs to choose between, so that every step has the price of a tick.
  bool counts_steps() const { return counts_steps_; }

  // The same ground, counting steps. It must be reversible.
  Ground without_costs() const;

  // What waiting for one tick costs.
  Cost tick_price() const { return tick_price_; }

  // Calls visit(to, price, move).
  template <class Visit>
  void successors(Point p, Visit visit) const {
    if (is_plain_) {
      return for_each_direction(moves_from(p), [&](int direction) {
        visit(p + kSteps[direction], tick_price_, static_cast<Move>(direction));
      });
    }
    world_.successors(p, [&](Point to, Cost cost, Move move) {
      visit(to, counts_steps_ ? tick_price_ : cost, move);
    });
  }

  // Whether it counts steps on plain squares, where a neighbour is simply kSteps away.
  bool is_plain() const { return is_plain_; }

  // The directions of the steps from a position, links apart, and where each leads.
  Moves moves_from(Point p) const {
    return is_plain_ ? legal_moves(grid(), rule(), p) : world_.moves_from(p);
  }
  Point neighbour(Point p, int direction) const {
    return is_plain_ ? p + kSteps[direction] : lattice().neighbour(p, direction);
  }

  // The straight ones among some directions, if there are any.
  Moves straightest(Moves moves) const {
    return (moves & ~corners_) != 0 ? moves & ~corners_ : moves;
  }

  // The cheapest step between two cells; its cost is kNoCost if there is none.
  struct Passage {
    Cost price = kNoCost;
    Move move = Move::none;
  };
  Passage passage(Point from, Point to) const;
  Cost price_of(std::span<const Point> track) const;
  const Link* link_of(Point from, Move move) const { return world_.link_of(from, move); }

  template <class Visit>
  void for_each_cell(Point position, Visit visit) const {
    if (is_one_cell_) [[likely]] {
      visit(position);
    } else {
      for_each_covered(lattice(), position, size_, visit);
    }
  }

  template <class Test>
  bool any_cell(Point position, Test test) const {
    bool found = false;
    for_each_cell(position, [&](Point cell) { found = found || test(cell); });
    return found;
  }

  // Whether a unit that `leaving` names for a cell of `to` is named by `entering` for one of
  // `from`. Each gives an optional.
  template <class Leaving, class Entering>
  bool any_swapped(Point from, Point to, Leaving leaving, Entering entering) const {
    if (is_one_cell_) [[likely]] {
      const auto other = leaving(to);
      return other && entering(from) == other;
    }
    std::set<decltype(leaving(to))> others;
    for_each_cell(to, [&](Point cell) {
      if (const auto other = leaving(cell)) others.insert(other);
    });
    return !others.empty() &&
           any_cell(from, [&](Point cell) { return others.contains(entering(cell)); });
  }

  // Whether test(a, b) holds for the other diagonal of any square that the step cuts across.
  template <class Test>
  bool any_crossed(Point from, Point to, Move move, Test test) const {
    bool found = false;
    for_each_direction(corners_of(from, to, move), [&](int corner) {
      const std::array<int, 2> sides = lattice().sides_of(corner);
      found = found || any_cell(from, [&](Point cell) {
                const Point a = lattice().neighbour(cell, sides[0]);
                const Point b = lattice().neighbour(cell, sides[1]);
                return grid().contains(a) && grid().contains(b) && (test(a, b) || test(b, a));
              });
    });
    return found;
  }

  bool is_diagonal(Move move) const {
    return move < Move::stay && (corners_ >> static_cast<int>(move) & 1) != 0;
  }

 private:
  // Only a step's two ends are told, so a link between diagonal neighbours cuts across their square
  // too; and round a very small world, a step may cut across two.
  Moves corners_of(Point from, Point to, Move move) const {
    if (move >= Move::first_link || wraps_) return corners_between(from, to);
    return corners_ & 1U << static_cast<int>(move);
  }
  Moves corners_between(Point from, Point to) const;

  UnitGrid unit_;
  UnitSize size_;
  WorldTopology world_;
  Waves waves_;
  Cost tick_price_;
  Moves corners_;
  bool wraps_;
  bool is_one_cell_;
  bool is_reversible_;
  bool counts_steps_;
  bool is_plain_;
};

}  // namespace gridpath::crowds
