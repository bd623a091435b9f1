// A*, Dijkstra and jump point search against the oracle.
#include "core/search/cpu.hpp"
#include "core/search/turns.hpp"
#include "tests/support/sketch.hpp"

namespace gridpath::test {
namespace {

void expect_only_real_turns(const std::vector<Point>& turns) {
  for (std::size_t i = 2; i < turns.size(); ++i) {
    ASSERT_NE(unit_step(turns[i] - turns[i - 1]), unit_step(turns[i - 1] - turns[i - 2]));
  }
}

void expect_exact_searches(Random& random, const Field& field, Diagonal rule, int goals) {
  const GridPtr grid = grid_of(field, rule);
  const Point start = random.open_cell(field);
  const std::vector<double> costs = reference::costs_from(field, rule, start);
  for (int i = 0; i < goals; ++i) {
    const Point goal = random.open_cell(field);
    std::vector<Route> routes{astar(*grid, rule, start, {{&goal, 1}})};
    if (i == 0) routes.push_back(dijkstra(*grid, rule, start, {{&goal, 1}}));
    if (jps_serves(*grid, rule)) routes.push_back(jump_point_search(*grid, rule, start, goal));
    for (const Route& route : routes) {
      ASSERT_THAT(attempt(field, rule, start, goal, route),
                  IsLegalRouteCosting(costs[field.index(goal)]));
      ASSERT_EQ(route.outcome, route.turns.empty() ? Outcome::unreachable : Outcome::found);
      expect_only_real_turns(route.turns);
    }
  }
}

TEST(AStar, WalksAroundMudWhenThatIsCheaper) {
  const Sketch map{R"(
    S99G
    ....)"};
  EXPECT_THAT(map.route('S', 'G'), IsLegalRouteCosting(5));
}

TEST(AStar, EntersDearGroundStraightRatherThanDiagonally) {
  const Sketch map{R"(
    S.##
    #9G#)",
                   Diagonal::always};
  const Point swamp{1, 1};
  const Route route = astar(*map.grid(), Diagonal::always, map['S'], {{&swamp, 1}});
  EXPECT_THAT(attempt(map.field(), Diagonal::always, map['S'], swamp, route),
              IsLegalRouteCosting(10));
}

TEST(ExactSearches, AgreeWithTheOracleAtWordBoundaries) {
  Random random(1);
  for (const int side : {1, 2, 55, 56, 57, 63, 64, 65, 129}) {
    for (const Diagonal rule : kAllRules) {
      for (int round = 0; round < 12; ++round) {
        const int other = random.between(1, 70);
        const bool weighted = round % 3 == 0;
        const Field field = round % 2 == 0 ? random_field(random, side, other, weighted)
                                           : random_field(random, other, side, weighted);
        ASSERT_NO_FATAL_FAILURE(expect_exact_searches(random, field, rule, 8));
      }
    }
  }
}

TEST(ExactSearches, AgreeWithTheOracleOnSmallGridsWithEitherInstructionSet) {
  Random random(2);
  for (int round = 0; round < 3000; ++round) {
    allow_wide_instructions = round % 8 < 4;
    const int width = random.between(1, 24);
    const Field field = random_field(random, width, random.between(1, 24), random.percent(30));
    expect_exact_searches(random, field, kAllRules[round % 4], 6);
    if (HasFailure()) break;
  }
  allow_wide_instructions = true;
}

TEST(JumpPointSearch, AgreesWithTheOracleWhereScansAndSweepsMustPause) {
  Random random(3);
  for (int round = 0; round < 16; ++round) {
    const int width = round % 4 < 2 ? 700 : 90;
    Field field{width, 790 - width, std::vector<double>(63'000, round % 3 == 0 ? 2.5 : 1)};
    for (int i = random.between(0, 150); i > 0; --i) field[random.cell(field)] = 0;
    ASSERT_NO_FATAL_FAILURE(expect_exact_searches(random, field, kAllRules[round % 2], 12));
  }
}

TEST(JumpPointSearch, AgreesWithTheOracleWhenItsTablesGrow) {
  Random random(4);
  Field field{200, 200, std::vector<double>(40'000)};
  for (double& cell : field.costs) cell = random.percent(22) ? 0 : 1;
  expect_exact_searches(random, field, Diagonal::never, 20);
  expect_exact_searches(random, field, Diagonal::no_corners, 20);
}

TEST(JumpPointSearch, ServesOnlyGroundOfOneCostWithoutCornerCutting) {
  EXPECT_TRUE(jps_serves(*Sketch("33#").grid(), Diagonal::never));
  EXPECT_FALSE(jps_serves(*Sketch("3.#").grid(), Diagonal::never));
  EXPECT_FALSE(jps_serves(*Sketch("..#").grid(), Diagonal::one_corner));
}

TEST(Searches, GiveTheSameWaypointsWhateverRanBefore) {
  Random random(5);
  const Field field = random_field(random, 90, 90, Layout::blocks, false);
  const GridPtr grid = grid_of(field);
  for (int round = 0; round < 40; ++round) {
    const Diagonal rule = kAllRules[round % 2];
    const Point start = random.open_cell(field);
    const Point goal = random.open_cell(field);
    const Route by_astar = astar(*grid, rule, start, {{&goal, 1}});
    const Route by_jumps = jump_point_search(*grid, rule, start, goal);
    expect_exact_searches(random, random_field(random, 40, 130, false), rule, 2);
    EXPECT_EQ(astar(*grid, rule, start, {{&goal, 1}}).turns, by_astar.turns);
    EXPECT_EQ(jump_point_search(*grid, rule, start, goal).turns, by_jumps.turns);
  }
}

TEST(Turns, ExpandToEveryCell) {
  const std::vector<Point> turns{{0, 0}, {2, 2}, {2, 1}};
  const GridPtr grid = grid_of({3, 3, std::vector<double>(9, 1)});
  EXPECT_EQ(cells_along(*grid, grid->diagonal(), turns),
            (std::vector<Point>{{0, 0}, {1, 1}, {2, 2}, {2, 1}}));
}

}  // namespace
}  // namespace gridpath::test
