// Judges plans by the oracle's drawing of a world. It shares no code with the planner.
#pragma once

#include <map>
#include <queue>

#include "../worlds/random_world.hpp"
#include "core/query/crowd/plan.hpp"

namespace gridpath::test {

class Referee {
 public:
  using Places = std::vector<int>;  // Of each unit, by the oracle's numbers.

  Referee(const RandomWorld& world, const PlanQuery& query)
      : world_(world), query_(query), seen_(world.seen_by(query.movement)), drawing_(seen_) {
    const bool is_own = query.movement.leave_wall || !query.movement.avoid.empty();
    for (const PlanUnit& unit : query.units) {
      Movement movement = query.movement;
      movement.size = unit.size.value_or(movement.size);
      starts_.push_back(world.number(unit.start));
      const int start = is_own ? starts_.back() : -1;
      const std::tuple key{movement.size.width, movement.size.height, start};
      if (!kinds_.contains(key)) {
        Kind kind{{world.seen_by(movement, start), movement.size}};
        for (int cell = 0; cell < world.count(); ++cell)
          kind.covered.push_back(drawing_.covered(cell, movement.size));
        kinds_.emplace(key, std::move(kind));
      }
      kind_of_.push_back(&kinds_.at(key));
    }
  }

  const reference::Steps& steps(std::size_t unit) const { return kind_of_[unit]->steps; }
  const std::vector<int>& covered(std::size_t unit, int at) const {
    return kind_of_[unit]->covered[at];
  }
  int goal(std::size_t unit) const {
    return world_.number(query_.units[unit].goal.value_or(query_.goal.value_or(Point{})));
  }

  // -1 if there is no route.
  int fewest_steps(std::size_t unit, int to) const {
    std::map<int, int> known{{starts_[unit], 0}};
    for (std::queue<int> queue({starts_[unit]}); !queue.empty(); queue.pop()) {
      if (queue.front() == to) return known[to];
      for (const auto& step : steps(unit).from(queue.front())) {
        if (known.emplace(step.to, known[queue.front()] + 1).second) queue.push(step.to);
      }
    }
    return -1;
  }

  // What must be reported at once, if anything.
  std::pair<PlanReason, std::vector<std::size_t>> fault() const {
    const auto meets_any = [&](std::size_t i, bool at_goal) {
      for (std::size_t j = 0; j < starts_.size(); ++j) {
        if (j == i ||
            (at_goal && (query_.horizon || !query_.units[i].goal || !query_.units[j].goal)))
          continue;
        if (overlap(i, at_goal ? goal(i) : starts_[i], j, at_goal ? goal(j) : starts_[j]))
          return true;
      }
      return false;
    };
    const std::vector<std::pair<PlanReason, std::function<bool(std::size_t)>>> tests{
        {PlanReason::start_blocked, [&](auto i) { return !steps(i).fits(starts_[i]); }},
        {PlanReason::goal_blocked, [&](auto i) { return !steps(i).fits(goal(i)); }},
        {PlanReason::same_start, [&](auto i) { return meets_any(i, false); }},
        {PlanReason::same_goal, [&](auto i) { return meets_any(i, true); }},
        {PlanReason::unreachable, [&](auto i) { return fewest_steps(i, goal(i)) < 0; }}};
    for (const auto& [reason, test] : tests) {
      std::vector<std::size_t> units;
      for (std::size_t i = 0; i < starts_.size(); ++i) {
        if (test(i)) units.push_back(i);
      }
      if (!units.empty()) return {reason, units};
    }
    return {};
  }

  testing::AssertionResult judge(const PlanAnswer& answer) const {
    const auto fail = [] { return testing::AssertionFailure(); };
    if (answer.plans.size() != starts_.size())
      return fail() << "no plans: " << name_of(answer.reason);
    std::uint64_t longest = 0;
    std::uint64_t sum = 0;
    std::uint64_t bound = 0;
    bool have_arrived = true;
    for (std::size_t i = 0; i < starts_.size(); ++i) {
      const UnitPlan& plan = answer.plans[i];
      if (const char* flaw = flaw_of(i, plan)) return fail() << "unit " << i << " " << flaw;
      longest = std::max<std::uint64_t>(longest, plan.waypoints.size() - 1);
      sum += plan.waypoints.size() - 1;
      bound += fewest_steps(i, world_.number(plan.goal));
      have_arrived &= plan.waypoints.back() == plan.goal;
    }
    if (std::tie(longest, sum, bound) !=
        std::tie(answer.steps, answer.sum_of_steps, answer.lower_bound))
      return fail() << "the figures are " << longest << ", " << sum << " and " << bound;
    if (answer.status != (have_arrived ? PathStatus::found : PathStatus::partial))
      return fail() << "the status is " << name_of(answer.status);
    for (std::size_t tick = 0; tick < longest; ++tick) {
      const Places now = places_at(answer, tick);
      const Places next = places_at(answer, tick + 1);
      for (std::size_t i = 0; i < now.size(); ++i) {
        if (collides(i, now, next))
          return fail() << "unit " << i << " collides after tick " << tick;
      }
    }
    return testing::AssertionSuccess();
  }

  // By trying every move of every unit from every arrangement.
  bool can_be_solved() const {
    Places goals;
    for (std::size_t i = 0; i < starts_.size(); ++i) goals.push_back(goal(i));
    std::set<Places> known{starts_};
    for (std::queue<Places> queue({starts_}); !queue.empty(); queue.pop()) {
      if (queue.front() == goals) return true;
      for (const Places& next : arrangements_after(queue.front())) {
        if (known.insert(next).second) queue.push(next);
      }
    }
    return false;
  }

 private:
  struct Kind {
    reference::Steps steps;
    std::vector<std::vector<int>> covered;  // By position, each in the same order.
  };

  Places places_at(const PlanAnswer& answer, std::size_t tick) const {
    Places places;
    for (const UnitPlan& plan : answer.plans)
      places.push_back(world_.number(plan.waypoints[std::min(tick, plan.waypoints.size() - 1)]));
    return places;
  }

  const char* flaw_of(std::size_t unit, const UnitPlan& plan) const {
    const std::vector<Point>& track = plan.waypoints;
    if (track.empty() || track[0] != query_.units[unit].start) return "starts elsewhere";
    if (plan.goal != query_.units[unit].goal.value_or(plan.goal)) return "has another goal";
    if (track.back() != plan.goal && track.size() != query_.horizon.value_or(0) + 1)
      return "stops short";
    if (track.size() > query_.horizon.value_or(1'000'000) + 1) return "goes past the horizon";
    if (track.size() > 1 && track.back() == plan.goal && track[track.size() - 2] == plan.goal)
      return "counts a wait after it has arrived";
    for (std::size_t i = 0; i + 1 < track.size(); ++i) {
      const auto jump = std::ranges::find(plan.jumps, i, &RouteJump::at);
      const std::string link = jump != plan.jumps.end() ? jump->link : "";
      const auto is_it = [&](const auto& step) {
        return step.to == world_.number(track[i + 1]) && step.link == link;
      };
      if (track[i] == track[i + 1] && link.empty()) continue;
      if (std::ranges::none_of(steps(unit).from(world_.number(track[i])), is_it))
        return "makes an illegal step";
    }
    return nullptr;
  }

  bool overlap(std::size_t i, int at, std::size_t j, int other) const {
    return std::ranges::find_first_of(covered(i, at), covered(j, other)) != covered(i, at).end();
  }

  // With any of the units before it.
  bool collides(std::size_t i, const Places& now, const Places& next) const {
    for (std::size_t j = 0; j < i; ++j) {
      if (overlap(i, next[i], j, next[j])) return true;
      if (overlap(i, next[i], j, now[j]) && overlap(i, now[i], j, next[j])) return true;
      if (now[i] != next[i] && now[j] != next[j] && cross(i, j, now, next)) return true;
    }
    return false;
  }

  bool cross(std::size_t i, std::size_t j, const Places& now, const Places& next) const {
    const auto goes = [&](std::size_t unit, int from, int to) {
      const std::vector<int>& cells = covered(unit, now[unit]);
      const auto part = static_cast<std::size_t>(std::ranges::find(cells, from) - cells.begin());
      return part < cells.size() && covered(unit, next[unit])[part] == to;
    };
    for (const int cell : covered(i, now[i])) {
      for (const auto [across, a, b] : squares_round(cell)) {
        if (goes(i, cell, across) && (goes(j, a, b) || goes(j, b, a))) return true;
      }
    }
    return false;
  }

  // The opposite corner of each, and the other two.
  const std::vector<std::array<int, 3>>& squares_round(int cell) const {
    const auto [known, is_new] = squares_.try_emplace(cell);
    for (std::size_t side = 0; is_new && drawing_.has_corners() && side < 4; ++side) {
      const auto a = drawing_.edges()[side];
      const auto b = drawing_.edges()[(side + 1) % 4];
      known->second.push_back(
          {drawing_.shifted(cell, a + b), drawing_.shifted(cell, a), drawing_.shifted(cell, b)});
    }
    return known->second;
  }

  std::vector<Places> arrangements_after(const Places& now) const {
    std::vector<Places> found{{}};
    for (std::size_t unit = 0; unit < now.size(); ++unit) {
      std::set<int> choices{now[unit]};
      for (const auto& step : steps(unit).from(now[unit])) choices.insert(step.to);
      for (Places next : std::exchange(found, {})) {
        next.push_back(0);
        for (const int to : choices) {
          next.back() = to;
          if (!collides(unit, now, next)) found.push_back(next);
        }
      }
    }
    return found;
  }

  const RandomWorld& world_;
  const PlanQuery query_;
  reference::World seen_;
  reference::Drawing drawing_;
  std::map<std::tuple<int, int, int>, Kind> kinds_;
  std::vector<const Kind*> kind_of_;
  Places starts_;
  mutable std::map<int, std::vector<std::array<int, 3>>> squares_;
};

}  // namespace gridpath::test
