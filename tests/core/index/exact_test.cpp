// The index against the reference, on every kind of ground and with every band in use.
#include <thread>

#include "core/index/hierarchy.hpp"
#include "core/search/cpu.hpp"
#include "expect_exact.hpp"

namespace gridpath::test {
namespace {

void expect_exact_on_random_fields(int count, int max_side, std::span<const Diagonal> rules,
                                   bool weighted) {
  for (int seed = 0; seed < count && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const int width = random.between(1, max_side);
    const Field field = random_field(random, width, random.between(1, max_side), weighted);
    const GridPtr grid = grid_of(field, rules[seed % rules.size()]);
    expect_exact(*build_with_any_plan(grid, random), field, random);
  }
}

void expect_exact_under_every_rule(const Field& field) {
  Random random(1);
  for (const Diagonal rule : kAllRules) {
    SCOPED_TRACE(name_of(rule));
    const IndexPtr index = Index::build(grid_of(field, rule));
    ASSERT_NE(index, nullptr);
    expect_exact(*index, field, random);
  }
}

Field plain_field(int width, int height, double cost = 1) {
  return {width, height, std::vector<double>(static_cast<std::size_t>(width) * height, cost)};
}

TEST(IndexExactness, SubgoalGraphs) {
  expect_exact_on_random_fields(400, 70, std::span(kAllRules).first(2), false);
}

TEST(IndexExactness, RulesThatCutCorners) {
  expect_exact_on_random_fields(60, 36, std::span(kAllRules).last(2), false);
}

TEST(IndexExactness, WeightedGround) { expect_exact_on_random_fields(200, 36, kAllRules, true); }

TEST(IndexExactness, BaselineInstructions) {
  allow_wide_instructions = false;
  expect_exact_on_random_fields(30, 70, std::span(kAllRules).first(2), false);
  allow_wide_instructions = true;
}

TEST(IndexExactness, EveryPairOnEverySmallMap) {
  for (unsigned walls = 0; walls < 1 << 12 && !HasFailure(); ++walls) {
    Field field = plain_field(4, 3);
    std::vector<Point> cells;
    for (int i = 0; i < 12; ++i) {
      field.costs[i] = 1 - (walls >> i & 1);
      if (field.costs[i] > 0) cells.push_back({i % 4, i / 4});
    }
    for (const Diagonal rule : {Diagonal::never, Diagonal::no_corners}) {
      const IndexPtr index = Index::build(grid_of(field, rule));
      for (const Point start : cells) {
        const std::vector<double> cheapest = reference::costs_from(field, rule, start);
        for (const Point goal : cells) {
          const Cost cost = index->cost(start, goal);
          const double units = cost == kNoCost ? reference::kUnreachable : to_units(cost);
          ASSERT_TRUE(reference::same_cost(units, cheapest[field.index(goal)])) << draw(field);
        }
      }
    }
  }
}

TEST(IndexExactness, WidthsAroundAWord) {
  Random random(2);
  for (const int width : {1, 63, 64, 65, 129}) {
    expect_exact_under_every_rule(random_field(random, width, 9, Layout::noise, false));
  }
}

TEST(IndexExactness, TheLongestSides) {
  Field wide = plain_field(kMaxSide, 2);
  Field tall = plain_field(2, kMaxSide);
  for (const int at : {1, kMaxSide / 2, kMaxSide - 2}) wide[{at, at % 2}] = tall[{at % 2, at}] = 0;
  for (const Field& field : {wide, tall}) {
    const Point end{field.width - 1, field.height - 1};
    for (const Diagonal rule : {Diagonal::never, Diagonal::no_corners}) {
      const Route route = Index::build(grid_of(field, rule))->route(end, {0, 0});
      EXPECT_THAT(attempt(field, rule, end, {0, 0}, route),
                  IsLegalRouteCosting(reference::cheapest_cost(field, rule, end, {0, 0})));
    }
  }
}

TEST(IndexExactness, OpenGroundThatIsNotOfCostOne) {
  Field field = plain_field(20, 20, 2.5);
  expect_exact_under_every_rule(field);
  field[{9, 9}] = field[{10, 9}] = 0;
  expect_exact_under_every_rule(field);
}

TEST(IndexExactness, CostsBeyond32Bits) {
  Random random(3);
  Field field = plain_field(30, 30);
  for (double& cost : field.costs) cost = random.percent(30) ? 0.001 : 10'000;
  expect_exact_under_every_rule(field);
}

TEST(IndexExactness, NearPairsAmongScatteredTreesAreSearchedDirectly) {
  Random random(5);
  Field field = plain_field(128, 128);
  for (double& cost : field.costs) cost = random.percent(2) ? 0 : 1;
  const IndexPtr trees = Index::build(grid_of(field, Diagonal::no_corners));
  EXPECT_THAT(trees->describe(), testing::HasSubstr("local search"));
  expect_exact(*trees, field, random, 8, 40);

  const IndexPtr maze = Index::build(grid_of(random_field(random, 128, 128, Layout::maze, false)));
  EXPECT_THAT(maze->describe(), testing::Not(testing::HasSubstr("local search")));
}

TEST(IndexExactness, ThreadsShareOneIndexAndTakeTurnsWithAnother) {
  Random random(4);
  const std::array fields{random_field(random, 60, 60, Layout::rooms, false),
                          random_field(random, 30, 30, Layout::blocks, true)};
  const std::array indexes{Index::build(grid_of(fields[0], Diagonal::no_corners)),
                           Index::build(grid_of(fields[1], Diagonal::no_corners))};
  std::vector<std::jthread> threads(3);
  for (std::size_t seed = 0; seed < threads.size(); ++seed) {
    threads[seed] = std::jthread([&, seed] {
      Random own(seed);
      for (int i = 0; i < 4; ++i) expect_exact(*indexes[i % 2], fields[i % 2], own);
    });
  }
}

}  // namespace
}  // namespace gridpath::test
