// The moves that a best-first search on squares needs to try, given how it arrived. Leaving out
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

}  // namespace gridpath
