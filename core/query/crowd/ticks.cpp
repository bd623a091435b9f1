#include "core/query/crowd/ticks.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/query/crowd/lacam.hpp"
#include "core/query/crowd/pibt.hpp"

namespace gridpath::crowds {
namespace {

constexpr std::uint32_t kPatience = 16;  // Idle ticks before a unit counts as stuck.
constexpr std::size_t kSmallestTangle = 6;
constexpr std::size_t kLargestTangle = 16;
constexpr std::uint64_t kTicksTriedForATeam = 3000;
constexpr std::size_t kLongestScript = 1000;

class Ticker {
 public:
  Ticker(const Crowd& crowd, std::uint64_t seed, const TickState& earlier)
      : crowd_(crowd),
        dice_(Dice(seed).roll() + std::uint64_t{earlier.tick} * 0x1'0000'0001),
        pibt_(crowd, dice_),
        ticks_{crowd.start},
        state_{earlier.tick, std::vector<UnitState>(crowd.start.places.size())} {
    keep_group_places(earlier);
    take_over(earlier);
    for (const UnitState& unit : state_.units) pibt_.habits().push_back(unit.habit);
  }

  Ticked run(std::uint32_t horizon) {
    bool is_done = crowd_.settle(now());
    for (; !is_done && ticks_.size() <= horizon; is_done = crowd_.settle(now())) {
      if (crowd_.deadline.passed()) return {};
      tick();
    }
    for (std::uint32_t rank = 0; rank < now().order.size(); ++rank) {
      const UnitId unit = now().order[rank];
      state_.units[unit].goal = goal_of(unit).cell;
      state_.units[unit].is_in_group = goal_of(unit).shared != nullptr;
      state_.units[unit].rank = rank;
      state_.units[unit].habit = pibt_.habits()[unit];
    }
    return {tracks_through(crowd_, ticks_), now(), is_done, std::move(state_)};
  }

 private:
  Configuration& now() { return ticks_.back(); }
  const Goal& goal_of(UnitId unit) { return crowd_.goals[now().goals[unit]]; }

  // If the group and its places are the same, each unit keeps the one that it had.
  void keep_group_places(const TickState& earlier) {
    std::vector<GoalId> goals = now().goals;
    std::vector<bool> is_given(crowd_.goals.size());
    auto known = earlier.units.begin();
    for (GoalId& goal : goals) {
      if (crowd_.goals[goal].shared == nullptr) continue;
      known = std::find_if(known, earlier.units.end(), std::mem_fn(&UnitState::is_in_group));
      if (known == earlier.units.end()) return;
      const auto place = crowd_.group_places.find(pack_point(known++->goal));
      if (place == crowd_.group_places.end() || is_given[place->second]) return;
      if (crowd_.goals[place->second].shared != crowd_.goals[goal].shared) return;
      is_given[goal = place->second] = true;
    }
    now().goals = std::move(goals);
  }

  // Units are known by their goals, so the list may gain and lose some between calls. One with a
  // new goal starts afresh, behind all that are on their way.
  void take_over(const TickState& earlier) {
    std::vector<std::pair<std::uint32_t, std::size_t>> known;
    for (const UnitState& unit : earlier.units)
      known.emplace_back(pack_point(unit.goal), known.size());
    std::ranges::sort(known);
    std::vector<std::size_t> used(known.size());  // Of each goal, at its first entry.
    for (UnitId unit = 0; unit < count_of(state_.units); ++unit) {
      const std::uint32_t goal = pack_point(goal_of(unit).cell);
      const auto first = static_cast<std::size_t>(
          std::ranges::lower_bound(known, std::pair(goal, std::size_t{0})) - known.begin());
      state_.units[unit].rank = kNobody;
      if (first == known.size() || known[first].first != goal) continue;
      const std::size_t next = first + used[first]++;
      if (next < known.size() && known[next].first == goal) {
        state_.units[unit] = earlier.units[known[next].second];
      }
    }
    std::ranges::stable_sort(now().order, {}, [&](UnitId unit) {
      return std::pair(crowd_.has_arrived(now(), unit), state_.units[unit].rank);
    });
  }

  void tick() {
    if (!read_scripts()) {
      drop_scripts();
      untangle();
      read_scripts();
    }
    Configuration next;
    if (!pibt_.tick(now(), forced_, next)) {
      drop_scripts();
      pibt_.tick(now(), {}, next);
    }
    for (const UnitId unit : next.order) {
      state_.units[unit].progress.note(goal_of(unit), now().places[unit], next.places[unit]);
    }
    ticks_.push_back(std::move(next));
    ++state_.tick;
  }

  // False if there are none, or the map or the game has made one impossible.
  bool read_scripts() {
    forced_.clear();
    for (UnitId unit = 0; unit < count_of(state_.units); ++unit) {
      std::vector<Point>& script = state_.units[unit].script;
      if (script.empty()) continue;
      const Goal& goal = goal_of(unit);
      const Point to = script.back();
      script.pop_back();
      const Move move = goal.ground->passage(now().places[unit], to).move;
      if (move == Move::none || !goal.ground->connected(to, goal.cell)) return false;
      forced_.push_back({unit, to, move});
    }
    return !forced_.empty();
  }

  void drop_scripts() {
    forced_.clear();
    for (UnitState& unit : state_.units) unit.script.clear();
  }

  void untangle() {
    const std::optional<UnitId> stuck = most_idle();
    if (!stuck) return;
    const std::vector<UnitId> team = team_round(*stuck);
    Configuration start;
    for (const UnitId unit : team) {
      start.order.push_back(static_cast<UnitId>(start.places.size()));
      start.places.push_back(now().places[unit]);
      start.goals.push_back(now().goals[unit]);
      state_.units[unit].progress.idle = 0;
    }
    const Searched searched =
        search_configurations(crowd_, start, dice_, {crowd_.deadline, 0, kTicksTriedForATeam});
    for (std::size_t tick = std::min(searched.ticks.size(), kLongestScript); tick-- > 1;) {
      for (std::size_t i = 0; i < team.size(); ++i) {
        state_.units[team[i]].script.push_back(searched.ticks[tick].places[i]);
      }
    }
  }

  std::optional<UnitId> most_idle() {
    std::optional<UnitId> found;
    for (const UnitId unit : now().order) {
      if (crowd_.has_arrived(now(), unit)) break;
      if (state_.units[unit].progress.idle >=
          (found ? state_.units[*found].progress.idle + 1 : kPatience))
        found = unit;
    }
    return found;
  }

  // Of units that share a goal only one can be in it. Its size varies, as too few cannot make room
  // and too many are hard to plan for.
  std::vector<UnitId> team_round(UnitId stuck) {
    std::vector<UnitId> nearest = now().order;
    std::ranges::stable_sort(nearest, {}, [&](UnitId unit) {
      return crowd_.grid.lattice().spread_between(now().places[stuck], now().places[unit]);
    });
    const std::size_t size = kSmallestTangle + dice_.below(kLargestTangle - kSmallestTangle + 1);
    nearest.resize(std::min(size, nearest.size()));
    std::vector<UnitId> team;
    for (const UnitId unit : nearest) {
      const auto shares = [&](UnitId other) { return goal_of(other).cell == goal_of(unit).cell; };
      if (std::ranges::none_of(team, shares)) team.push_back(unit);
    }
    return team;
  }

  const Crowd& crowd_;
  Dice dice_;
  Pibt pibt_;
  std::deque<Configuration> ticks_;
  TickState state_;
  std::vector<Forced> forced_;
};

}  // namespace

Ticked plan_ticks(const Crowd& crowd, std::uint32_t horizon, std::uint64_t seed,
                  const TickState& earlier) {
  return Ticker(crowd, seed, earlier).run(horizon);
}

}  // namespace gridpath::crowds
