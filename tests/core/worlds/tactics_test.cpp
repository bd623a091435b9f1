// Targets, zones, preferences and sight on seeded worlds, alone and combined, against brute force.
#include "trip.hpp"

namespace gridpath::test {
namespace {

using reference::Drawing;
using reference::Steps;

TEST(Tactics, PathsWithAnyFieldsAgreeWithTheOracle) {
  for (const Kind kind : {Kind::any, Kind::plain}) {
    std::map<std::string_view, int> methods;
    for_random_worlds(
        250, 12, {12, 10},
        [&](RandomWorld& world) { ++methods[Trip(world, Trip::tactics).check()]; }, kind);
    for (const char* method : {"index", "older_index", "astar", "dijkstra"})
      EXPECT_GT(methods[method], 10) << method;
  }
}

TEST(Tactics, LongPreferredRoutesAreCheapestAndTurnLeast) {
  for (const Kind kind : {Kind::any, Kind::plain}) {
    std::map<std::string_view, int> methods;
    const auto check = [&](RandomWorld& world) {
      Trip trip(world, Trip::bare);
      trip.query.prefer = world.random.percent(50) ? Prefer::straight : Prefer::fewest_turns;
      if (world.random.percent(20)) trip.query.range = 3;
      ++methods[trip.check()];
    };
    for_random_worlds(30, 8, {150, 12}, check, kind);
    for_random_worlds(50, 8, {44, 44}, check, kind);
    EXPECT_GT(methods["index"], 50);
  }
}

// The worlds are longer than the part that such a trip copies.
TEST(Tactics, ShortTripsAmongZonesAgreeWithTheOracle) {
  for (const Point most : {Point{90, 6}, Point{6, 60}}) {
    for_random_worlds(100, 6, most, [](RandomWorld& world) {
      Trip trip(world, Trip::tactics);
      PathQuery& query = trip.query;
      const Rect near = world.grid().lattice().around({query.start.x, query.start.y, 1, 1}, 5);
      const auto nearby = [&] {
        return Point{near.x + world.random.between(0, near.width - 1),
                     near.y + world.random.between(0, near.height - 1)};
      };
      query.algorithm = Algorithm::automatic;
      if (query.target) query.target->rect = near.overlap(Rect{nearby().x, nearby().y, 2, 2});
      for (std::vector<Point>* points : {&query.goals, &query.via})
        std::ranges::generate(*points, nearby);
      query.movement.zones = world.zones();
      query.movement.zones.push_back({Circle{nearby(), 4}, 1000U * world.random.between(1, 30)});
      trip.check();
    });
  }
}

TEST(Tactics, ZonesInSteadyUseAreServedByIndexes) {
  std::map<std::string_view, int> methods;
  const auto check = [&](RandomWorld& world) {
    const Movement movement{.size = world.random.between(1, 2), .zones = world.zones()};
    for (int round = 0; round < 6; ++round) {
      if (round == 4) world.edit();
      earn_every_method(*world.indexed);
      for (const IndexedGridPtr& each : world.indexed->lineage()->relatives()) {
        if (round == 3) each->build_indexes();
      }
      Trip trip(world, Trip::bare);
      trip.query.algorithm = Algorithm::automatic;
      trip.query.movement = movement;
      ++methods[trip.check()];
    }
  };
  for_random_worlds(60, 1, {150, 12}, check, Kind::plain);
  for (const char* method : {"index", "older_index", "overlay"})
    EXPECT_GT(methods[method], 3) << method;
}

void check_view(RandomWorld& world, int most_radius) {
  FieldOfViewQuery query{.movement = world.movement()};
  query.movement.size = 1;
  for (int n = world.random.between(1, 3); n > 0; --n) {
    query.viewers.push_back(
        {world.point(world.cell()), world.random.between(0, 2 * most_radius) / 2.0});
  }
  const auto view = field_of_view(*world.indexed, query, world.context());
  std::vector<bool> expected(world.count());
  for (const auto [at, radius] : query.viewers) {
    const reference::World seen = world.seen_by(
        {.costs = query.movement.costs, .avoid = query.movement.avoid}, world.number(at));
    const IndexedGrid walls = walls_of(world, seen, {});
    for (int cell = 0; cell < world.count(); ++cell) {
      if (Drawing(seen).distance(cell, world.number(at)) > radius + 1e-9) continue;
      const IndexedGrid opened(*walls.grid().patched({.runs = {{world.point(cell), 1, 0}}}));
      expected[cell] =
          expected[cell] ||
          !line_of_sight(opened, {at, world.point(cell), {query.movement.diagonal}})->blocked_at;
    }
  }
  std::vector<bool> found(world.count());
  for (const SeenCells& floor : view->floors) {
    for_each_in(floor.rect, [&](Point cell) {
      found[world.number(cell)] = floor.seen[floor.rect.index_of(cell)] == '1';
    });
  }
  ASSERT_EQ(found, expected);
}

TEST(Tactics, AFieldOfViewIsLineOfSightCellForCell) {
  for_random_worlds(150, 4, {12, 10}, [](RandomWorld& world) { check_view(world, 8); });
  for_random_worlds(
      150, 4, {30, 30}, [](RandomWorld& world) { check_view(world, 30); }, Kind::plain);
  for_random_worlds(
      6, 2, {150, 100}, [](RandomWorld& world) { check_view(world, 120); }, Kind::plain);
}

TEST(Tactics, EachPairIsItsOwnLineOfSight) {
  for_random_worlds(150, 4, {8, 8}, [](RandomWorld& world) {
    SightQuery query{.movement = world.movement(), .pairs = std::vector<SightPair>(6)};
    for (SightPair& pair : *query.pairs)
      pair = {world.point(world.cell()), world.point(world.cell())};
    query.movement.avoid = {(*query.pairs)[0].start, (*query.pairs)[1].goal};
    const auto all = line_of_sight(*world.indexed, query, world.context());
    ASSERT_EQ(all->results.size(), 6U);
    for (std::size_t i = 0; i < all->results.size(); ++i) {
      const auto [start, goal] = (*query.pairs)[i];
      Movement own = query.movement;
      const reference::World seen = world.seen_by({});
      for (const Point end : {start, goal}) {
        for (const int cell : Drawing(seen).covered(world.number(end), own.size))
          std::erase(own.avoid, world.point(cell));
      }
      EXPECT_EQ(all->results[i], line_of_sight(*world.indexed, {start, goal, own})->blocked_at);
    }
  });
}

void check_parents(const RandomWorld& world, const Steps& steps, const std::vector<double>& costs,
                   const ReachableAnswer& answer) {
  const std::size_t listed = answer.cells.size();
  const std::vector<std::size_t>& steps_from =
      answer.steps_from.empty() ? answer.parents : answer.steps_from;
  const auto cell_of = [&](std::size_t i) {
    return world.number(i < listed ? answer.cells[i].at : answer.crossed.at(i - listed).at);
  };
  for (std::size_t i = 0; i < listed; ++i) {
    std::size_t at = i;
    do {
      const std::size_t before =
          at < listed ? steps_from.at(at) : answer.crossed.at(at - listed).parent;
      const double cost =
          before == ReachableAnswer::kNoParent
              ? 0
              : costs[cell_of(before)] + steps.step_cost(cell_of(before), cell_of(at));
      ASSERT_TRUE(same_cost(cost, costs[cell_of(at)]));
      at = before;
    } while (at >= listed && at != ReachableAnswer::kNoParent);
    ASSERT_EQ(answer.parents.at(i), at);
  }
}

TEST(Tactics, ReachableCellsHaveTheirParentsOrAreASample) {
  for_random_worlds(200, 6, {30, 20}, [](RandomWorld& world) {
    Random& random = world.random;
    ReachableQuery query{world.point(world.cell()), 6.0005, world.movement()};
    query.movement.clearance = {};
    for (int n = random.percent(50) ? world.count() / 8 : 0; n > 0; --n)
      query.no_stop.push_back(world.point(world.cell()));
    query.parents = random.percent(50);
    if (!query.parents) query.sample = random.percent(70) ? 1 : random.between(2, 40);
    if (!query.parents && random.percent(60)) query.max_cost.reset();
    query.seed = random.between(0, 1000);
    const reference::World seen = world.seen_by(query.movement, world.number(query.start));
    const Steps steps(seen, query.movement.size);
    const std::vector<double> costs = steps.costs_from(world.number(query.start));
    std::vector<bool> left = stopping_places(world, seen, query.no_stop, query.movement.size);
    for (int cell = 0; cell < world.count(); ++cell)
      left[cell] = left[cell] && costs[cell] <= query.max_cost.value_or(1e9);

    const auto answer = reachable(*world.indexed, query, world.context());
    ASSERT_EQ(answer->cells.size(), std::min<std::size_t>(std::ranges::count(left, true),
                                                          query.sample.value_or(left.size())));
    const auto again = reachable(IndexedGrid(world.indexed->grid_ptr()), query);
    EXPECT_TRUE(
        std::ranges::equal(answer->cells, again->cells, {}, &ReachedCell::at, &ReachedCell::at));
    for (const auto [at, cost] : answer->cells) {
      ASSERT_TRUE(left[world.number(at)] && costs_the_same(cost, costs[world.number(at)]));
      left[world.number(at)] = false;
    }
    if (query.parents) check_parents(world, steps, costs, *answer);
  });
}

TEST(Tactics, AMatrixLeavesOutWhatIsDearerThanItsLimit) {
  for_random_worlds(150, 4, {20, 12}, [](RandomWorld& world) {
    MatrixQuery query{std::vector<Point>(world.random.between(1, 12)),
                      std::vector<Point>(world.random.between(1, 12)),
                      {},
                      world.random.between(0, 12) + 0.0005};
    for (std::vector<Point>* points : {&query.sources, &query.targets})
      std::ranges::generate(*points, [&] { return world.point(world.cell()); });
    const auto matrix = cost_matrix(*world.indexed, query, world.context());
    const Steps steps(world.seen_by({}), 1);
    auto cost = matrix->costs.begin();
    for (const Point source : query.sources) {
      const std::vector<double> costs = steps.costs_from(world.number(source));
      for (const Point target : query.targets) {
        const double expected = costs[world.number(target)];
        ASSERT_TRUE(costs_the_same(*cost++, expected <= *query.max_cost ? expected : kUnreachable));
      }
    }
  });
}

}  // namespace
}  // namespace gridpath::test
