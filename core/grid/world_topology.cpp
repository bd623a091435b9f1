#include "core/grid/world_topology.hpp"

namespace gridpath {
namespace {

using MovesByBlock = std::array<Moves, 512>;

// By parity.
std::array<MovesByBlock, 2> tabulate_hex_moves(CellLayout layout) {
  const Lattice lattice({layout}, 1, 1);
  std::array<MovesByBlock, 2> table{};
  for (int parity = 0; parity < 2; ++parity) {
    for (unsigned block = 0; block < table[parity].size(); ++block) {
      for_each_direction(lattice.edges(), [&](int direction) {
        if (open_in(block, lattice.offset(parity, direction)))
          table[parity][block] |= 1U << direction;
      });
    }
  }
  return table;
}

}  // namespace

WorldTopology::Estimate::Estimate(const WorldTopology& topology, CentreBox box, std::int32_t range)
    : lattice_(topology.lattice_), box_(box) {
  const Weight weight = topology.grid().min_weight();
  const Cost straight = kStraightLength * weight;
  const Cost diagonal = topology.corners_ != 0 ? topology.diagonal_price(weight) : 2 * straight;
  norm_ = lattice_->norm(straight, diagonal);
  if (lattice_->is_square()) {
    box_ = {{box.low.u - range, box.low.v - range}, {box.high.u + range, box.high.v + range}};
  } else {
    in_range_ = range * (lattice_->is_hex() ? straight : diagonal);
  }
  const LinkCosts& links = topology.grid().link_costs();
  for (const Centre end : links.shortcut_ends) {
    by_link_ = std::min(by_link_, links.cheapest_shortcut + over_ground(end));
  }
}

WorldTopology::WorldTopology(const Grid& grid, Diagonal rule)
    : grid_(&grid),
      lattice_(&grid.lattice()),
      links_(grid.links()),
      barriers_(grid.barriers()),
      rule_(rule),
      corners_(rule == Diagonal::never ? 0 : lattice_->corners()) {
  if (lattice_->is_square()) {
    moves_.fill(kMovesByRule[static_cast<std::size_t>(rule)].data());
  } else if (lattice_->is_hex()) {
    static const auto pointy = tabulate_hex_moves(CellLayout::hex_odd_r);
    static const auto flat = tabulate_hex_moves(CellLayout::hex_odd_q);
    const auto& table = lattice_->pushes_rows() ? pointy : flat;
    moves_ = {table[0].data(), table[1].data()};
  }
  constexpr Cost kStraight = kStraightLength << kLengthBits;
  const DiagonalCost given = grid.geometry().diagonal_cost;
  const Cost diagonal = given == kRootTwo
                            ? kDiagonalLength << kLengthBits
                            : (kStraight * given + kUnitDiagonalCost / 2) / kUnitDiagonalCost;
  for (int direction = 0; direction < 8; ++direction) {
    lengths_[direction] = (lattice_->corners() >> direction & 1) != 0 ? diagonal : kStraight;
  }
}

Moves WorldTopology::look_round(Point p) const {
  unsigned open = 0;
  unsigned moves = 0;
  for_each_neighbour(p, lattice_->edges() | corners_, [&](Point next, int direction) {
    open |= unsigned{is_open(next)} << direction;
    moves |= unsigned{next != p} << direction;  // Round a world one cell wide is no step.
  });
  moves &= open;
  for_each_direction(moves & corners_, [&](int corner) {
    const auto [a, b] = lattice_->sides_of(corner);
    if (!passes_corner(rule_, (open >> a & 1) != 0, (open >> b & 1) != 0)) moves ^= 1U << corner;
  });
  return moves;
}

// Whether the rule allows a diagonal step, but for the cell that it enters.
bool WorldTopology::rounds_corner(Point p, int corner) const {
  const auto is_barred = [&](Point from, int direction) {
    return barriers_ != nullptr && grid_->contains(from) &&
           (barriers_->barred(from) >> direction & 1) != 0;
  };
  const auto has_way_round = [&](int first, int second) {
    const Point side = lattice_->neighbour(p, first);
    return (rule_ == Diagonal::always || is_open(side)) && !is_barred(p, first) &&
           !is_barred(side, second);
  };
  const auto [a, b] = lattice_->sides_of(corner);
  return passes_corner(rule_ == Diagonal::always ? Diagonal::one_corner : rule_,
                       has_way_round(a, b), has_way_round(b, a));
}

Step WorldTopology::step(Point p, Move move) const {
  if (move >= Move::first_link) {
    const LinkEnd& end = end_of(p, move);
    const bool usable = end.leaves() && grid_->open(end.other);
    return {end.other, usable ? end.link->cost_under(grid_->weights()) : kNoCost};
  }
  const auto direction = static_cast<int>(move);
  const Point next = lattice_->neighbour(p, direction);
  if ((lattice_->corners() >> direction & 1) != 0) {
    if (!rounds_corner(p, direction)) {
      const auto [a, b] = lattice_->sides_of(direction);
      return {next, kNoCost,
              !passes_corner(rule_, is_open(lattice_->neighbour(p, a)),
                             is_open(lattice_->neighbour(p, b)))};
    }
  } else if (barriers_ != nullptr && !barriers_allow(p, direction)) {
    return {next, kNoCost};
  }
  return {next, is_open(next) ? price(direction, grid_->weight(next)) : kNoCost};
}

Move WorldTopology::move_along(const Link& link, Point from) const {
  const std::span<const LinkEnd> ends = links_->ends_at(from);
  const auto place = std::ranges::find(ends, &link, &LinkEnd::link) - ends.begin();
  return static_cast<Move>(static_cast<int>(Move::first_link) + place);
}

// Legal or not.
template <class Visit>
void WorldTopology::for_each_jump(Point from, Point to, Visit visit) const {
  if (!lattice_->is_clear_of_seams(from) && !lattice_->is_clear_of_seams(to) && from != to) {
    for_each_neighbour(from, lattice_->edges() | lattice_->corners(),
                       [&](Point next, int direction) {
                         if (next == to && crosses_seam(from, direction))
                           visit(static_cast<Move>(direction));
                       });
  }
  if (!has_link(from) || !has_link(to)) return;
  auto move = static_cast<int>(Move::first_link);
  for (const LinkEnd& end : links_->ends_at(from)) {
    if (end.other == to) visit(static_cast<Move>(move));
    ++move;
  }
}

// One that is not legal stands where there is no run, so that a check can say what is wrong.
std::optional<Move> WorldTopology::find_jump(Point from, Point to) const {
  std::optional<Move> best;
  Cost least = kNoCost;
  for_each_jump(from, to, [&](Move move) {
    const Cost cost = step(from, move).cost;
    if (!best || cost < least) best = move;
    least = std::min(least, cost);
  });
  const std::optional<Run> run = best ? lattice_->run(from, to) : std::nullopt;
  return run && (least == kNoCost || run_costs_at_most(from, *run, least)) ? std::nullopt : best;
}

bool WorldTopology::run_costs_at_most(Point from, Run run, Cost most) const {
  if (run.steps * price(run.direction, grid_->min_weight()) > most) return false;
  for (; run.steps > 0; --run.steps) {
    const Step next = step(from, static_cast<Move>(run.direction));
    if (next.cost > most) return false;
    most -= next.cost;
    from = next.to;
  }
  return true;
}

bool WorldTopology::extends(Point from, Point at, Point to) const {
  const Centre a = lattice_->centre(from);
  const Centre b = lattice_->centre(at);
  const Centre c = lattice_->centre(to);
  // Two legs that are no jumps are runs.
  return unit_step({b.u - a.u, b.v - a.v}) == unit_step({c.u - b.u, c.v - b.v}) &&
         !may_jump(from, at) && !may_jump(at, to) && !may_jump(from, to);
}

bool WorldTopology::has_jump(Point a, Point b) const {
  bool found = false;
  for_each_jump(a, b, [&](Move) { found = true; });
  return found;
}

}  // namespace gridpath
