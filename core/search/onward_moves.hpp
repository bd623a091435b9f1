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
  void operator()(Point at, Cost cost, Move in, Visit visit) const {
    const Moves moves = cost == 0 ? legal_moves(grid_, rule_, at)
                                  : onward_[static_cast<int>(in)][neighbourhood(grid_, at)];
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
        onward_{onward_moves(topology, kUniform), onward_moves(topology, true)} {
    for (int direction = 0; direction < 8; ++direction)
      lengths_[direction] = topology.price(direction, 1);
  }

  template <class Visit>
  void operator()(Point at, Cost cost, Move in, Visit visit) const {
    if (onward_[0][0] == nullptr || cost == 0 || in >= Move::stay || !topology_.is_ordinary(at)) {
      return topology_.successors(at, visit);
    }
    const int parity = lattice_.parity(at);
    const auto expand = [&](bool level, auto weight_of) {
      const OnwardMoves& table = *onward_[level][parity];
      for_each_direction(table[static_cast<int>(in)][neighbourhood(grid_, at)], [&](int direction) {
        const Point next = at + lattice_.offset(parity, direction);
        visit(next, lengths_[direction] * weight_of(next), static_cast<Move>(direction));
      });
    };
    if (kUniform || is_level(at)) {
      expand(true,
             [weight = kUniform ? grid_.min_weight() : grid_.weight(at)](Point) { return weight; });
    } else {
      expand(false, [&](Point next) { return grid_.weight(next); });
    }
  }

 private:
  // Whether the 3x3 block round a cell is all of one terrain, as most of a weighted map is.
  bool is_level(Point at) const {
    if (at.x == 0 || at.y == 0 || at.x + 1 == grid_.width() || at.y + 1 == grid_.height())
      return false;
    const TerrainId own = grid_.terrain(at);
    unsigned differences = 0;
    for (const std::int32_t y : {at.y - 1, at.y, at.y + 1}) {
      const TerrainId* const middle = grid_.terrain_row(y).data() + at.x;
      differences |= (middle[-1] ^ own) | (middle[0] ^ own) | (middle[1] ^ own);
    }
    return differences == 0;
  }

  const WorldTopology& topology_;
  const Grid& grid_;
  const Lattice& lattice_;
  std::array<std::array<const OnwardMoves*, 2>, 2> onward_;  // Second: for a level block.
  std::array<Cost, 8> lengths_{};
};

}  // namespace gridpath
