// Targets other than one cell, budgets, partial routes and traces.
#include <algorithm>
#include <functional>

#include "core/grid/movement.hpp"
#include "tests/support/sketch.hpp"

namespace gridpath::test {
namespace {

using NamedSearch = std::function<Route(const Grid&, Point, Point, const SearchLimits&)>;

std::vector<NamedSearch> every_search() {
  std::vector<NamedSearch> all;
  for (const auto search : {astar, dijkstra, greedy_dfs}) {
    all.emplace_back([search](const Grid& grid, Point start, Point goal, const SearchLimits& lim) {
      return search(grid, grid.diagonal(), start, {{&goal, 1}}, lim);
    });
  }
  all.emplace_back([](const Grid& grid, Point start, Point goal, const SearchLimits& limits) {
    return jump_point_search(grid, grid.diagonal(), start, goal, limits);
  });
  return all;
}

const Sketch& zigzag() {
  static const Sketch map{R"(
    S#...#G
    .#.#.#.
    ...#...)"};
  return map;
}

bool ends_search(const Target& target, Point p) {
  const auto near = [&](Point goal) {
    return std::abs(goal.x - p.x) <= target.range && std::abs(goal.y - p.y) <= target.range;
  };
  return std::any_of(target.goals.begin(), target.goals.end(), near) != target.flee;
}

TEST(Targets, EndAtTheCheapestCellInOrOutOfRange) {
  Random random(21);
  for (int round = 0; round < 800; ++round) {
    const Diagonal rule = kAllRules[round % 4];
    const Field field = random_field(random, 37, 29, random.percent(50));
    const Point start = random.open_cell(field);
    std::vector<Point> goals(random.percent(50) ? random.between(1, 3) : random.between(14, 22));
    for (Point& goal : goals) goal = random.cell(field);
    const Target target{goals, random.percent(40) ? 0 : random.between(1, 7), random.percent(30)};

    const std::vector<double> costs = reference::costs_from(field, rule, start);
    double least = reference::kUnreachable;
    for (int i = 0; i < std::ssize(costs); ++i) {
      if (ends_search(target, {i % field.width, i / field.width}))
        least = std::min(least, costs[i]);
    }
    for (const auto search : {astar, dijkstra}) {
      const Route route = search(*grid_of(field), rule, start, target, {});
      const Point end = route.turns.empty() ? start : route.turns.back();
      ASSERT_THAT(attempt(field, rule, start, end, route), IsLegalRouteCosting(least));
      ASSERT_TRUE(route.turns.empty() || ends_search(target, end));
    }
  }
}

TEST(Limits, MaxCostAdmitsExactlyTheCostOfTheRoute) {
  const Sketch& map = zigzag();
  const Cost cost = 14 * kStraightLength * kUnitWeight;
  for (const NamedSearch& search : every_search()) {
    EXPECT_EQ(search(*map.grid(), map['S'], map['G'], {.max_cost = cost}).cost, cost);
    EXPECT_EQ(search(*map.grid(), map['S'], map['G'], {.max_cost = cost - 1}).outcome,
              Outcome::max_cost);
  }
}

TEST(Limits, MaxExpandedAdmitsExactlyTheWorkOfTheSearch) {
  const Sketch& map = zigzag();
  for (const NamedSearch& search : every_search()) {
    const std::uint64_t work = search(*map.grid(), map['S'], map['G'], {}).expanded;
    EXPECT_EQ(search(*map.grid(), map['S'], map['G'], {.max_expanded = work}).outcome,
              Outcome::found);
    for (std::uint64_t budget = 0; budget < work; ++budget) {
      const Route route =
          search(*map.grid(), map['S'], map['G'], {.max_expanded = budget, .partial = true});
      ASSERT_EQ(route.outcome, Outcome::max_expanded);
      EXPECT_EQ(route.expanded, budget);
      EXPECT_THAT(attempt(map.field(), Diagonal::never, map['S'], route.turns.back(), route),
                  IsLegalRouteCosting(to_units(route.cost)));
    }
  }
}

TEST(Limits, APassedDeadlineOrACancellationEndsALongSearch) {
  Random random(22);
  Field field{200, 200, std::vector<double>(40'000)};
  for (double& cell : field.costs) cell = random.percent(20) ? 0 : 1;
  field[{100, 100}] = field[{0, 0}] = 1;
  field[{0, 1}] = field[{1, 0}] = 0;
  const GridPtr grid = grid_of(field);
  const std::atomic<bool> cancelled = true;
  for (const NamedSearch& search : every_search()) {
    EXPECT_EQ(search(*grid, {100, 100}, {0, 0}, {}).outcome, Outcome::unreachable);
    for (const Deadline deadline :
         {Deadline{std::chrono::steady_clock::now()}, Deadline{.cancelled = &cancelled}}) {
      EXPECT_EQ(search(*grid, {100, 100}, {0, 0}, {.deadline = deadline}).outcome,
                Outcome::timeout);
    }
  }
}

TEST(Limits, APartialRouteEndsAtTheNearestCellWithinMaxCost) {
  const Sketch map{R"(
    ..E#G
    S9.#.
    .....)"};
  const Point goal = map['G'];
  const Route route = astar(*map.grid(), Diagonal::never, map['S'], {{&goal, 1}},
                            {.max_cost = 4 * kStraightLength * kUnitWeight, .partial = true});
  EXPECT_EQ(route.outcome, Outcome::max_cost);
  EXPECT_THAT(attempt(map.field(), Diagonal::never, map['S'], map['E'], route),
              IsLegalRouteCosting(3));
}

TEST(Limits, ATraceStartsAtTheStartAndIsBounded) {
  const Sketch& map = zigzag();
  for (const NamedSearch& search : every_search()) {
    std::vector<Point> trace;
    search(*map.grid(), map['S'], map['G'], {.trace = &trace, .trace_limit = 2});
    EXPECT_THAT(trace, testing::ElementsAre(map['S'], testing::_));
  }
}

}  // namespace
}  // namespace gridpath::test
