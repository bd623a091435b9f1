#include "core/query/crowd/crowd.hpp"

namespace gridpath::crowds {

bool Crowd::settle(Configuration& now) const {
  const auto goal_under = [&](std::size_t unit) -> std::optional<GoalId> {
    const Goal& goal = goals[now.goals[unit]];
    if (now.places[unit] == goal.cell) return now.goals[unit];
    if (goal.shared == nullptr) return std::nullopt;
    const auto place = group_places.find(pack_point(now.places[unit]));
    if (place == group_places.end() || goals[place->second].shared != goal.shared) return {};
    return place->second;
  };
  for (const UnitId unit : now.order) {
    if (!goal_under(unit)) return false;
  }
  for (const UnitId unit : now.order) now.goals[unit] = goal_under(unit).value_or(0);
  return true;
}

std::vector<Track> tracks_through(const Crowd& crowd, const std::deque<Configuration>& ticks) {
  std::vector<const Point*> places;
  places.reserve(ticks.size());
  for (const Configuration& tick : ticks) places.push_back(tick.places.data());
  std::vector<Track> tracks(ticks.back().places.size());
  for (UnitId unit = 0; unit < count_of(tracks); ++unit) {
    std::size_t size = ticks.size();
    if (crowd.has_arrived(ticks.back(), unit)) {
      while (size > 1 && places[size - 2][unit] == places.back()[unit]) --size;
    }
    tracks[unit].resize(size);
    for (std::size_t tick = 0; tick < size; ++tick) tracks[unit][tick] = places[tick][unit];
  }
  return tracks;
}

}  // namespace gridpath::crowds
