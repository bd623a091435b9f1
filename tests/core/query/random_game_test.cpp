// Seeded edits and game queries with random movement, against the oracle and brute force.
#include <set>

#include "core/grid/movement.hpp"
#include "core/query/unit/unit_grid.hpp"
#include "world.hpp"

namespace gridpath::test {
namespace {

std::vector<double> costs_or_none(const Field& field, Diagonal rule, Point start) {
  if (field.at(start) != 0) return reference::costs_from(field, rule, start);
  std::vector<double> none(field.costs.size(), kUnreachable);
  return none;
}

bool joined(const Field& field, Diagonal rule, Point a, Point b) {
  return costs_or_none(field, rule, a)[field.index(b)] != kUnreachable;
}

TEST(RandomGround, PatchedFromTheCacheMatchesACellByCellDerivation) {
  for_many_worlds(15, 40, 80, [](World& world) {
    world.edit();
    const Movement movement = world.movement();
    const std::vector<Point> start = world.cells(1);
    const auto unit = unit_grid_for(world.indexed->grid_ptr(), movement, start, world.context());
    ASSERT_TRUE(unit);
    ASSERT_EQ(field_of(unit->grid()).costs, unit_field(world.grid(), movement, start).costs);
  });
}

TEST(RandomFlowFields, LeadEveryCellToItsCheapestGoal) {
  for_many_worlds(50, 4, 10, [](World& world) {
    const FlowFieldQuery query{world.cells(world.random.between(1, 3)), {}, true, world.movement()};
    const auto answer = flow_field(*world.indexed, query, world.context());
    ASSERT_TRUE(answer);
    const Field field = unit_field(world.grid(), query.movement);
    const Diagonal rule = world.rule(query.movement);
    for (const Point p : all_cells(field)) {
      const std::vector<double> costs = costs_or_none(field, rule, p);
      double cheapest = kUnreachable;
      for (const Point goal : query.goals) cheapest = std::min(cheapest, costs[field.index(goal)]);
      ASSERT_PRED2(same_cost, units(answer->distances[field.index(p)]), cheapest);

      const Move move = answer->moves[field.index(p)];
      ASSERT_EQ(move == Move::none, cheapest == kUnreachable);
      ASSERT_EQ(move == Move::stay, cheapest == 0);
      if (move == Move::none || move == Move::stay) continue;
      const Point next = p + kSteps[static_cast<int>(move)];
      const double step = reference::step_cost(field, rule, p, next).value_or(kUnreachable);
      ASSERT_PRED2(same_cost, step + units(answer->distances.at(field.index(next))), cheapest);
    }
  });
}

TEST(RandomReachable, ListsExactlyTheCellsWithinTheBudget) {
  for_many_worlds(80, 8, 24, [](World& world) {
    const double budget = world.random.percent(15) ? 1e300 : world.random.between(0, 24) / 2.0;
    const ReachableQuery query{world.cell(), budget, world.movement()};
    const auto answer = reachable(*world.indexed, query, world.context());
    ASSERT_TRUE(answer);
    const Field field = unit_field(world.grid(), query.movement, {query.start});
    const std::vector<double> costs = costs_or_none(field, world.rule(query.movement), query.start);
    const auto within = [&](double cost) { return cost <= budget + 1e-9; };
    EXPECT_EQ(std::ssize(answer->cells), std::count_if(costs.begin(), costs.end(), within));
    for (const ReachedCell& cell : answer->cells) {
      ASSERT_PRED2(same_cost, units(cell.cost), costs[field.index(cell.at)]);
      ASSERT_PRED1(within, costs[field.index(cell.at)]);
    }
  });
}

TEST(RandomMatrices, HoldTheCostOfEachPath) {
  std::set<std::string_view> methods;
  for_many_worlds(80, 5, 18, [&](World& world) {
    const auto some = [&] { return world.cells(world.random.percent(30) ? 30 : 3); };
    MatrixQuery query{some(), some(), world.movement()};
    if (!query.movement.avoid.empty()) query.movement.avoid.push_back(query.sources[1]);
    const auto answer = cost_matrix(*world.indexed, query, world.context());
    ASSERT_TRUE(answer);
    methods.insert(answer->stats.algorithm);
    std::size_t next = 0;
    for (const Point source : query.sources) {
      const Field field = unit_field(world.grid(), query.movement, {source});
      const std::vector<double> costs = costs_or_none(field, world.rule(query.movement), source);
      for (const Point target : query.targets) {
        ASSERT_PRED2(same_cost, units(answer->costs.at(next++)), costs[field.index(target)]);
      }
    }
  });
  EXPECT_THAT(methods, testing::ElementsAre("astar", "dijkstra", "index", "jps", "older_index"));
}

TEST(RandomSight, IsGeometricAndSymmetric) {
  for_many_worlds(100, 30, 9, [](World& world) {
    const SightQuery query{world.cell(), world.cell(), world.movement()};
    const auto there = line_of_sight(*world.indexed, query, world.context());
    const auto back = line_of_sight(*world.indexed, {query.goal, query.start, query.movement});
    const Field field = unit_field(world.grid(), query.movement, {query.start, query.goal});
    const bool clear =
        dearest_crossed(field, world.rule(query.movement), query.start, query.goal) != 0;
    EXPECT_EQ(!there->blocked_at, clear) << draw(field, {query.start, query.goal});
    EXPECT_EQ(!back->blocked_at, clear);
    EXPECT_EQ(field.at(there->blocked_at.value_or(query.goal)) != 0, clear);
  });
}

TEST(RandomWalks, AreValidExactlyWhenTheOracleCanWalkThem) {
  for_many_worlds(100, 20, 12, [](World& world) {
    ValidateQuery query{.waypoints = world.cells(1), .movement = world.movement()};
    for (int runs = 0; runs < 3; ++runs) {
      const Point step = kSteps[world.random.between(0, 7)];
      const Point next = query.waypoints.back() + step * world.random.between(1, 2);
      if (world.grid().contains(next)) query.waypoints.push_back(next);
    }
    const Field field = unit_field(world.grid(), query.movement, {query.waypoints[0]});
    const auto walk = [&](std::size_t count) {
      const std::vector<Point> part(query.waypoints.begin(), query.waypoints.begin() + count);
      return reference::walk(field, world.rule(query.movement), part).value_or(kUnreachable);
    };
    const auto answer = validate_route(*world.indexed, query, world.context());
    ASSERT_PRED2(same_cost, units(answer->cost), walk(query.waypoints.size()));
    if (answer->reason == RouteFault::none) return;
    EXPECT_EQ(walk(answer->failed_at + 1), kUnreachable);
    EXPECT_TRUE(answer->failed_at == 0 || walk(answer->failed_at) != kUnreachable);
  });
}

TEST(RandomNearest, IsTheFirstOfTheClosestCells) {
  for_many_worlds(30, 6, 90, [](World& world) {
    NearestQuery query{world.random.cell(field_of(world.grid())), {}, world.movement()};
    std::vector<Point> starts;
    if (world.random.percent(60)) starts.push_back(query.connected_to.emplace(world.cell()));
    const Field field = unit_field(world.grid(), query.movement, starts);
    const std::vector<double> costs =
        starts.empty() ? field.costs : costs_or_none(field, world.rule(query.movement), starts[0]);
    std::optional<Point> best;
    for (const Point p : all_cells(field)) {
      if (field.at(p) == 0 || costs[field.index(p)] == kUnreachable) continue;
      if (!best || squared_gap(p, query.point) < squared_gap(*best, query.point)) best = p;
    }
    EXPECT_EQ(nearest_open(*world.indexed, query, world.context())->point, best);
  });
}

// Walls each open cell in turn. Returns nothing if the pair has no route to begin with.
std::optional<std::vector<Point>> cuts_by_trial(const World& world, const Movement& movement,
                                                Point from, Point to) {
  Field field = costed_field(world.grid(), movement, {from});
  const auto connected = [&] {
    return joined(sized_field(field, movement.size.width), world.rule(movement), from, to);
  };
  if (!connected()) return std::nullopt;
  std::vector<Point> cuts;
  for (const Point p : all_cells(field)) {
    const double cost = std::exchange(field[p], 0);
    if (cost != 0 && !connected()) cuts.push_back(p);
    field[p] = cost;
  }
  return cuts;
}

TEST(RandomChokepoints, AreWhereOneWallPartsThePair) {
  int wide_cuts = 0;
  for_many_worlds(120, 6, 12, [&](World& world) {
    Movement movement = world.movement();
    movement.costs.clear();
    if (world.random.percent(40)) movement.size = 2;
    const ConnectedPair pair{.from = world.cell(), .to = world.cell(), .size = movement.size};
    const auto expected = cuts_by_trial(world, movement, pair.from, pair.to);
    if (expected && movement.size != 1 &&
        std::ssize(*expected) > 2 * movement.size.width * movement.size.height) {
      ++wide_cuts;
    }
    if (movement.avoid.empty() && !movement.diagonal) {
      EXPECT_EQ(blocked_pairs(world.indexed->grid_ptr(), {&pair, 1})->empty(),
                expected.has_value());
    }

    movement.size = 1;  // The pair's own size replaces it.
    const auto answer = chokepoints(*world.indexed, {{pair}, movement}, world.context());
    ASSERT_TRUE(answer);
    EXPECT_EQ(answer->blocked.empty(), expected.has_value());
    EXPECT_EQ(answer->cells, expected.value_or(std::vector<Point>{}))
        << draw(field_of(world.grid()), {pair.from, pair.to});
  });
  EXPECT_GT(wide_cuts, 10);
}

}  // namespace
}  // namespace gridpath::test
