// Floors, hexes and thin walls: paths on them, and edits to their links and barriers. Expected
// costs come from Boost.Graph.
#include <random>

#include "core/grid/edit.hpp"
#include "core/query/path/path.hpp"
#include "tests/bench/boost_astar.hpp"
#include "tests/bench/index_maps.hpp"
#include "tests/bench/rig/bench.hpp"
#include "tests/bench/world_maps.hpp"

namespace gridpath::bench {
namespace {

struct Trips {
  std::vector<Scenario> scored;
  std::vector<std::vector<Point>> routes;
};

Trips trips_on(const Grid& grid) {
  Trips trips{random_trips(grid, full() ? 2000 : 400)};
  BoostAstar peer(grid);
  for (Scenario& trip : trips.scored) {
    trip.cost = peer.cost_of(trip);
    trips.routes.push_back(peer.route());
  }
  return trips;
}

// A new wall changes the cost of no route that keeps clear of it.
std::vector<Scenario> scored_with_wall(const Trips& trips, const Grid& walled, Point wall) {
  std::vector<Scenario> scored = trips.scored;
  BoostAstar peer(walled);
  const auto is_near = [&](Point cell) { return steps_across(cell - wall) <= 1; };
  for (std::size_t i = 0; i < scored.size(); ++i) {
    if (std::ranges::none_of(trips.routes[i], is_near)) continue;
    scored[i].cost = walled.open(scored[i].start) ? peer.cost_of(scored[i]) : -1;
  }
  return scored;
}

double path_cost(const IndexedGrid& indexed, const Scenario& trip, Algorithm algorithm) {
  const auto answer =
      find_path(indexed, {.start = trip.start, .goal = trip.goal, .algorithm = algorithm});
  return scenario_cost(answer->cost);
}

Figure time_paths(const IndexedGrid& indexed, std::span<const Scenario> trips,
                  Algorithm algorithm = Algorithm::automatic) {
  return time_queries(trips,
                      [&](const Scenario& trip) { return path_cost(indexed, trip, algorithm); });
}

IndexedGridPtr with_indexes(const std::string& name, const GridPtr& grid) {
  auto indexed = std::make_shared<const IndexedGrid>(grid);
  const double seconds = seconds_of([&] { indexed->build_indexes(); });
  report({"worlds: building the indexes", name, {seconds, "s"}});
  return indexed;
}

void measure_against_astar(const std::string& name, const GridPtr& grid, bool with_peer) {
  const std::vector<Scenario> trips = trips_on(*grid).scored;
  const IndexedGridPtr indexed = with_indexes(name, grid);
  const Figure astar = time_paths(*indexed, trips, Algorithm::astar);
  report({"worlds: auto", name, time_paths(*indexed, trips), "our astar", astar, faster(30)});
  if (!with_peer) return;
  BoostAstar peer(*grid);
  const Figure theirs =
      time_queries(trips, [&](const Scenario& trip) { return peer.cost_of(trip); });
  report({"worlds: astar", name, astar, "Boost.Graph A*", theirs, faster(3)});
}

// Each door is shut on a version of its own, where every trip is asked once.
Figure time_after_shutting_doors(const IndexedGrid& indexed, const Trips& trips) {
  std::vector<double> seconds;
  for (const Point door : some_doors(indexed.grid(), 30)) {
    const GridPtr shut =
        *indexed.grid().patched({.runs = {{door, 1, *indexed.grid().legend().resolve("wall")}}});
    const std::vector<Scenario> asked = scored_with_wall(trips, *shut, door);
    const IndexedGridPtr version = indexed.branch(shut);
    for (const Scenario& trip : asked) {
      double cost = 0;
      seconds.push_back(
          seconds_of([&] { cost = path_cost(*version, trip, Algorithm::automatic); }));
      check_cost(trip, cost);
    }
  }
  return summarise(std::move(seconds));
}

void measure_floors(const Map& map, const GridPtr& tower) {
  const std::string name = map.name + ", 3 floors, 200 links";
  const std::string against = "indexed, on one floor";
  const Figure one_floor =
      time_paths(*with_indexes(map.name, map.grid), trips_on(*map.grid).scored);
  const Trips trips = trips_on(*tower);
  const IndexedGridPtr indexed = with_indexes(name, tower);
  report(
      {"worlds: floors", name, time_paths(*indexed, trips.scored), against, one_floor, within(5)});
  report({"worlds: floors", "the same, after a door is shut",
          time_after_shutting_doors(*indexed, trips), against, one_floor, within(5)});
}

// The mean of an edit and the one that undoes it.
Figure time_edit(const GridPtr& grid, const EditList& there, const EditList& back) {
  constexpr int kRounds = 2000;
  GridPtr latest = grid;
  double best = std::numeric_limits<double>::infinity();
  for (int pass = 0; pass < passes(); ++pass) {
    best = std::min(best, seconds_of([&] {
                      for (int round = 0; round < 2 * kRounds; ++round) {
                        const Edited edited =
                            *apply_edits(*latest, *grid, round % 2 == 0 ? there : back);
                        if (edited.patch.empty())
                          throw std::runtime_error("an edit changed nothing");
                        latest = edited.grid;
                      }
                    }));
  }
  return {best / (2 * kRounds) * 1e6, "µs"};
}

void measure_edits(const std::string& name, const GridPtr& grid) {
  const Scenario trip = random_trips(*grid, 1)[0];
  const Point at = grid->lattice().address_of(trip.start);
  const Figure cell = time_edit(grid, {.edits = {{{at.x, at.y, 1, 1}, "wall"}}},
                                {.edits = {{{at.x, at.y, 1, 1}, "open"}}});
  const Figure link =
      time_edit(grid, {.passages = {.links = {{"new", at, grid->lattice().address_of(trip.goal)}}}},
                {.passages = {.remove_links = {"new"}}});
  const Barrier edge{at, at + Point{at.x > 0 ? -1 : 1, 0}};
  const GridPtr open = apply_edits(*grid, *grid, {.passages = {.remove_barriers = {edge}}})->grid;
  const Figure barrier = time_edit(open, {.passages = {.barriers = {edge}}},
                                   {.passages = {.remove_barriers = {edge}}});
  report(
      {"worlds: adding or removing", "a link, " + name, link, "a one-cell edit", cell, within(3)});
  report({"worlds: adding or removing", "a barrier, " + name, barrier, "a one-cell edit", cell,
          within(3)});
}

}  // namespace

void run() {
  if (const Map* map = find_map("16room_000")) {
    const GridPtr tower = tower_of(map->data, 3, 200);
    measure_floors(*map, tower);
    measure_edits("on 3 floors", tower);
  }
  for (const char* name : {"den520d", "Aftershock"}) {
    if (const Map* map = find_map(name))
      measure_against_astar(map->name + " as hexes", as_hexes(map->data), true);
  }
  measure_against_astar("256×160 wrapped hexes, weighted", hex_globe(256, 160), true);
  const GridPtr house = house_plan(512);
  measure_against_astar("512² house plan", house, false);
  measure_edits("in the house", house);
}

}  // namespace gridpath::bench
