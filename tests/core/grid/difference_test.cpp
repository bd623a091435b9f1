// The diff of two snapshots, against comparing every cell.
#include "core/grid/difference.hpp"

#include <gtest/gtest.h>

#include <tuple>

#include "tests/support/fields.hpp"

namespace gridpath::test {
namespace {

using WeightChanges = std::vector<std::tuple<Point, Weight, Weight>>;

GridPtr randomly_changed(Random& random, const Field& field, const Grid& grid) {
  if (random.percent(20)) return grid_of(random_field(random, field.width, field.height, true));
  auto legend = std::make_shared<Legend>(grid.legend());
  if (random.percent(30)) (void)legend->set(".", random.between(0, 2) * kUnitWeight);
  (void)legend->set("also plain", kUnitWeight);
  Patch patch{legend};
  for (int n = random.between(0, 9); n > 0; --n) {
    const int terrain = random.between(0, static_cast<int>(legend->size()) - 1);
    patch.runs.push_back({random.cell(field), 1, static_cast<TerrainId>(terrain)});
  }
  return *grid.patched(patch);
}

TEST(Difference, VisitsExactlyTheCellsWhoseWeightsDiffer) {
  for (int seed = 0; seed < 100; ++seed) {
    Random random(seed);
    const int width = random.between(1, 100);
    const Field field = random_field(random, width, 50, seed % 2 == 0);
    const GridPtr before = grid_of(field);
    const GridPtr after = randomly_changed(random, field, *before);
    WeightChanges expected;
    for (int i = 0; i < width * field.height; ++i) {
      const Point p{i % width, i / width};
      if (before->weight(p) == after->weight(p)) continue;
      expected.emplace_back(p, before->weight(p), after->weight(p));
    }

    const std::size_t limit = random.percent(30) ? 2 : expected.size() + 1;
    WeightChanges visited;
    const bool finished = for_each_difference(*before, *after, [&](Point p, Weight was, Weight is) {
      visited.emplace_back(p, was, is);
      return visited.size() < limit;
    });
    EXPECT_EQ(finished, expected.size() < limit);
    expected.resize(std::min(limit, expected.size()));
    ASSERT_EQ(visited, expected) << seed;
  }
}

}  // namespace
}  // namespace gridpath::test
