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
UnitId Timetable::unit_met(const Ground& ground, Point from, Point to, Move move, Tick tick,
                           bool is_followed) {
  UnitId other = kNobody;
  const auto swaps = [&](Point cell) {
    other = unit_on(cell, tick - 1);
    return other != kNobody &&
           ground.any_cell(from, [&](Point own) { return unit_on(own, tick) == other; });
  };
  const auto crosses = [&](Point a, Point b) {
    other = unit_on(a, tick - 1);
    return other != kNobody && unit_on(b, tick) == other;
  };
  const bool meets =
      (is_followed && ground.any_cell(to, swaps)) || ground.any_crossed(from, to, move, crosses);
  return meets ? other : kNobody;
}

}  // namespace gridpath::crowds
