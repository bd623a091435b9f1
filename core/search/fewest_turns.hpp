// Of all the cheapest routes, those with the fewest turns.
//
// A step is on a cheapest route if it makes up the whole difference between the distances of its
// two cells from the start. Going back from the ends by such steps alone, round n finds the cells
// that are n straight runs from an end.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "core/search/arrivals.hpp"
#include "core/search/scratch.hpp"
#include "core/search/turns.hpp"

namespace gridpath {

struct TurningRoute {
  Move first = Move::none;
  Move last = Move::none;
  std::vector<Point> turns;
};

struct TurningGoal {
  Point start;
  std::span<const Point> ends;  // Of equal distance, and none of them the start.
  Cost distance = 0;
  Moves onward = 0;  // Directions in which to arrive is to save a turn.
  bool each_first_move = false;
};

// `is_at(cell, distance)` says whether a cell is that far from the start, where it is no nearer.
template <Topology T, class IsAt>
class FewestTurns {
 public:
  FewestTurns(const T& topology, const TurningGoal& goal, IsAt is_at)
      : topology_(topology), goal_(goal), is_at_(is_at), cells_(scratch_->cells) {
    cells_.reset(topology.grid(), {});
  }

  // One route or, if the goal asks, one for each first move that a best route has. None if the
  // deadline passed.
  std::vector<TurningRoute> find(const Deadline& deadline) {
    std::vector<Point>& found = scratch_->found;
    found.assign(goal_.ends.begin(), goal_.ends.end());
    for (const Point end : found) cells_[end] = {goal_.distance, 0};
    if (goal_.onward != 0) go_back_from(found.front(), goal_.onward);
    for (std::size_t next = 0; routes_.empty() && next < found.size();) {
      ++round_;
      for (const std::size_t end = found.size(); next < end && !is_done(); ++next) {
        if (next % 1024 == 1023 && deadline.passed()) return {};
        go_back_from(found[next], kAllMoves);
      }
    }
    return std::move(routes_);
  }

 private:
  static constexpr std::uint32_t kNever = (1U << 24) - 1;

  struct Cell {
    Cost distance = 0;  // If it has no round, one that it is known to be further than.
    std::uint32_t round : 24 = kNever;
    std::uint32_t move : 8 = 0;
    std::uint32_t run_end = 0;
  };

  struct Memory {
    CellTable<Cell> cells;
    std::vector<Point> found;  // Round after round.

    std::size_t memory_bytes() const {
      return cells.memory_bytes() + found.capacity() * sizeof(Point);
    }
  };

  bool is_done() const { return !routes_.empty() && !goal_.each_first_move; }

  // Calls visit(previous, cost, move) for the steps into a cell by these directions, and if that is
  // all of them, by links.
  template <class Visit>
  void steps_into(Point cell, Moves moves, Visit visit) const {
    if constexpr (std::is_same_v<T, SquareTopology>) {
      const unsigned straight = (moves & 0b0101) << 1 | (moves & 0b1010) >> 1;
      const unsigned slanted =
          (moves & 0x10) << 3 | (moves & 0x20) << 1 | (moves & 0x40) >> 1 | (moves & 0x80) >> 3;
      topology_.predecessors(cell, visit, straight | slanted);
    } else {
      topology_.predecessors(cell, [&](Point previous, Cost cost, Move move) {
        if (moves == kAllMoves || (move < Move::stay && (moves >> static_cast<int>(move) & 1) != 0))
          visit(previous, cost, move);
      });
    }
  }

  void go_back_from(Point run_end, Moves moves) {
    const Cost distance = cells_[run_end].distance;
    steps_into(run_end, moves, [&](Point at, Cost step, Move move) {
      if (step > distance) return;
      for (Cost left = distance - step; enter(at, left, move, run_end) && move < Move::stay;) {
        bool goes_on = false;
        steps_into(at, 1U << static_cast<int>(move), [&](Point previous, Cost cost, Move) {
          goes_on = cost <= left;
          at = previous;
          left -= cost;
        });
        if (!goes_on) return;
      }
    });
  }

  // Whether a run goes on through the cell. One that an earlier round found has runs of its own.
  bool enter(Point at, Cost distance, Move move, Point run_end) {
    if (distance == 0) {
      if (at == goal_.start && !is_done()) add_route(move, run_end);
      return false;
    }
    Cell& cell = cells_[at];
    if (cell.round != kNever) return cell.round == round_ && cell.distance == distance;
    if (distance <= cell.distance) return false;
    cell.distance = distance;
    if (!is_at_(at, distance)) return false;
    cell = {distance, round_, static_cast<std::uint32_t>(move), pack_point(run_end)};
    scratch_->found.push_back(at);
    return true;
  }

  [[gnu::noinline]] void add_route(Move move, Point run_end) {
    TurningRoute route{move, move, {goal_.start}};
    for (Point at = goal_.start;;) {
      while (at != run_end)
        append_turn(topology_, route.turns, at = topology_.step(at, route.last).to);
      const Cell& cell = cells_[at];
      if (cell.distance == goal_.distance) break;
      route.last = static_cast<Move>(cell.move);
      run_end = unpack_point(cell.run_end);
    }
    routes_.push_back(std::move(route));
  }

  const T& topology_;
  const TurningGoal& goal_;
  IsAt is_at_;
  const Scratch<Memory> scratch_;
  CellTable<Cell>& cells_;
  std::uint32_t round_ = 0;
  std::vector<TurningRoute> routes_;
};

}  // namespace gridpath
