#include "core/query/crowd/pibt.hpp"

#include <algorithm>
#include <bit>

namespace gridpath::crowds {
namespace {

// An option's rank, from its highest bits down: what it loses against the best step, how many
// neighbours it would go on standing in front of, whom it disturbs, whether it is diagonal, chance.
constexpr int kLossShift = 16;
constexpr std::int64_t kGreatestLoss = (std::int64_t{1} << (63 - kLossShift)) - 1;
constexpr std::uint64_t kHinders = 1 << 9;
constexpr std::uint64_t kDisturbs = 1 << 8;
constexpr std::uint64_t kDiagonal = 1 << 7;
constexpr int kChanceBits = 7;
constexpr std::uint64_t kChance = (1 << kChanceBits) - 1;

// A cell with three ways out is no part of a corridor.
constexpr bool has_three(unsigned moves) {
  moves &= moves - 1;
  return (moves & (moves - 1)) != 0;
}

// There are few, and often only the first is tried.
template <class Option>
void bring_best_to_front(std::span<Option> options) {
  std::swap(options.front(), *std::ranges::min_element(options, {}, &Option::rank));
}

}  // namespace

bool Pibt::tick(const Configuration& now, std::span<const Forced> forced, Configuration& next) {
  now_ = &now;
  next_ = &next;
  next.places = now.places;
  next.goals = now.goals;
  habits_.resize(now.places.size());
  turns_.assign(now.places.size(), Turn::to_come);
  for (const UnitId unit : now.order) {
    ground_of(unit).for_each_cell(place_of(unit), [&](Point cell) { written(cell).now = unit; });
  }
  const bool decided = decide_all(forced);
  for (Cell* const cell : written_) *cell = {};
  written_.clear();
  if (decided) reorder();
  return decided;
}

bool Pibt::decide_all(std::span<const Forced> forced) {
  for (forced_taken_ = 0; forced_taken_ < forced.size(); ++forced_taken_) {
    const auto [unit, to, how] = forced[forced_taken_];
    if (!is_free(unit, to, how)) return false;
    claim(unit, to, Turn::forced);
  }
  failed_ = false;
  for (const UnitId unit : now_->order) {
    if (turns_[unit] != Turn::to_come) continue;
    if (habits_[unit].ticks_aside == 0) {
      if (is_at_goal(unit) && (forced.empty() || is_free(unit, place_of(unit), Move::stay)))
        continue;
      if (wishes_.empty() && stride(unit)) continue;
    }
    moved_.clear();
    move(unit, 0);
    if (failed_) return false;
  }
  return true;
}

// A unit that arrives gives up its right of way, so the one that has waited longest has the most.
void Pibt::reorder() {
  next_->order.clear();
  arrived_.clear();
  for (const UnitId unit : now_->order) {
    habits_[unit].came_from = place_of(unit);
    (crowd_.has_arrived(*next_, unit) ? arrived_ : next_->order).push_back(unit);
  }
  next_->order.insert(next_->order.end(), arrived_.begin(), arrived_.end());
}

// Most units have a step of a cheapest route into open space, and need rank no others.
bool Pibt::stride(UnitId unit) {
  const Point from = place_of(unit);
  const Goal& goal = goal_of(unit);
  const Ground& ground = *goal.ground;
  if (!ground.is_one_cell()) return false;
  const Moves downhill = goal.guide_at(from).slope_at(from).downhill();
  const std::size_t end = dice_.below(2);
  std::optional<Forced> found;
  for (Moves left = downhill; left != 0;) {
    const Moves moves = ground.straightest(left);
    const int direction = std::array{std::countr_zero(moves), 7 - std::countl_zero(moves)}[end];
    left ^= 1U << direction;
    const Forced step{unit, ground.neighbour(from, direction), static_cast<Move>(direction)};
    if (!is_vacant(step.to) || !is_free(unit, step.to, step.move)) continue;
    found = step;
    if (step.to != habits_[unit].came_from) break;  // It may be on its way round a unit at rest.
  }
  if (!found && downhill != 0) found = way_round(unit, downhill);
  if (!found || !has_three(ground.moves_from(found->to))) return false;
  claim(unit, found->to, Turn::taken);
  return true;
}

// To push a unit off its goal costs all the ticks that it has been there, and to go round costs
// two.
std::optional<Forced> Pibt::way_round(UnitId unit, Moves downhill) {
  const Point from = place_of(unit);
  const Goal& goal = goal_of(unit);
  const Ground& ground = *goal.ground;
  if (!ground.counts_steps() || goal.shared != nullptr) return std::nullopt;
  const auto any_open = [&](Point at, Moves moves, auto test) {
    bool found = false;
    for_each_direction(moves, [&](int direction) {
      const Point next = ground.neighbour(at, direction);
      const UnitId there = cells_[next].now;
      found = found ||
              (next != from && (there == kNobody || !is_at_goal(there)) && test(next, direction));
    });
    return found;
  };
  const auto will_do = [](Point, int) { return true; };
  const auto leads_on = [&](Point at, int) {
    return any_open(at, goal.own->slope_at(at).downhill(), will_do);
  };
  std::optional<Forced> found;
  if (any_open(from, downhill, will_do)) return found;
  any_open(from, ground.moves_from(from), [&](Point side, int direction) {
    if (!is_vacant(side) || !is_free(unit, side, static_cast<Move>(direction))) return false;
    if (any_open(side, goal.own->slope_at(side).downhill(), leads_on))
      found = {unit, side, static_cast<Move>(direction)};
    return found.has_value();
  });
  return found;
}

// False if the unit has to stay, whoever wants its place.
// NOLINTNEXTLINE(misc-no-recursion): kLongestChain bounds it.
bool Pibt::move(UnitId unit, int chain) {
  const std::size_t first = options_.size();
  const bool has_neighbours = chain < kLongestChain && list_options(unit);
  const std::size_t end = options_.size();
  const auto from = [&](std::size_t i) { return std::span(options_).subspan(i, end - i); };
  UnitId partner = kNobody;
  if (has_neighbours) {
    if (chain > 0) rank_hindrance(unit, from(first));
    bring_best_to_front(from(first));
    if (options_[first].is_downhill) partner = partner_for_swap(unit, options_[first].to);
  }
  if (partner != kNobody) {
    for (Option& option : from(first)) option.rank ^= ~std::uint64_t{0} << kLossShift;
  } else if (habits_[unit].ticks_aside > 0) {
    go_on_aside(unit, from(first));
  } else if (!wishes_.empty()) {
    for (Option& option : from(first))
      option.rank = option.to == wishes_[unit] ? 0 : option.rank + 1;
  }
  std::size_t tried = first;
  for (; tried < end; ++tried) {
    bring_best_to_front(from(tried));
    if (try_option(unit, options_[tried], chain)) break;
  }
  options_.resize(first);
  if (tried == end) stand(unit);
  if (tried == first && partner != kNobody) pull(partner, place_of(unit));
  return tried < end;
}

// Returns whether any of them is in another unit's place.
bool Pibt::list_options(UnitId unit) {
  const Point from = place_of(unit);
  const Goal& goal = goal_of(unit);
  const Ground& ground = *goal.ground;
  const Distances::Slope slope = goal.guide_at(from).slope_at(from);
  std::uint64_t chance = dice_.roll();
  const auto add = [&](Point to, Move how, std::int64_t rise, Cost price, std::uint64_t flaws) {
    const auto loss =
        std::clamp<std::int64_t>(rise + static_cast<std::int64_t>(price), 0, kGreatestLoss);
    chance = std::rotr(chance, kChanceBits);
    options_.push_back({static_cast<std::uint64_t>(loss) << kLossShift | flaws | (chance & kChance),
                        to, how, rise < 0});
  };
  add(from, Move::stay, 0, from == goal.cell ? 0 : ground.tick_price(), 0);
  bool has_neighbours = false;
  ground.successors(from, [&](Point to, Cost price, Move how) {
    const std::int64_t rise = slope.rise_to(to);
    if (rise == Distances::kLost) return;
    const UnitId there = cells_.at(to).now;
    const bool is_taken = there != kNobody && there != unit;
    has_neighbours |= is_taken;
    const bool disturbs = is_taken && turns_[there] == Turn::to_come;
    add(to, how, rise, price,
        (disturbs ? kDisturbs : 0) | (ground.is_diagonal(how) ? kDiagonal : 0));
  });
  return has_neighbours && ground.is_one_cell();
}

// Of equal steps, one that leaves a neighbour's way is better than one that goes along it (Okumura
// and Nagai, "Lightweight and Effective Preference Construction in PIBT", 2025).
void Pibt::rank_hindrance(UnitId unit, std::span<Option> options) {
  const Point from = place_of(unit);
  const Ground& ground = ground_of(unit);
  if (!ground.is_reversible()) return;
  for (const Option& beside : options.subspan(1)) {
    const UnitId other = cells_.at(beside.to).now;
    if (other == kNobody || other == unit || &ground_of(other) != &ground) continue;
    const unsigned onward = goal_of(other).guide_at(from).slope_at(from).downhill() &
                            ~(1U << static_cast<int>(beside.move));
    for (Option& option : options.subspan(1))
      option.rank += (onward >> static_cast<int>(option.move) & 1) * kHinders;
  }
}

// NOLINTNEXTLINE(misc-no-recursion)
bool Pibt::try_option(UnitId unit, Option option, int chain) {
  if (!is_free(unit, option.to, option.move)) return false;
  claim(unit, option.to, Turn::taken);
  const std::size_t moved_before = moved_.size();
  const Ground& ground = ground_of(unit);
  // NOLINTNEXTLINE(misc-no-recursion)
  const bool is_refused = ground.any_cell(option.to, [&](Point cell) {
    const UnitId other = cells_[cell].now;
    if (other != kNobody && turns_[other] == Turn::to_come) {
      if (option.is_downhill && !trade_places(unit, other) && waits_for(unit, other, option.move))
        return true;
      move(other, chain + 1);
    }
    return cells_[cell].next != unit;
  });
  if (!is_refused) {
    moved_.push_back(unit);
    return true;
  }
  for (; moved_.size() > moved_before; moved_.pop_back()) release(moved_.back());
  release(unit);
  return false;
}

bool Pibt::is_free(UnitId unit, Point to, Move how) {
  const Ground& ground = ground_of(unit);
  const Point from = place_of(unit);
  if (ground.any_cell(to, [&](Point cell) { return cells_[cell].next != kNobody; })) return false;
  const auto leaving = [&](Point cell) {
    const UnitId other = cells_[cell].now;
    return other != kNobody && other != unit ? std::optional(other) : std::nullopt;
  };
  const auto entering = [&](Point cell) { return std::optional(cells_[cell].next); };
  return !ground.any_swapped(from, to, leaving, entering) &&
         !ground.any_crossed(from, to, how, [&](Point a, Point b) {
           const UnitId other = cells_.at(a).now;
           return other != kNobody && other != unit && cells_.at(b).next == other;
         });
}

void Pibt::claim(UnitId unit, Point to, Turn turn) {
  turns_[unit] = turn;
  next_->places[unit] = to;
  ground_of(unit).for_each_cell(to, [&](Point cell) { written(cell).next = unit; });
}

void Pibt::release(UnitId unit) {
  turns_[unit] = Turn::to_come;
  ground_of(unit).for_each_cell(next_->places[unit], [&](Point cell) {
    if (cells_[cell].next == unit) cells_[cell].next = kNobody;
  });
  next_->places[unit] = place_of(unit);
}

// It takes its cells back from those that pushed it, which then try something else.
void Pibt::stand(UnitId unit) {
  failed_ |= ground_of(unit).any_cell(place_of(unit), [&](Point cell) {
    const UnitId coming = cells_[cell].next;
    return coming != kNobody && turns_[coming] == Turn::forced;
  });
  claim(unit, place_of(unit), Turn::taken);
}

// Two of a group need never pass each other: each can take the other's place (Okumura and Défago,
// "Solving Simultaneous Target Assignment and Path Planning Efficiently", 2022).
bool Pibt::trade_places(UnitId unit, UnitId other) {
  const Goal& goal = goal_of(unit);
  if (goal.shared == nullptr || goal.shared != goal_of(other).shared) return false;
  if (!is_at_goal(other)) {
    // Whether the other wants to come this way can be told only from next to it.
    const Ground& ground = *goal.ground;
    if (!ground.is_one_cell() || !ground.is_reversible()) return false;
    if (!wants(other, place_of(other), place_of(unit))) return false;
  }
  std::swap(next_->goals[unit], next_->goals[other]);
  return true;
}

}  // namespace gridpath::crowds
