#include "core/query/crowd/ground.hpp"

#include <utility>

namespace gridpath::crowds {
namespace {

// A dearer diagonal than the usual one is asked for so that routes will avoid it.
bool has_costs(const Grid& grid, Diagonal rule) {
  const DiagonalCost diagonal = grid.geometry().diagonal_cost;
  const bool shuns_diagonals =
      rule != Diagonal::never && diagonal != kRootTwo && diagonal != kUnitDiagonalCost;
  return !grid.uniform() || shuns_diagonals;
}

}  // namespace

Ground::Ground(UnitGrid unit, UnitSize size, WaveMemory& memory)
    : unit_(std::move(unit)),
      size_(size),
      world_(grid(), rule()),
      waves_(grid(), rule(), memory),
      tick_price_(kStraightLength * grid().min_weight()),
      corners_(lattice().corners()),
      wraps_(lattice().wraps()),
      is_one_cell_(size == 1),
      is_reversible_(grid().links() == nullptr && grid().barriers() == nullptr),
      counts_steps_(is_reversible_ && !has_costs(grid(), rule())),
      is_plain_(counts_steps_ && grid().has_plain_steps()) {}

Ground Ground::without_costs() const {
  Ground plain = *this;
  plain.counts_steps_ = true;
  plain.is_plain_ = grid().has_plain_steps();
  return plain;
}

Ground::Passage Ground::passage(Point from, Point to) const {
  if (from == to) return {tick_price_, Move::stay};
  Passage best;
  successors(from, [&](Point next, Cost price, Move move) {
    if (next == to && price < best.price) best = {price, move};
  });
  return best;
}

Cost Ground::price_of(std::span<const Point> track) const {
  if (counts_steps_) return (track.size() - 1) * tick_price_;
  Cost price = 0;
  for (std::size_t i = 1; i < track.size(); ++i) price += passage(track[i - 1], track[i]).price;
  return price;
}

Moves Ground::corners_between(Point from, Point to) const {
  Moves found = 0;
  for_each_direction(corners_, [&](int corner) {
    if (from != to && lattice().neighbour(from, corner) == to) found |= 1U << corner;
  });
  return found;
}

}  // namespace gridpath::crowds
