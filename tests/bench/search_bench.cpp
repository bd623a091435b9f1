// A* and jump point search, waypoints included, against the competition's entries of each kind.
#include "core/search/search.hpp"
#include "core/search/turns.hpp"
#include "tests/bench/rig/bench.hpp"

namespace gridpath::bench {
namespace {

constexpr Diagonal kRule = Diagonal::no_corners;

void compare_astar() {
  const std::string work = "astar, cells";
  const std::string rival = "Warthog-Astar";
  for (const Map& map : maps()) {
    const Figure ours = time_queries(map.sample, [&](const Scenario& trip) {
      const Route route = astar(*map.grid, kRule, trip.start, {.goals = {&trip.goal, 1}});
      keep(cells_along(*map.grid, map.grid->diagonal(), route.turns));
      return to_units(route.cost);
    });
    report({work, map.name, ours, rival, query_time(peer(rival, map, Pace::slow)), faster(0)});
  }
  report_mean(work, faster(2));
}

void keep_best(std::optional<Figure>& best, const std::optional<Figure>& next) {
  if (next && (!best || next->value < best->value)) best = next;
}

void compare_jps() {
  const std::string work = "jps, turns";
  const std::string rival = "Warthog-JPS2";
  for (const Map& map : maps()) {
    // The two are close, and a shared machine's speed drifts, so they take turns.
    std::optional<Figure> ours;
    std::optional<Figure> theirs;
    for (int round = 0; round < 3; ++round) {
      keep_best(ours, time_queries(map.scenarios, [&](const Scenario& trip) {
                  return to_units(jump_point_search(*map.grid, kRule, trip.start, trip.goal).cost);
                }));
      keep_best(theirs, query_time(peer_anew(rival, map)));
    }
    report({work, map.name, *ours, rival, theirs, faster(1)});
  }
  report_mean(work, faster(1.5));
}

}  // namespace

void run() {
  compare_astar();
  compare_jps();
}

}  // namespace gridpath::bench
