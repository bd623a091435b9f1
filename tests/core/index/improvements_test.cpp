// Proofs that cheaper cells do not beat an old index, against the reference on the new grid.
#include "core/index/query/improvements.hpp"

#include "core/grid/difference.hpp"
#include "expect_exact.hpp"

namespace gridpath::test {
namespace {

std::vector<Point> changed_cells(const Grid& before, const Grid& after) {
  std::vector<Point> cells;
  for_each_difference(before, after, [&](Point cell, Weight, Weight) {
    cells.push_back(cell);
    return true;
  });
  return cells;
}

// Whether the index's own cost is proved to stand.
bool is_proved(const Index& index, const Improvements& improvements, const Grid& grid, Point start,
               Point goal) {
  const std::optional<Route> route = improvements.route(index, grid, start, goal);
  return route && route->cost == index.cost(start, goal);
}

struct Verdicts {
  int unbeaten = 0;
  int proved = 0;
  int shortened = 0;
};

void judge(const Index& index, const Improvements& improvements, const Grid& grid,
           const Field& old_field, const Field& field, Random& random, Verdicts& verdicts) {
  for (int starts = 0; starts < 4; ++starts) {
    const Point start = random.open_cell(old_field);
    if (field.at(start) == 0) continue;
    const std::vector<double> cheapest =
        reference::costs_from(field, index.grid()->diagonal(), start);
    for (int goals = 0; goals < 40; ++goals) {
      const Point goal = random.open_cell(old_field);
      const Cost cost = index.cost(start, goal);
      const double was = cost == kNoCost ? reference::kUnreachable : to_units(cost);
      const double is = cheapest[field.index(goal)];
      const bool unbeaten = is >= was || reference::same_cost(is, was);
      const bool proved = is_proved(index, improvements, grid, start, goal);
      ASSERT_TRUE(unbeaten || !proved) << draw(old_field) << draw(field, {start, goal});
      verdicts.unbeaten += unbeaten ? 1 : 0;
      verdicts.proved += proved ? 1 : 0;

      const std::optional<Route> route = improvements.route(index, grid, start, goal);
      if (!route || proved) continue;
      ASSERT_TRUE(route->turns.front() == start && route->turns.back() == goal);
      ASSERT_LE(to_units(route->cost), is * (1 + 1e-6));
      const auto walked = reference::walk(field, grid.diagonal(), route->turns);
      verdicts.shortened += walked && reference::same_cost(*walked, to_units(route->cost)) ? 1 : 0;
    }
  }
}

// Returns the share of true claims that were proved.
double judge_runs_of_edits(int count, bool weighted, std::span<const double> costs) {
  Verdicts verdicts;
  for (int seed = 0; seed < count && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Diagonal rule = kAllRules[seed % 6 % 4];
    const int width = random.between(4, 40);
    const Field old_field = random_field(random, width, random.between(4, 40), weighted);
    GridPtr grid = grid_of(old_field, rule);
    const IndexPtr index = build_with_any_plan(grid, random);
    Field field = old_field;
    Improvements improvements(*index, *grid, {});
    for (int edit = 0; edit < 4; ++edit) {
      paint_boxes(field, random, costs, random.between(1, 3));
      const GridPtr last = std::exchange(grid, grid_of(field, rule));
      improvements = random.percent(80)
                         ? Improvements(*index, *grid, changed_cells(*last, *grid), &improvements)
                         : Improvements(*index, *grid, changed_cells(*index->grid(), *grid));
      judge(*index, improvements, *grid, old_field, field, random, verdicts);
    }
  }
  EXPECT_GT(verdicts.shortened, 0);
  return 1.0 * verdicts.proved / verdicts.unbeaten;
}

TEST(Improvements, WallsBuiltAndRemoved) {
  EXPECT_GT(judge_runs_of_edits(90, false, std::array{0.0, 1.0, 1.0}), 0.8);
}

TEST(Improvements, RoadsAndMudOnPlainGround) {
  EXPECT_GT(judge_runs_of_edits(60, false, std::array{0.0, 0.5, 1.0, 3.0}), 0.7);
}

TEST(Improvements, WeightedGround) {
  EXPECT_GT(judge_runs_of_edits(60, true, std::array{0.0, 0.001, 1.0, 1.0, 2.0, 10'000.0}), 0.7);
}

class ImprovedSketch : public testing::Test {
 protected:
  Improvements with_open(const std::vector<Point>& cells, const Improvements* previous = nullptr) {
    Field field = map_.field();
    for (const Point cell : cells) field[cell] = 1;
    grid_ = grid_of(field);
    return {*index_, *grid_, cells, previous};
  }
  bool unbeaten(const Improvements& improvements, char from, char to) const {
    return is_proved(*index_, improvements, *grid_, map_[from], map_[to]);
  }

  Sketch map_{R"(
    S..........A#I
    ######.#######
    .............#
    ############.#
    G...........B#)"};
  IndexPtr index_ = Index::build(map_.grid());
  GridPtr grid_;  // Of the last improvements.
};

TEST_F(ImprovedSketch, AHoleMattersOnlyToRoutesThatItShortens) {
  const Improvements hole = with_open({{0, 3}});
  EXPECT_FALSE(unbeaten(hole, 'S', 'G'));
  EXPECT_TRUE(unbeaten(hole, 'S', 'B'));
  EXPECT_TRUE(unbeaten(hole, 'S', 'I'));
  EXPECT_TRUE(unbeaten(with_open({}, &hole), 'S', 'G'));
}

TEST_F(ImprovedSketch, RoutesThroughAHoleThatHelps) {
  Field field = map_.field();
  field[{0, 3}] = 1;
  const Route route =
      with_open({{0, 3}}).route(*index_, *grid_of(field), map_['S'], map_['G']).value();
  EXPECT_THAT(attempt(field, Diagonal::never, map_['S'], map_['G'], route),
              IsLegalRouteCosting(16));
}

TEST_F(ImprovedSketch, ADoorToAnIslandMakesItReachable) {
  const Improvements door = with_open({{12, 0}});
  EXPECT_FALSE(unbeaten(door, 'S', 'I'));
  EXPECT_TRUE(unbeaten(door, 'S', 'G'));
  EXPECT_FALSE(door.route(*index_, *grid_, map_['S'], {12, 0}));
}

TEST_F(ImprovedSketch, ChargesItsAreasWhileTheyLive) {
  const std::size_t before = live_bytes(MemoryUse::indexes);
  {
    const Improvements hole = with_open({{0, 3}});
    EXPECT_GT(live_bytes(MemoryUse::indexes), before);
  }
  EXPECT_EQ(live_bytes(MemoryUse::indexes), before);
}

TEST(Improvements, ProvesNothingPastItsLimit) {
  Field field{60, 60, std::vector<double>(3600, 1)};
  const IndexPtr index = Index::build(grid_of(field));
  std::ranges::fill(field.costs, 0.5);
  const GridPtr grid = grid_of(field);
  const Improvements all(*index, *grid, changed_cells(*index->grid(), *grid));
  EXPECT_TRUE(all.overflowed());
  EXPECT_FALSE(all.route(*index, *grid, {0, 0}, {9, 9}));
  EXPECT_TRUE(Improvements(*index, *grid, {}, &all).overflowed());
}

}  // namespace
}  // namespace gridpath::test
