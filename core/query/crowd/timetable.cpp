#include "core/query/crowd/timetable.hpp"

namespace gridpath::crowds {
namespace {

// Calls visit(cell, first tick, last tick).
template <class Visit>
void for_each_stay(const Ground& ground, const Track& track, Visit visit) {
  const auto size = static_cast<Tick>(track.size());
  for (Tick first = 0, end = 0; first < size; first = end) {
    while (end < size && track[end] == track[first]) ++end;
    ground.for_each_cell(track[first],
                         [&](Point cell) { visit(cell, first, end == size ? kForever : end - 1); });
  }
}

}  // namespace

void Timetable::add(UnitId unit, const Ground& ground, const Track& track) {
  for_each_stay(ground, track, [&](Point cell, Tick first, Tick last) {
    std::vector<Stay>& stays = stays_[cell];
    stays.insert(first_from(stays, first), {first, last, unit});
  });
}

void Timetable::remove(const Ground& ground, const Track& track) {
  for_each_stay(ground, track, [&](Point cell, Tick first, Tick) {
    std::vector<Stay>& stays = stays_[cell];
    stays.erase(first_from(stays, first));
  });
}

// A swap needs somebody to enter `from` at once, and `is_followed` says whether anybody may.
bool Timetable::meets_any(const Ground& ground, Point from, Point to, Move move, Tick tick,
                          bool is_followed) {
  const auto leaving = [&](Point cell) {
    const UnitId other = unit_on(cell, tick - 1);
    return other != kNobody ? std::optional(other) : std::nullopt;
  };
  const auto entering = [&](Point cell) { return std::optional(unit_on(cell, tick)); };
  const auto crosses = [&](Point a, Point b) {
    const std::optional<UnitId> other = leaving(a);
    return other && entering(b) == other;
  };
  return (is_followed && ground.any_swapped(from, to, leaving, entering)) ||
         ground.any_crossed(from, to, move, crosses);
}

}  // namespace gridpath::crowds
