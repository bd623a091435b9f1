#include "core/query/looks/prefer.hpp"

#include <algorithm>

#include "core/index/query/distance_field.hpp"
#include "core/query/looks/straight.hpp"
#include "core/search/best_first.hpp"
#include "core/search/fewest_turns.hpp"

namespace gridpath {
namespace {

// Takes the legs from the last to the first, since going straight on at a via point saves a turn.
class TurnSaver {
 public:
  TurnSaver(const UnitGrid& unit, const LegFinder& finder, const SearchLimits& limits)
      : unit_(unit), finder_(finder), limits_(limits) {}

  Route improve(std::span<FoundLeg> legs) {
    std::vector<std::vector<TurningRoute>> choices(legs.size());
    Moves onward = 0;
    for (std::size_t i = legs.size(); i-- > 0;) {
      if (legs[i].cost == 0) continue;
      choices[i] = choices_for(legs[i], {legs[i].turns.front(), {}, legs[i].cost, onward, i > 0});
      if (choices[i].empty()) return {failure_, kNoCost, expanded_};
      onward = 0;
      for (const TurningRoute& route : choices[i]) {
        if (route.first < Move::stay) onward |= 1U << static_cast<int>(route.first);
      }
    }
    Move arrival = Move::none;
    for (std::size_t i = 0; i < legs.size(); ++i) {
      if (choices[i].empty()) continue;
      auto chosen = std::ranges::find(choices[i], arrival, &TurningRoute::first);
      if (chosen == choices[i].end()) chosen = choices[i].begin();
      arrival = chosen->last;
      legs[i].turns = std::move(chosen->turns);
    }
    return {Outcome::found, kNoCost, expanded_};
  }

 private:
  std::vector<TurningRoute> choices_for(const FoundLeg& leg, TurningGoal goal) {
    const Target target = leg.target != nullptr ? *leg.target : Target{{&leg.turns.back(), 1}};
    std::vector<TurningRoute> routes;
    const auto find = [&](const auto& topology, std::vector<Point> ends, auto is_at) {
      std::ranges::sort(ends, reads_before);
      ends.erase(std::unique(ends.begin(), ends.end()), ends.end());
      goal.ends = ends;
      routes = FewestTurns(topology, goal, is_at).find(limits_.deadline);
    };
    if (auto ends = ends_for_index(goal.start, target)) {
      indexing::DistanceField field(*finder_.index(), goal.start);
      std::erase_if(*ends, [&](Point end) { return !field.is_at(end, leg.cost); });
      with_best_instructions([&] {
        find(SquareTopology(unit_.grid(), unit_.rule()), *std::move(ends),
             [&](Point cell, Cost cost) { return field.is_at(cell, cost); });
      });
      return routes;
    }
    const Route explored = with_topology(unit_.grid(), unit_.rule(), [&](const auto& topology) {
      return explore_cheapest(topology, goal.start, target, leg.cost, limits_,
                              [&](std::vector<Point>&& ends, auto cost_at) {
                                find(topology, std::move(ends),
                                     [&](Point cell, Cost cost) { return cost_at(cell) == cost; });
                              });
    });
    if (explored.outcome != Outcome::found) failure_ = explored.outcome;
    expanded_ += explored.expanded;
    limits_.max_expanded -= std::min(limits_.max_expanded, explored.expanded);
    return routes;
  }

  std::optional<std::vector<Point>> ends_for_index(Point start, const Target& target) const {
    constexpr std::size_t kMostEnds = 4096;
    const Index* const index = finder_.index();
    if (index == nullptr || !indexing::DistanceField::serves(*index)) return std::nullopt;
    auto ends = finder_.list_ends(start, target, kMostEnds);
    return ends && ends->size() <= kMostEnds ? ends : std::nullopt;
  }

  const UnitGrid& unit_;
  const LegFinder& finder_;
  SearchLimits limits_;
  Outcome failure_ = Outcome::timeout;
  std::uint64_t expanded_ = 0;
};

}  // namespace

Route prefer_legs(Prefer prefer, const UnitGrid& unit, const LegFinder& finder, SearchLimits limits,
                  std::span<FoundLeg> legs) {
  limits.trace = nullptr;
  if (prefer == Prefer::fewest_turns) return TurnSaver(unit, finder, limits).improve(legs);
  for (FoundLeg& leg : legs) {
    std::optional<std::vector<Point>> cells = straightened(unit, leg.turns, limits.deadline);
    if (!cells || (legs.size() > 1 && limits.deadline.passed())) return {Outcome::timeout};
    leg.turns = *std::move(cells);
  }
  return {Outcome::found};
}

}  // namespace gridpath
