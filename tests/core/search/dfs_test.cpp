// Greedy DFS against the contract's wording, written out recursively.
#include <algorithm>
#include <set>

#include "core/search/turns.hpp"
#include "tests/support/sketch.hpp"

namespace gridpath::test {
namespace {

struct WordedDfs {
  const Field& field;
  Diagonal rule;
  Point goal;
  std::set<std::size_t> entered;
  std::vector<Point> route;

  bool enter(Point at) {
    entered.insert(field.index(at));
    route.push_back(at);
    if (at == goal) return true;
    std::vector<Point> order{{0, -1}, {0, 1}, {-1, 0}, {1, 0}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    const auto squared = [&](Point step) {
      const Point gap = goal - at - step;
      return gap.x * gap.x + gap.y * gap.y;
    };
    std::stable_sort(order.begin(), order.end(),
                     [&](Point a, Point b) { return squared(a) < squared(b); });
    for (const Point step : order) {
      const Point next = at + step;
      if (!reference::step_cost(field, rule, at, next)) continue;
      if (!entered.contains(field.index(next)) && enter(next)) return true;
    }
    route.pop_back();
    return false;
  }
};

TEST(GreedyDfs, TakesExactlyTheRouteThatTheContractDescribes) {
  Random random(11);
  for (int round = 0; round < 1200; ++round) {
    const Diagonal rule = kAllRules[round % 4];
    const int width = random.between(1, 20);
    const Field field = random_field(random, width, random.between(1, 20), round % 3 == 0);
    const Point start = random.open_cell(field);
    const Point goal = random.open_cell(field);
    WordedDfs expected{field, rule, goal, {}, {}};
    expected.enter(start);

    const GridPtr grid = grid_of(field);
    const Route route = greedy_dfs(*grid, rule, start, {{&goal, 1}});
    ASSERT_EQ(cells_along(*grid, grid->diagonal(), route.turns), expected.route)
        << draw(field, route.turns);
    ASSERT_EQ(route.expanded, expected.entered.size());
    ASSERT_THAT(
        attempt(field, rule, start, goal, route),
        IsLegalRouteCosting(
            reference::walk(field, rule, expected.route).value_or(reference::kUnreachable)));
  }
}

TEST(GreedyDfs, FinishesAHugeSnakeAndGivesItsScratchBack) {
  constexpr int kSide = 2048;
  GridData data{kSide, kSide, Diagonal::never, Legend(), std::vector<TerrainId>(kSide * 2048UL)};
  for (std::ptrdiff_t y = 1; y < kSide; y += 2) {
    std::fill_n(data.cells.begin() + y * kSide + (y % 4 == 1 ? 0 : 1), kSide - 1, 1);
  }
  const GridPtr grid = *Grid::create(data);
  const Point goal{0, kSide - 1};
  const std::size_t scratch_before = live_bytes(MemoryUse::scratch);

  const Route route = greedy_dfs(*grid, Diagonal::never, {0, 0}, {{&goal, 1}});
  EXPECT_EQ(route.outcome, Outcome::found);
  EXPECT_EQ(to_units(route.cost), grid->open_cells() - 1);
  EXPECT_LE(live_bytes(MemoryUse::scratch), scratch_before);
}

TEST(GreedyDfs, OffersNoRouteDearerThanMaxCost) {
  const Sketch map{R"(
    S9G
    ...)"};
  const Point goal = map['G'];
  const Route route = greedy_dfs(*map.grid(), Diagonal::never, map['S'], {{&goal, 1}},
                                 {.max_cost = 9 * kStraightLength * kUnitWeight});
  EXPECT_EQ(route.outcome, Outcome::max_cost);
  EXPECT_TRUE(route.turns.empty());
}

}  // namespace
}  // namespace gridpath::test
