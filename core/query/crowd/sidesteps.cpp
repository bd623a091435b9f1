// One step aside does not clear the way of a large unit, so pushing only drives the other straight
// back. Instead, one of the two steps aside for some ticks while the other waits.
#include <algorithm>
#include <bit>

#include "core/query/crowd/pibt.hpp"

namespace gridpath::crowds {

// Chance has the last word, since in a narrow place only pushing helps.
bool Pibt::waits_for(UnitId unit, UnitId other, Move move) {
  const Ground& ground = ground_of(unit);
  const Ground& others = ground_of(other);
  if ((ground.is_one_cell() && others.is_one_cell()) || move >= Move::stay) return false;
  if (habits_[unit].ticks_aside > 0) return false;
  if (habits_[other].ticks_aside > 0) return true;
  const auto direction = static_cast<int>(move);
  const Moves wanted =
      goal_of(other).guide_at(place_of(other)).slope_at(place_of(other)).downhill();
  if ((wanted >> direction & 1) != 0 || dice_.below(4) == 0) return false;

  // Mostly it is the other, unless that is at its goal.
  const UnitId mover = is_at_goal(other) == (dice_.below(4) == 0) ? other : unit;
  const Lattice& lattice = ground.lattice();
  Moves aside = ground_of(mover).moves_from(place_of(mover)) & lattice.edges();
  aside &= ~(1U << direction | 1U << opposite(direction));
  if (aside == 0) return false;
  for (std::size_t skipped = dice_.below(std::popcount(aside)); skipped > 0; --skipped)
    aside &= aside - 1;
  const std::int32_t across = ground.size().longest() + others.size().longest();
  habits_[mover].aside = static_cast<Move>(std::countr_zero(aside));
  habits_[mover].ticks_aside = static_cast<std::uint16_t>(1 + dice_.below(across));
  return true;
}

// Puts the step first, if the unit is on one and may take it.
void Pibt::go_on_aside(UnitId unit, std::span<Option> options) {
  Habit& habit = habits_[unit];
  const auto step = std::ranges::find(options, habit.aside, &Option::move);
  habit.ticks_aside = step != options.end() ? habit.ticks_aside - 1 : 0;
  for (Option& option : options) option.rank = option.move == habit.aside ? 0 : option.rank + 1;
}

}  // namespace gridpath::crowds
