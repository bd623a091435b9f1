// Preferences, targets, zones and fields of view on the game maps.
// Links: tcod
#include <libtcod/fov.h>

#include <functional>
#include <memory>
#include <random>

#include "core/grid/movement.hpp"
#include "core/query/game/game_queries.hpp"
#include "core/query/path/path.hpp"
#include "tests/bench/index_maps.hpp"
#include "tests/bench/rig/bench.hpp"

namespace gridpath::bench {
namespace {

constexpr std::size_t kQueries = 300;
constexpr int kViewRadius = 10;

using Ask = std::function<PathQuery(const Scenario&)>;

double cost_of(const IndexedGrid& indexed, const PathQuery& query, QueryCache* cache = nullptr) {
  return scenario_cost(find_path(indexed, query, {.cache = cache})->cost);
}

Ask asking(const PathQuery& fields) {
  return [query = fields](const Scenario& trip) mutable {
    query.start = trip.start;
    query.target ? void(query.target->rect = {trip.goal.x, trip.goal.y, 1, 1})
                 : void(query.goal = trip.goal);
    return query;
  };
}

// With the costs that Dijkstra's algorithm finds for these queries.
std::vector<Scenario> scored(const IndexedGrid& indexed, std::vector<Scenario> trips,
                             const Ask& ask) {
  for (Scenario& trip : trips) {
    PathQuery query = ask(trip);
    query.algorithm = Algorithm::dijkstra;
    trip.cost = cost_of(indexed, query);
  }
  return trips;
}

Figure time_paths(const IndexedGrid& indexed, std::span<const Scenario> trips, const Ask& ask) {
  return time_queries(trips, [&](const Scenario& trip) { return cost_of(indexed, ask(trip)); });
}

// Each trip once, from an empty cache, so that the time includes pricing the zones.
Figure time_once(const IndexedGrid& indexed, std::span<const Scenario> trips, const Ask& ask) {
  QueryCache cache(std::size_t{256} << 20);
  std::vector<double> seconds;
  for (const Scenario& trip : trips) {
    const PathQuery query = ask(trip);
    double cost = 0;
    seconds.push_back(seconds_of([&] { cost = cost_of(indexed, query, &cache); }));
    check_cost(trip, cost);
  }
  return summarise(std::move(seconds));
}

std::vector<Scenario> evenly(const std::vector<Scenario>& trips) {
  std::vector<Scenario> some;
  for (std::size_t i = 0; i < kQueries; ++i) some.push_back(trips[i * trips.size() / kQueries]);
  std::ranges::shuffle(some, std::mt19937(1));
  return some;
}

void measure_preferences(const std::string& name, const IndexedGrid& indexed,
                         std::span<const Scenario> trips) {
  const std::string rule(name_of(indexed.grid().diagonal()));
  report({"`prefer: straight`, " + rule, name,
          time_paths(indexed, trips, asking({.prefer = Prefer::straight})), "with no `prefer`",
          time_paths(indexed, trips, asking({})), within(0)});
  report({"`prefer: fewest_turns`, " + rule, name,
          time_paths(indexed, trips, asking({.prefer = Prefer::fewest_turns})), "our astar",
          time_paths(indexed, trips, asking({.algorithm = Algorithm::astar})), within(0)});
}

void measure_target(const std::string& name, const IndexedGrid& indexed,
                    const std::vector<Scenario>& trips) {
  const Ask attack = asking({.target = PathTarget{.within = 8, .sight = true}});
  report({"`target` within 8, with `sight`", name,
          time_paths(indexed, scored(indexed, trips, attack), attack), "a plain path",
          time_paths(indexed, trips, asking({})), within(0)});
}

void measure_zones(const std::string& name, const IndexedGrid& indexed,
                   const std::vector<Scenario>& trips) {
  PathQuery fields;
  for (const Scenario& each : random_trips(indexed.grid(), 20))
    fields.movement.zones.push_back({Circle{each.start, 12}, 3000});
  const std::vector<Scenario> among = scored(indexed, trips, asking(fields));
  const Figure ours = time_once(indexed, among, asking(fields));
  fields.algorithm = Algorithm::astar;
  report({"the same 20 zones on 300 queries", name, ours, "our astar",
          time_once(indexed, among, asking(fields)), faster(0)});
}

// Moves of up to 10 cells each way, with 20 new zones within 100 cells of each. They lie alike on
// every size of grid, on the same rocks.
Figure time_short_moves(int side) {
  constexpr int kTile = 256;
  GridData data = boulders(kTile, Diagonal::no_corners);
  const std::vector<TerrainId> tile = std::exchange(data.cells, {});
  data.width = data.height = side;
  for_each_in({0, 0, side, side},
              [&](Point p) { data.cells.push_back(tile[p.y % kTile * kTile + p.x % kTile]); });
  const IndexedGrid indexed(make_grid(data));
  std::mt19937 random(2);
  const auto near = [&](Point p, int reach) {
    const auto offset = [&] { return static_cast<int>(random() % (2 * reach + 1)) - reach; };
    return p + Point{offset(), offset()};
  };
  std::vector<PathQuery> queries;
  while (queries.size() < kQueries) {
    const Point middle =
        Point{1, 1} * (kTile / 2 + kTile * static_cast<int>(random() % (side / kTile)));
    PathQuery query{near(middle, 25)};
    query.goal = near(query.start, 10);
    for (int n = 0; n < 20; ++n)
      query.movement.zones.push_back({Circle{near(query.start, 100), 12}, 3000});
    if (indexed.grid().connected(query.start, *query.goal, data.diagonal)) queries.push_back(query);
  }
  const Ask ask = [&](const Scenario& trip) { return queries[trip.start.x]; };
  std::vector<Scenario> trips(kQueries);  // Each names its query.
  for (std::size_t i = 0; i < kQueries; ++i) trips[i].start.x = static_cast<int>(i);
  return time_paths(indexed, scored(indexed, trips, ask), ask);
}

// libtcod clears the whole of its map for each viewer, so each gets a map of just its own
// surroundings, filled beforehand. Joining the views is left out of its time, and is part of ours.
void measure_views(const std::string& name, const IndexedGrid& indexed) {
  using TcodMap = std::unique_ptr<TCOD_Map, void (*)(TCOD_Map*)>;
  constexpr int kSide = 2 * kViewRadius + 1;
  const Grid& grid = indexed.grid();
  FieldOfViewQuery query;
  std::vector<TcodMap> maps;
  for (const Scenario& trip : random_trips(grid, kQueries)) {
    query.viewers.push_back({trip.start, kViewRadius});
    TCOD_Map* map = maps.emplace_back(TCOD_map_new(kSide, kSide), TCOD_map_delete).get();
    for_each_in({0, 0, kSide, kSide}, [&](Point p) {
      const Point cell = trip.start + p - Point{kViewRadius, kViewRadius};
      TCOD_map_set_properties(map, p.x, p.y, grid.contains(cell) && grid.open(cell), true);
    });
  }
  Figure ours{std::numeric_limits<double>::infinity(), "µs"};
  Figure theirs = ours;
  for (int round = 0; round < 50; ++round) {
    ours.value =
        std::min(ours.value, 1e6 * seconds_of([&] { keep(field_of_view(indexed, query)); }));
    theirs.value = std::min(
        theirs.value, 1e6 * seconds_of([&] {
                        for (const TcodMap& map : maps) {
                          if (TCOD_map_compute_fov(map.get(), kViewRadius, kViewRadius, kViewRadius,
                                                   true, FOV_SYMMETRIC_SHADOWCAST) != TCOD_E_OK)
                            throw std::runtime_error("libtcod failed");
                        }
                      }));
  }
  report({"`field-of-view`, radius 10, 300 viewers", name, ours, "libtcod", theirs, faster(0)});
}

}  // namespace

void run() {
  for (const char* name :
       {"AR0011SR", "Aftershock", "TheFrozenSea", "brc202d", "den520d", "ht_mansion_n"}) {
    const Map* map = find_map(name);
    if (map == nullptr) continue;
    const std::vector<Scenario> trips = evenly(map->scenarios);
    const IndexedGrid indexed(map->grid);
    indexed.build_indexes();
    measure_preferences(name, indexed, trips);
    const IndexedGrid four_ways(*map->grid->patched({.diagonal = Diagonal::never}));
    four_ways.build_indexes();
    measure_preferences(name, four_ways, rescored(four_ways.grid(), Diagonal::never, trips));
    measure_target(name, indexed, trips);
    measure_zones(name, indexed, trips);
    measure_views(name, indexed);
  }
  for (const std::string rule : {"no_corners", "never"}) {
    report_mean("`prefer: straight`, " + rule, within(3));
    report_mean("`prefer: fewest_turns`, " + rule, within(1));
  }
  report_mean("`target` within 8, with `sight`", within(10));
  report_mean("the same 20 zones on 300 queries", faster(10));
  report_mean("`field-of-view`, radius 10, 300 viewers", faster(1));
  report({"a short move among 20 new zones", "4096²", time_short_moves(4096), "on 256²",
          time_short_moves(256), within(2)});
}

}  // namespace gridpath::bench
