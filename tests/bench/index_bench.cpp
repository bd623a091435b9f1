// The index: queries, build time and memory against the competition's fastest entries and our own
// A*, and how they grow with the map.
#include <algorithm>
#include <array>
#include <stdexcept>

#include "core/index/index.hpp"
#include "core/search/turns.hpp"
#include "tests/bench/index_maps.hpp"
#include "tests/bench/rig/bench.hpp"

namespace gridpath::bench {
namespace {

constexpr std::string_view kHierarchyPeer = "2019-SGCH-JPD";
constexpr std::array<std::string_view, 4> kPeers{kHierarchyPeer, "Warthog-JPS2", "Warthog-JPSplus",
                                                 "2013-subgoal-fast"};
constexpr double kLongestBuildSeconds = 30;
constexpr std::size_t kRandomTrips = 1'000;

struct Built {
  IndexPtr index;
  Figure time;
  Figure size;
};

Built build(const GridPtr& grid) {
  IndexPtr index;
  const double seconds = seconds_of([&] { index = Index::build(grid); });
  if (!index) throw std::runtime_error("a map got no index within the default budgets");
  return {index, {seconds, "s"}, {static_cast<double>(index->memory_bytes()) / 1e6, "MB"}};
}

Figure time_turns(const Index& index, std::span<const Scenario> trips) {
  return time_queries(trips, [&](const Scenario& trip) {
    return to_units(index.route(trip.start, trip.goal).cost);
  });
}

Figure time_cells(const Index& index, std::span<const Scenario> trips) {
  return time_queries(trips, [&](const Scenario& trip) {
    const Route route = index.route(trip.start, trip.goal);
    keep(cells_along(*index.grid(), index.grid()->diagonal(), route.turns));
    return to_units(route.cost);
  });
}

void report_build(const Map& map, const Built& built, const std::optional<PeerResult>& rival) {
  const std::string name(kHierarchyPeer);
  report({"index, build", map.name, built.time, name,
          rival ? std::optional(rival->build) : std::nullopt, within(3)});
  report({"index, memory", map.name, built.size, name,
          rival ? std::optional(rival->index) : std::nullopt, within(2)});
}

void compare_with_peers() {
  const std::string turns = "index, no_corners, turns";
  const std::string cells = "index, no_corners, cells";
  double longest_build = 0;
  for (const Map& map : maps()) {
    const std::optional<PeerResult> fastest = fastest_peer(kPeers, map);
    const std::optional<PeerResult> rival = peer(kHierarchyPeer, map);
    const Built built = build(map.grid);
    report({turns, map.name, time_turns(*built.index, map.scenarios), fastest ? fastest->name : "",
            query_time(fastest), faster(1)});
    report({cells, map.name, time_cells(*built.index, map.scenarios), std::string(kHierarchyPeer),
            query_time(rival), faster(0)});
    report_build(map, built, rival);
    longest_build = std::max(longest_build, built.time.value);
  }
  report(
      {"index, build", "the longest", {longest_build, "s"}, "", {}, at_most(kLongestBuildSeconds)});
  report_mean(turns, faster(4));
  report_mean(cells, faster(3));
}

// A* goes over the trips once, and its costs are what the index must find on the same trips. They
// must be many, or the index's few reads would stay in the cache from one pass to the next.
Built compare_with_astar(const std::string& work, const std::string& subject, const GridPtr& grid,
                         std::vector<Scenario> trips, const Goal& goal) {
  std::vector<double> seconds;
  seconds.reserve(trips.size());
  for (Scenario& trip : trips) {
    seconds.push_back(seconds_of([&] {
      trip.cost =
          to_units(astar(*grid, grid->diagonal(), trip.start, {.goals = {&trip.goal, 1}}).cost);
    }));
  }
  const Figure theirs = summarise(std::move(seconds));
  Built built = build(grid);
  report({work, subject, time_turns(*built.index, trips), "our astar", theirs, goal});
  return built;
}

void compare_never() {
  const std::string work = "index, never, turns";
  for (const Map& map : maps()) {
    GridData data = map.data;
    data.diagonal = Diagonal::never;
    compare_with_astar(work, map.name, make_grid(data), map.scenarios, faster(0));
  }
  report_mean(work, faster(50));
}

void compare_weighted(const std::string& name, const GridPtr& grid,
                      const std::vector<Scenario>& trips) {
  const std::string subject = name + ", " + std::string(name_of(grid->diagonal()));
  const Built built =
      compare_with_astar("index, weighted, turns", subject, grid, trips, faster(10));
  report({"index, weighted, build", subject, built.time, "", {}, at_most(kLongestBuildSeconds)});
  report({"index, weighted, memory", subject, built.size});
}

void compare_weighted(Diagonal rule) {
  for (const char* name : {"den520d", "Aftershock"}) {
    const Map* map = find_map(name);
    if (map == nullptr) continue;
    GridData data = map->data;
    data.diagonal = rule;
    keep(*data.legend.set("T", 3 * kUnitWeight));
    compare_weighted(name, make_grid(data), map->scenarios);
  }
  const GridPtr grid = make_grid(countryside(512, rule));
  compare_weighted("countryside", grid, random_trips(*grid, kRandomTrips));
}

void measure_growth() {
  for (const int side : {512, 1024, 2048, 4096}) {
    const GridPtr grid = make_grid(boulders(side, Diagonal::no_corners));
    const std::string subject = "boulders " + std::to_string(side);
    const Built built = compare_with_astar("index, growth, turns", subject, grid,
                                           random_trips(*grid, kRandomTrips), faster(0));
    report({"index, growth, build", subject, built.time});
    report({"index, growth, memory", subject, built.size});
  }
}

}  // namespace

void run() {
  compare_with_peers();
  compare_never();
  compare_weighted(Diagonal::never);
  compare_weighted(Diagonal::no_corners);
  measure_growth();
}

}  // namespace gridpath::bench
