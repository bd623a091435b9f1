// The moves that a best-first search needs to try, given how it arrived. Leaving out
// the rest changes no cost: each leads to a cell that another way reaches as cheaply.
#pragma once

#include <array>

#include "core/search/arrivals.hpp"

namespace gridpath {

// By the direction of arrival, then the neighbourhood.
using OnwardMoves = std::array<std::array<Moves, 512>, 8>;

// Ground of one cost (`uniform`) allows far more to be left out.
const OnwardMoves& onward_moves(Diagonal rule, bool uniform);

template <bool kUniform>
class OnwardSuccessors {
 public:
  explicit OnwardSuccessors(const SquareTopology& topology)
      : grid_(topology.grid()),
        rule_(topology.rule()),
        plain_(grid_.min_weight()),
        onward_(onward_moves(rule_, kUniform)) {}

  template <class Visit>
  void operator()(Point at, SquareArrival arrival, Visit visit) const {
    const Moves moves = arrival.cost() == 0
                            ? legal_moves(grid_, rule_, at)
                            : onward_[arrival.direction()][neighbourhood(grid_, at)];
    for_each_direction(moves, [&](int direction) {
      const Point next = at + kSteps[direction];
      visit(next, step_length(direction) * (kUniform ? plain_ : grid_.weight(next)),
            static_cast<Move>(direction));
    });
  }

 private:
  const Grid& grid_;
  Diagonal rule_;
  Weight plain_;
  const OnwardMoves& onward_;
};

// By parity. None where a step may leave the 3x3 block, or has an unusual length.
std::array<const OnwardMoves*, 2> onward_moves(const WorldTopology& topology, bool uniform);

// The tables know nothing of seams, links and barriers, so a cell near any of those tries all
// moves.
template <bool kUniform>
class OnwardWorldSuccessors {
 public:
  explicit OnwardWorldSuccessors(const WorldTopology& topology)
      : topology_(topology),
        grid_(topology.grid()),
        lattice_(grid_.lattice()),
        onward_(onward_moves(topology, kUniform)) {
    for (int direction = 0; direction < 8; ++direction) {
      prices_[direction] = topology.price(direction, kUniform ? grid_.min_weight() : 1);
    }
  }

  template <class Visit>
  void operator()(Point at, Arrival<WorldTopology> arrival, Visit visit) const {
    const int parity = lattice_.parity(at);
    if (onward_[parity] == nullptr || arrival.cost() == 0 || arrival.move() >= Move::stay ||
        !topology_.is_ordinary(at)) {
      return topology_.successors(at, visit);
    }
    const Moves moves =
        (*onward_[parity])[static_cast<int>(arrival.move())][neighbourhood(grid_, at)];
    for_each_direction(moves, [&](int direction) {
      const Point next = at + lattice_.offset(parity, direction);
      visit(next, prices_[direction] * (kUniform ? 1 : grid_.weight(next)),
            static_cast<Move>(direction));
    });
  }

 private:
  const WorldTopology& topology_;
  const Grid& grid_;
  const Lattice& lattice_;
  std::array<const OnwardMoves*, 2> onward_;
  std::array<Cost, 8> prices_{};
};

}  // namespace gridpath
