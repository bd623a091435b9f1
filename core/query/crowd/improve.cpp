// Planning afresh with a look ahead undoes jams, which no change to a few tracks can. Neighbourhood
// search then has the time that is left.
#include "core/query/crowd/improve.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "core/query/crowd/lookahead.hpp"
#include "core/query/crowd/neighbourhoods.hpp"
#include "core/query/crowd/rollout.hpp"

namespace gridpath::crowds {
namespace {

using Clock = std::chrono::steady_clock;

// In cells. Each of them takes a look-up at every step of a search, and an entry at every tick.
constexpr std::int64_t kLargestImproved = 100;

constexpr std::array kWindows{12, 20, Lookahead::kLongestWindow};

// A longer window takes about twice as long, and is tried only if there is time to spare.
constexpr int kRoomForNextWindow = 3;

struct Totals {
  std::uint64_t steps = 0;
  double price = 0;
};

Totals totals_of(const Crowd& crowd, std::span<const GoalId> goals, std::span<const Track> tracks) {
  Totals totals;
  for (std::size_t unit = 0; unit < tracks.size(); ++unit) {
    totals.steps += tracks[unit].size() - 1;
    totals.price += static_cast<double>(crowd.goals[goals[unit]].ground->price_of(tracks[unit]));
  }
  return totals;
}

void try_rollouts(const Crowd& crowd, std::span<const GoalId> goals, std::vector<Track>& tracks,
                  Dice& dice, std::chrono::nanoseconds first_took, const Deadline& until) {
  const std::uint64_t alone = std::reduce(crowd.trips.begin(), crowd.trips.end(), std::uint64_t{0});
  const Deadline in_time{until.at - first_took, until.cancelled};
  Totals best = totals_of(crowd, goals, tracks);
  std::chrono::nanoseconds took{0};
  for (const int window : kWindows) {
    if (best.steps <= alone || !in_time.leaves(kRoomForNextWindow * took)) return;
    const Clock::time_point began = Clock::now();
    std::vector<Track> fresh = roll_out(crowd, window, dice, in_time, until);
    took = Clock::now() - began;
    const Totals totals = totals_of(crowd, goals, fresh);
    if (fresh.empty() || totals.steps > best.steps || totals.price > best.price) continue;
    best = totals;
    tracks = std::move(fresh);
  }
}

}  // namespace

void improve_tracks(const Crowd& crowd, std::span<const GoalId> goals, std::vector<Track>& tracks,
                    Dice& dice, std::chrono::nanoseconds first_took, const Deadline& until) {
  if (std::ranges::any_of(crowd.grounds,
                          [](const Ground& ground) { return ground.area() > kLargestImproved; }))
    return;
  // A group gets through by trading places, which would change the answer's goals.
  if (crowd.group_places.empty()) try_rollouts(crowd, goals, tracks, dice, first_took, until);
  search_neighbourhoods(crowd, goals, tracks, dice, until);
}

}  // namespace gridpath::crowds
