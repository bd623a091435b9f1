// Tactical queries on small maps, and what is refused.
#include "core/query/path/followed_route.hpp"
#include "world.hpp"

namespace gridpath::test {
namespace {

GridPtr drawn(const std::vector<std::string>& rows, Diagonal rule = Diagonal::never,
              Geometry geometry = {}) {
  GridData data{static_cast<int>(rows[0].size()),
                static_cast<int>(rows.size()),
                rule,
                Legend(),
                {},
                geometry};
  const TerrainId swamp = *data.legend.set("9", 9000);
  for (const std::string& row : rows) {
    for (const char symbol : row) data.cells.push_back(symbol == '9' ? swamp : symbol == '#');
  }
  return *Grid::create(data);
}

GridPtr open_ground(int side, Diagonal rule, Geometry geometry = {}) {
  return drawn(std::vector(side, std::string(side, '.')), rule, geometry);
}

TEST(Smoothing, DoesNotCutThroughDearGroundBecauseAnEndLiesInIt) {
  const IndexedGrid map(drawn({".....", "99999"}));
  for (const bool deterministic : {false, true}) {
    const auto route = find_path(map, {.start = {0, 1},
                                       .goal = Point{4, 1},
                                       .deterministic = deterministic,
                                       .shape = Shape::smooth});
    EXPECT_EQ(to_units(route->cost), 14);
    EXPECT_LE(validate_route(map, {route->waypoints, true})->cost, route->cost);
  }
}

TEST(Smoothing, KeepsDiagonalsThatAreCheaperThanTheStraightLine) {
  const IndexedGrid map(open_ground(5, Diagonal::always, {.diagonal_cost = kUnitDiagonalCost}));
  const auto route = find_path(map, {.goal = Point{4, 2}, .shape = Shape::smooth});
  EXPECT_EQ(to_units(validate_route(map, {route->waypoints, true})->cost), 4);
}

// In steps, from the line through the route's ends.
double furthest_aside(const Lattice& lattice, const std::vector<Point>& cells) {
  const Centre start = lattice.centre(cells.front());
  const auto length_to = [&](Point cell, Centre from) {
    return lattice.length(lattice.way(from, lattice.centre(cell)));
  };
  const double whole = length_to(cells.back(), start);
  double furthest = 0;
  for (const Point cell : cells) {
    const double a = length_to(cell, start);
    const double b = length_to(cell, lattice.centre(cells.back()));
    const double along = whole == 0 ? 0 : (a * a - b * b + whole * whole) / (2 * whole);
    furthest = std::max(furthest, a * a - along * along);
  }
  return std::sqrt(furthest);
}

TEST(Straight, StaysWithinOneOfTheLineOnOpenGround) {
  Random random(1);
  for (int round = 0; round < 600; ++round) {
    const Geometry geometry{static_cast<CellLayout>(random.percent(50) ? 0 : random.between(1, 8))};
    const Diagonal rule = kAllRules[is_hex(geometry.layout) ? 0 : random.between(0, 3)];
    const IndexedGrid map(open_ground(70, rule, geometry));
    const auto cell = [&] { return Point{random.between(1, 68), random.between(1, 68)}; };
    PathQuery query{cell(), cell()};
    const Cost cheapest = find_path(map, query)->cost;
    query.prefer = Prefer::straight;
    const auto route = find_path(map, query);
    ASSERT_EQ(validate_route(map, {route->waypoints})->cost, cheapest) << round;
    ASSERT_LE(furthest_aside(map.grid().lattice(), route->waypoints), 0.75) << round;
  }
}

TEST(Straight, HeadsForTheCornerThatItMustRound) {
  std::vector<std::string> rows(41, std::string(81, '.'));
  for (int y = 0; y < 20; ++y) rows[y][40] = '#';
  for (const Diagonal rule : kAllRules) {
    const IndexedGrid map(drawn(rows, rule));
    const std::vector<Point> cells =
        find_path(map, {.goal = Point{80, 0}, .prefer = Prefer::straight})->waypoints;
    for (const Point cell : cells) {
      EXPECT_NEAR(cell.y, (40 - std::abs(cell.x - 40)) / 2.0, 1.5)
          << name_of(rule) << " " << cell.x;
    }
  }
}

TEST(Targets, AWatchedRouteStopsHoldingWhenAWallHidesTheTarget) {
  const GridPtr open = drawn({"......"});
  const PathQuery query{.keep_turns = true,
                        .target = PathTarget{{5, 0, 1, 1}, 3, Metric::square, true}};
  const PathAnswer route = *find_path(IndexedGrid(open), query);
  EXPECT_TRUE(*route_holds(IndexedGrid(open), query, route));
  EXPECT_FALSE(*route_holds(IndexedGrid(drawn({"....#."})), query, route));
}

TEST(Samples, AreDrawnEvenlyWithOrWithoutABudget) {
  std::vector<std::string> rows(20, std::string(20, '#'));
  rows[0] = rows[1] = "..........#.........";
  const IndexedGrid map(drawn(rows));
  for (const std::optional<double> budget : {std::optional<double>(), std::optional(99.0)}) {
    std::map<int, int> drawn_in_column;
    for (std::uint64_t seed = 0; seed < 4000; ++seed) {
      ++drawn_in_column
          [reachable(map, {.max_cost = budget, .sample = 1, .seed = seed})->cells.at(0).at.x];
    }
    EXPECT_EQ(drawn_in_column.size(), 10U);
    for (const auto& [column, count] : drawn_in_column) EXPECT_NEAR(count, 400, 80) << column;
  }
}

TEST(Tactics, RefusalsNameTheirField) {
  using Q = PathQuery;
  using enum ErrorKind;
  const Rect cell{1, 1, 1, 1};
  const std::vector<std::tuple<std::function<void(Q&)>, ErrorKind, Location>> cases{
      {[&](Q& q) { q.target = {cell}; }, invalid_argument, {"target"}},
      {[&](Q& q) { q = {.range = 1, .target = PathTarget{cell}}; }, invalid_argument, {"target"}},
      {[&](Q& q) {
         q = {.target = PathTarget{cell, -1}};
       },
       invalid_argument,
       {"target", "within"}},
      {[](Q& q) {
         q = {.target = PathTarget{{3, 3, 2, 1}}};
       },
       out_of_bounds,
       {"target"}},
      {[](Q& q) { q.count = 2; }, invalid_argument, {"count"}},
      {[](Q& q) {
         q.no_stop = {{4, 0}};
       },
       out_of_bounds,
       {"no_stop", 0U}},
      {[](Q& q) {
         q.movement.size = {2, 0};
       },
       invalid_argument,
       {"size"}},
      {[](Q& q) {
         q.movement.zones = {{Circle{{4, 0}, 1}}};
       },
       out_of_bounds,
       {"zones", 0U, "center"}},
      {[](Q& q) {
         q.movement.zones = {{Circle{{}, -1}}};
       },
       invalid_argument,
       {"zones", 0U, "radius"}},
      {[&](Q& q) {
         q.movement.zones = {{cell, kMaxWeight}};
       },
       invalid_argument,
       {"zones"}},
      {[&](Q& q) { q.movement.zones.assign(Zone::kMost + 1, {cell}); }, too_large, {"zones"}},
      {[](Q& q) {
         q.movement.clearance = {1, kMaxWeight};
       },
       invalid_argument,
       {"clearance"}},
      {[](Q& q) { q = {.goal = Point{}, .algorithm = Algorithm::dfs, .prefer = Prefer::straight}; },
       unsupported,
       {"algorithm"}},
  };
  const IndexedGrid map(open_ground(4, Diagonal::never));
  for (const auto& [spoil, kind, location] : cases) {
    PathQuery query{.goal = Point{3, 3}};
    spoil(query);
    EXPECT_EQ(refusal(find_path(map, query)), std::pair(std::optional(kind), location));
  }
  const IndexedGrid hexes(open_ground(4, Diagonal::never, {CellLayout::hex_odd_r}));
  EXPECT_EQ(refusal(find_path(hexes, {.goal = Point{}, .movement = {.size = {1, 2}}})).second,
            Location{"size"});
}

TEST(Tactics, AShortTripAmongZonesMakesNoCopyOfALargeGrid) {
  const IndexedGrid map(open_ground(2048, Diagonal::never));
  const PathQuery query{.start = {1000, 1000},
                        .goal = Point{1008, 1000},
                        .movement = {.zones = {{Circle{{1004, 1000}, 2}, 9000}}}};
  const auto route = find_path(map, query, {.max_work = {1e6, 1e6}});
  ASSERT_TRUE(route);
  EXPECT_EQ(to_units(route->cost), 14);
}

}  // namespace
}  // namespace gridpath::test
