// Snapshots: their bit planes, connectivity and sharing, through seeded sequences of edits.
#include <gmock/gmock.h>

#include <thread>

#include "core/grid/edit.hpp"
#include "tests/support/fields.hpp"

namespace gridpath::test {
namespace {

void expect_cells(const Grid& grid, const Field& field) {
  std::uint64_t open = 0;
  for (int y = -1; y <= field.height; ++y) {
    for (int x = -1; x <= field.width; ++x) {
      const bool expected = field.at({x, y}) != 0;
      open += expected ? 1 : 0;
      if (grid.open({x, y}) != expected || grid.columns().line(x).test(y) != expected) {
        FAIL() << "wrong bit at " << x << "," << y << draw(field);
      }
    }
  }
  EXPECT_EQ(grid.open_cells(), open);
  EXPECT_TRUE(field_of(grid).costs == field.costs) << draw(field_of(grid)) << draw(field);
}

void expect_region(const Grid& grid, const Field& field, Diagonal rule, Point from) {
  const std::vector<double> costs = reference::costs_from(field, rule, from);
  for (int i = 0; i < std::ssize(costs); ++i) {
    const Point to{i % field.width, i / field.width};
    if (grid.connected(from, to, rule) != (costs[i] != reference::kUnreachable)) {
      FAIL() << "wrong connection between the stars" << draw(field, {from, to});
    }
  }
}

// A long thin wall or gap cuts and joins regions; it often lies along a tile's edge.
Edit random_edit(Random& random, Field& field) {
  Point at = random.cell(field);
  if (random.percent(30)) at.x = std::min(random.between(63, 64), field.width - 1);
  Rect area{at.x, at.y, 1, 1};
  if (random.percent(35)) area = {at.x, 0, 1, random.between(at.y + 1, field.height)};
  if (random.percent(35)) area = {0, at.y, random.between(at.x + 1, field.width), 1};
  const int cost = random.between(0, 3) % 3;
  for (int y = 0; y < area.height; ++y) {
    for (int x = 0; x < area.width; ++x) field[{area.x + x, area.y + y}] = cost;
  }
  return {area, std::to_string(cost), {}};
}

TEST(Grid, StaysRightThroughEditsAndLeavesOldSnapshotsAlone) {
  Random random(41);
  for (const int width : {1, 63, 64, 65, 129, 20, 70, 140}) {
    const Field first = random_field(random, width, random.between(60, 135), false);
    const GridPtr original = grid_of(first, kAllRules[width % 4]);
    Field field = first;
    GridPtr grid = original;
    for (int round = 0; round < 12; ++round) {
      const EditList list{{}, {random_edit(random, field), random_edit(random, field)}};
      grid = apply_edits(*grid, *original, list)->grid;
      ASSERT_NO_FATAL_FAILURE(expect_cells(*grid, field));
      ASSERT_NO_FATAL_FAILURE(
          expect_region(*grid, field, kAllRules[round % 4], random.cell(field)));
    }
    expect_cells(*original, first);
  }
}

TEST(Grid, JoinsCellsAcrossTileCornersOnlyUnderAlways) {
  for (const int mirror : {0, 1}) {
    Field field{128, 128, std::vector<double>(16'384)};
    for (int i = 0; i < 128; ++i) field[{mirror == 1 ? 127 - i : i, i}] = 1;
    for (const Diagonal rule : kAllRules) {
      expect_region(*grid_of(field), field, rule, {127 * mirror, 0});
    }
  }
}

TEST(Grid, LabelsACheckerboardOfIslands) {
  Field field{130, 70, {}};
  for (int i = 0; i < 130 * 70; ++i) field.costs.push_back((i % 130 + i / 130) % 2);
  expect_region(*grid_of(field), field, Diagonal::never, {63, 64});
  expect_region(*grid_of(field), field, Diagonal::always, {63, 64});
}

TEST(Grid, RedrawsWhenTheLegendTurnsATerrainIntoAWall) {
  Random random(42);
  Field field = random_field(random, 100, 70, Layout::rooms, false);
  for (int y = 0; y < field.height; ++y) field[{50, y}] = 5;
  const GridPtr grid = grid_of(field);
  for (int y = 0; y < field.height; ++y) field[{50, y}] = 0;
  field[{50, 7}] = 1;

  const EditList flood{{{"5", kWall}}, {{{50, 7, 1, 1}, "open", {}}}};
  const GridPtr flooded = apply_edits(*grid, *grid, flood)->grid;
  expect_cells(*flooded, field);
  expect_region(*flooded, field, Diagonal::never, {50, 7});
  EXPECT_FALSE(grid->uniform());
  EXPECT_TRUE(flooded->uniform());
}

TEST(Grid, AnEditTakesLittleMemoryAndGivesItBack) {
  const GridData data{1024, 1024, Diagonal::never, Legend(), std::vector<TerrainId>(1 << 20)};
  const GridPtr base = *Grid::create(data);
  EXPECT_LT(base->memory_bytes(), 3 * data.cells.size());
  const std::size_t before = live_bytes(MemoryUse::grids);
  {
    const GridPtr next = *base->patched({nullptr, {{{500, 500}, 1, 1}}});
    EXPECT_THAT(live_bytes(MemoryUse::grids) - before,
                testing::AllOf(testing::Gt(0), testing::Lt(64 << 10)));
  }
  EXPECT_EQ(live_bytes(MemoryUse::grids), before);
}

TEST(Grid, RefusesDataAndPatchesThatDoNotFit) {
  const auto create = [](int width, int height, std::vector<TerrainId> cells) {
    return Grid::create({width, height, Diagonal::never, Legend(), std::move(cells)});
  };
  EXPECT_EQ(create(0, 1, {}).error().kind, ErrorKind::invalid_grid);
  EXPECT_EQ(create(2, 1, {0}).error().kind, ErrorKind::invalid_grid);
  EXPECT_EQ(create(1, 1, {2}).error().kind, ErrorKind::invalid_grid);
  EXPECT_EQ(create(30'000, 30'000, {}).error().kind, ErrorKind::too_large);

  const GridPtr grid = *create(2, 1, {0, 0});
  EXPECT_EQ(grid->patched({nullptr, {{{1, 0}, 2, 0}}}).error().kind, ErrorKind::out_of_bounds);
  EXPECT_EQ(grid->patched({nullptr, {{{1, 0}, 1, 9}}}).error().kind, ErrorKind::invalid_argument);
}

TEST(Grid, ServesReadersAndForksOnManyThreadsAtOnce) {
  Random seeds(43);
  const Field field = random_field(seeds, 70, 70, Layout::noise, false);
  const GridPtr base = grid_of(field);
  std::vector<std::jthread> threads;
  threads.reserve(4);
  for (int seed = 0; seed < 4; ++seed) {
    threads.emplace_back([&, seed] {
      Random random(seed);
      Field own = field;
      const GridPtr fork = apply_edits(*base, *base, {{}, {random_edit(random, own)}})->grid;
      expect_region(*base, field, Diagonal::always, random.open_cell(field));
      expect_region(*fork, own, Diagonal::always, random.cell(own));
    });
  }
}

}  // namespace
}  // namespace gridpath::test
