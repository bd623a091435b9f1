#include "core/query/crowd/rollout.hpp"

#include <algorithm>
#include <utility>

#include "core/query/crowd/lacam.hpp"
#include "core/query/crowd/lookahead.hpp"
#include "core/query/crowd/pibt.hpp"

namespace gridpath::crowds {

std::vector<Track> roll_out(const Crowd& crowd, int window, Dice& dice, const Deadline& until,
                            const Deadline& last) {
  const std::uint64_t longest = std::ranges::max(crowd.trips);
  const std::uint64_t most_ticks = 2 * longest + crowd.trips.size();
  for (UnitId unit = 0; unit < count_of(crowd.trips) && !until.passed(); ++unit) {
    crowd.goals[crowd.start.goals[unit]].own->cover({&crowd.start.places[unit], 1});
  }
  Lookahead lookahead(crowd, window, dice);
  Pibt pibt(crowd, dice);
  std::deque<Configuration> ticks{crowd.start};
  while (ticks.size() < most_ticks && !crowd.settle(ticks.back()) && !until.passed()) {
    const Configuration& now = ticks.back();
    pibt.wish(lookahead.wishes(now, until));
    pibt.tick(now, {}, ticks.emplace_back());
  }
  Searched rest = search_configurations(crowd, ticks.back(), dice, {last, longest, 2 * most_ticks});
  if (rest.end != Searched::End::found) return {};
  ticks.pop_back();
  std::ranges::move(rest.ticks, std::back_inserter(ticks));
  return tracks_through(crowd, ticks);
}

}  // namespace gridpath::crowds
