// What every planner works on: where the units are, and the goals that guide them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <limits>
#include <unordered_map>
#include <vector>

#include "core/query/crowd/distances.hpp"
#include "core/search/arrivals.hpp"
#include "core/search/scratch.hpp"

namespace gridpath::crowds {

using UnitId = std::uint16_t;
using GoalId = std::uint16_t;
inline constexpr UnitId kNobody = std::numeric_limits<UnitId>::max();

// Of a list that has an item for each unit.
template <class Items>
UnitId count_of(const Items& items) {
  return static_cast<UnitId>(items.size());
}

// A unit's place at each tick. It stays on the last one.
using Track = std::vector<Point>;

struct Goal {
  // One field leads a whole group until each unit is near its own place.
  Distances& guide_at(Point position) const {
    return shared != nullptr && !own->knows(position) ? *shared : *own;
  }

  Point cell;
  Ground* ground = nullptr;
  Distances* own = nullptr;

  // Of a place in a group: the way to the group's goal. Units that have the same one may trade.
  Distances* shared = nullptr;
};

// Whether a unit is getting anywhere.
struct Progress {
  // After each tick, in which it has waited or taken one step.
  void note(const Goal& goal, Point from, Point to) {
    const std::int64_t now =
        behind + (from == to ? 0 : goal.guide_at(from).slope_at(from).rise_to(to));
    idle = now < 0 ? 0 : idle + 1;
    behind = static_cast<std::uint32_t>(std::clamp<std::int64_t>(now, 0, UINT32_MAX));
  }

  std::uint32_t idle = 0;    // Ticks since it came nearer to its goal than ever.
  std::uint32_t behind = 0;  // How much further it is now than then, as a price.
};

// What a unit remembers from one tick to the next, so that a way round another is carried through.
struct Habit {
  Point came_from{-1, -1};
  Move aside = Move::none;
  std::uint16_t ticks_aside = 0;  // Still to go.
};

// The units at one tick.
struct Configuration {
  std::vector<Point> places;
  std::vector<GoalId> goals;
  std::vector<UnitId> order;  // The first has the right of way.
};

struct Crowd {
  Crowd(const Grid& on, const Deadline& until) : grid(on), deadline(until) {}

  bool has_arrived(const Configuration& now, UnitId unit) const {
    return now.places[unit] == goals[now.goals[unit]].cell;
  }

  // Whether all have, once those of a group are given the places that they stand on. They then are.
  bool settle(Configuration& now) const;

  const Grid& grid;
  Deadline deadline;
  Scratch<WaveMemory> wave_memory;
  std::deque<Ground> grounds;
  std::deque<FieldCache> caches;  // By ground, if fields are kept.
  std::deque<Distances> distances;
  std::vector<Goal> goals;
  std::unordered_map<std::uint32_t, GoalId> group_places;  // By pack_point().
  Configuration start;
  std::vector<std::uint32_t> trips;  // Each unit's Distances::steps_from() its start.
};

// SplitMix64. The standard distributions differ between libraries, and a plan must not.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_(seed) {}

  std::uint64_t roll() {
    std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
  }

  // `count` is under 2^32.
  std::size_t below(std::size_t count) { return (roll() >> 32) * count >> 32; }

  template <class Items>
  void shuffle(Items&& items) {
    for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
  }

 private:
  std::uint64_t state_;
};

// The tracks through some configurations. Those of units that have arrived end where they did so.
std::vector<Track> tracks_through(const Crowd& crowd, const std::deque<Configuration>& ticks);

}  // namespace gridpath::crowds
