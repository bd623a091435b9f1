// Path queries on drawn maps: the choice of method, budgets, refusals and watches.
#include <set>

#include "world.hpp"

namespace gridpath::test {
namespace {

using testing::ElementsAre;
using testing::Pair;

constexpr std::string_view kDetour = R"(
    S.#..G
    ..#...
    .V....)";

class Paths : public testing::Test {
 protected:
  PathAnswer ask() const { return *find_path(indexed, query); }

  const Sketch map{kDetour};
  const IndexedGrid indexed{map.grid()};
  PathQuery query{.start = map['S'], .goal = map['G']};
};

TEST_F(Paths, AutoTakesTheFastestMethodThatApplies) {
  EXPECT_EQ(ask().stats.algorithm, "jps");
  indexed.attach({Index::build(map.grid())});
  EXPECT_EQ(ask().stats.algorithm, "index");
  query.movement.costs = {{"absent", 5000}, {".", 1000}};
  EXPECT_EQ(ask().stats.algorithm, "index");
  query.range = 1;
  EXPECT_EQ(ask().stats.algorithm, "index");
  query.range.reset();
  query.deterministic = true;
  EXPECT_EQ(ask().stats.algorithm, "jps");
  query.deterministic = false;
  query.max_expanded = 100;
  EXPECT_EQ(ask().stats.algorithm, "jps");
  query.max_expanded.reset();
  query.movement.costs = {{".", 5000}};
  EXPECT_EQ(ask().stats.algorithm, "jps");
  query.movement.costs = {{"#", 5000}};
  EXPECT_EQ(ask().stats.algorithm, "astar");
}

// A quarter of the ground is square pillars, in rows that are `side` apart.
Field pillars(int width, int height, int side) {
  Field field{width, height, std::vector<double>(width * height, 1)};
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) field[{x, y}] = x / side % 2 == 1 && y / side % 2 == 1 ? 0 : 1;
  }
  return field;
}

TEST(Auto, LeavesLongTripsAmongSingleWallsToAStar) {
  const auto method = [](int side, Point goal, Algorithm algorithm = Algorithm::automatic) {
    const IndexedGrid indexed(grid_of(pillars(129, 129, side)));
    return find_path(indexed, {.start = {0, 0}, .goal = goal, .algorithm = algorithm})
        ->stats.algorithm;
  };
  EXPECT_EQ(method(1, {128, 128}), "astar");
  EXPECT_EQ(method(1, {128, 128}, Algorithm::jps), "jps");
  EXPECT_EQ(method(1, {10, 10}), "jps");
  EXPECT_EQ(method(4, {128, 128}), "jps");
}

TEST(Auto, IsExactOnEitherSideOfTheClutterThreshold) {
  Random random(11);
  std::set<std::string_view> methods;
  for (const auto& [width, height] : {std::pair{2, 200}, {63, 130}, {64, 130}, {200, 65}}) {
    for (const Diagonal rule : {Diagonal::never, Diagonal::no_corners}) {
      Field field{width, height, std::vector<double>(width * height)};
      for (double& cost : field.costs) cost = random.percent(16) ? 0 : 1;
      const IndexedGrid indexed(grid_of(field, rule));
      for (int i = 0; i < 12; ++i) {
        const Point start = random.open_cell(field);
        const Point goal = random.open_cell(field);
        const PathAnswer answer = *find_path(indexed, {.start = start, .goal = goal});
        methods.insert(answer.stats.algorithm);
        const double walked = answer.waypoints.empty()
                                  ? reference::kUnreachable
                                  : reference::walk(field, rule, answer.waypoints).value_or(-1);
        EXPECT_TRUE(
            reference::same_cost(walked, reference::cheapest_cost(field, rule, start, goal)))
            << draw(field, answer.waypoints);
      }
    }
  }
  EXPECT_THAT(methods, ElementsAre("astar", "jps"));
}

TEST_F(Paths, OnlySearchesThatAnIndexWouldServeCountAsAvoidable) {
  query.algorithm = Algorithm::astar;
  ask();
  EXPECT_EQ(indexed.lineage()->search_time().count(), 0);
  query.algorithm = Algorithm::automatic;
  ask();
  EXPECT_GT(indexed.lineage()->search_time().count(), 0);
  indexed.drop_indexes();
  EXPECT_EQ(indexed.lineage()->search_time().count(), 0);
}

TEST_F(Paths, StartAtTheGoalIsOneWaypointInEveryShape) {
  query.goal = query.start;
  for (const Shape shape : {Shape::cells, Shape::turns, Shape::smooth}) {
    query.shape = shape;
    EXPECT_THAT(ask().waypoints, ElementsAre(query.start));
    EXPECT_EQ(ask().cost, 0);
  }
}

TEST_F(Paths, ASpentBudgetIsNotTheLackOfARoute) {
  query.algorithm = Algorithm::astar;
  query.max_expanded = 3;
  EXPECT_EQ(ask().status, PathStatus::gave_up);
  EXPECT_EQ(ask().reason, PathReason::max_expanded);
  query.partial = true;
  EXPECT_EQ(ask().status, PathStatus::partial);
  EXPECT_EQ(ask().reason, PathReason::max_expanded);
  EXPECT_EQ(ask().waypoints.front(), query.start);
}

TEST_F(Paths, LegsShareOneBudget) {
  query.algorithm = Algorithm::astar;
  query.via = {map['V'], map['S'], map['V']};
  query.max_expanded = ask().stats.expanded;
  EXPECT_EQ(ask().status, PathStatus::found);
  query.max_expanded = ask().stats.expanded - 1;
  EXPECT_EQ(ask().status, PathStatus::gave_up);
}

TEST_F(Paths, TraceIsBounded) {
  query.algorithm = Algorithm::dijkstra;
  query.trace = 4;
  EXPECT_EQ(ask().trace.size(), 4);
  query.trace = kMaxTrace;
  EXPECT_EQ(ask().trace.size(), ask().stats.expanded);
}

TEST_F(Paths, HugeNumbersDoNotOverflow) {
  constexpr std::int32_t kHuge = std::numeric_limits<std::int32_t>::max();
  query.max_cost = 1e308;
  query.timeout_ms = 1e308;
  EXPECT_EQ(units(ask().cost), 9);
  query.range = kHuge;
  EXPECT_EQ(ask().cost, 0);
  query.flee = true;
  EXPECT_EQ(ask().reason, PathReason::unreachable);
  query.movement = {.avoid = {map['V']}, .size = kHuge};
  EXPECT_EQ(ask().reason, PathReason::start_blocked);
}

TEST_F(Paths, RefusalsNameTheirField) {
  const auto refused = [&](void (*spoil)(PathQuery&)) {
    PathQuery spoilt = query;
    spoil(spoilt);
    return refusal(find_path(indexed, spoilt));
  };
  using Q = PathQuery;
  const auto outside = [](const Location& field) {
    return std::pair(ErrorKind::out_of_bounds, field);
  };
  const auto bad = [](const Location& field) {
    return std::pair(ErrorKind::invalid_argument, field);
  };
  const std::vector<std::pair<void (*)(Q&), std::pair<ErrorKind, Location>>> cases{
      {[](Q& q) { q.start.x = -1; }, outside(Location{"start"})},
      {[](Q& q) {
         q.goal = Point{0, 3};
       },
       outside(Location{"goal"})},
      {[](Q& q) {
         q.via = {{0, 0}, {6, 0}};
       },
       outside(Location{"via", 1U})},
      {[](Q& q) {
         q.movement.avoid = {{6, 0}};
       },
       outside(Location{"avoid", 0U})},
      {[](Q& q) { q.goal.reset(); }, bad(Location{"goal"})},
      {[](Q& q) {
         q.goals = {{0, 0}};
       },
       bad(Location{"goals"})},
      {[](Q& q) { q.flee = true; }, bad(Location{"flee"})},
      {[](Q& q) { q.range = -1; }, bad(Location{"range"})},
      {[](Q& q) { q.movement.size = 0; }, bad(Location{"size"})},
      {[](Q& q) { q.max_cost = std::nan(""); }, bad(Location{"max_cost"})},
      {[](Q& q) { q.timeout_ms = -1; }, bad(Location{"timeout_ms"})},
      {[](Q& q) { q.trace = kMaxTrace + 1; }, bad(Location{"trace"})}};
  for (const auto& [spoil, expected] : cases) {
    EXPECT_THAT(refused(spoil), Pair(expected.first, expected.second));
  }
  query.algorithm = Algorithm::jps;
  EXPECT_THAT(refused([](Q& q) {
                q.movement.costs = {{"#", 2000}};
              }),
              Pair(ErrorKind::unsupported, Location{"algorithm"}));
}

TEST_F(Paths, AUnitThatIsThereAlreadyNeedsNoBudget) {
  query.goal = query.start;
  query.via = {query.start};
  query.max_expanded = 0;
  for (const Algorithm algorithm : {Algorithm::automatic, Algorithm::astar, Algorithm::dfs}) {
    query.algorithm = algorithm;
    EXPECT_EQ(ask().status, PathStatus::found);
    EXPECT_THAT(ask().waypoints, ElementsAre(query.start));
    EXPECT_EQ(ask().cost, 0);
  }
}

TEST_F(Paths, AnAnswerOverTheCapIsRefused) {
  EXPECT_TRUE(find_path(indexed, query, {.max_items = 10}));
  EXPECT_THAT(refusal(find_path(indexed, query, {.max_items = 9})),
              Pair(ErrorKind::too_large, Location{"shape"}));
}

TEST_F(Paths, ARouteHoldsUntilAnEditTouchesIt) {
  query.keep_turns = true;
  query.shape = Shape::none;
  const PathAnswer answer = ask();
  const auto holds_with = [&](Point cell, double cost) {
    Field field = map.field();
    field[cell] = cost;
    return *route_holds(IndexedGrid(grid_of(field)), query, answer);
  };
  EXPECT_TRUE(holds_with({2, 0}, 1));
  EXPECT_FALSE(holds_with({2, 2}, 0));
  EXPECT_FALSE(holds_with({2, 2}, 3));
}

TEST(OpenPaths, TheTrueCostOfADiagonalIsWithinMaxCost) {
  const IndexedGrid indexed(open_grid(200, 200, Diagonal::no_corners));
  PathQuery query{.goal = Point{199, 199}, .max_cost = 199 * std::sqrt(2.0)};
  EXPECT_EQ(find_path(indexed, query)->status, PathStatus::found);
  query.max_cost = 199 * std::sqrt(2.0) - 0.001;
  EXPECT_EQ(find_path(indexed, query)->reason, PathReason::max_cost);
}

TEST(OpenPaths, SmoothKeepsTheCostAndAddsTheLength) {
  const auto answer =
      find_path(IndexedGrid(open_grid(5, 4)), {.goal = Point{4, 3}, .shape = Shape::smooth});
  EXPECT_THAT(answer->waypoints, ElementsAre(Point{0, 0}, Point{4, 3}));
  EXPECT_EQ(units(answer->cost), 7);
  EXPECT_EQ(answer->length, 5);
}

TEST(OpenPaths, ATimeoutGivesUpOrGivesTheBestSoFar) {
  const IndexedGrid indexed(open_grid(200, 200));
  PathQuery query{.goal = Point{199, 199}, .algorithm = Algorithm::dijkstra};
  EXPECT_EQ(find_path(indexed, query, expired())->status, PathStatus::gave_up);
  query.timeout_ms = 0;
  query.partial = true;
  query.shape = Shape::smooth;
  const auto answer = find_path(indexed, query);
  EXPECT_EQ(answer->status, PathStatus::partial);
  EXPECT_EQ(answer->reason, PathReason::timeout);
  EXPECT_GT(answer->waypoints.size(), 1);
}

TEST(OpenPaths, ASmallBudgetRefusesLongWorkAndBuildsNothing) {
  const IndexedGrid indexed(open_grid(200, 200));
  QueryCache cache(1 << 20);
  const QueryContext context{.cache = &cache};
  PathQuery query{.goal = Point{150, 150}, .algorithm = Algorithm::dijkstra};
  EXPECT_FALSE(within_small_budget(indexed, query, find_path, context));
  query.algorithm = Algorithm::automatic;
  EXPECT_TRUE(within_small_budget(indexed, query, find_path, context));

  query.movement.size = 2;
  EXPECT_FALSE(within_small_budget(indexed, query, find_path, context));
  EXPECT_EQ(cache.bytes(), 0);
  EXPECT_EQ(find_path(indexed, query, context)->stats.algorithm, "jps");
  EXPECT_TRUE(within_small_budget(indexed, query, find_path, context));
}

TEST(OpenPaths, ASumThatCouldOverflowIsRefused) {
  const IndexedGrid indexed(grid_of({kMaxSide, 1, std::vector<double>(kMaxSide, 10'000)}));
  PathQuery query{.goal = Point{}, .shape = Shape::none};
  for (int i = 0; i < 6000; ++i) query.via.push_back({i % 2 * (kMaxSide - 1), 0});
  EXPECT_THAT(refusal(find_path(indexed, query)), Pair(ErrorKind::too_large, Location{"via"}));
}

}  // namespace
}  // namespace gridpath::test
