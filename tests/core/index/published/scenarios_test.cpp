// The index against the costs published with the Moving AI maps.
#include <cstdlib>
#include <filesystem>

#include "core/index/index.hpp"
#include "tests/bench/rig/maps.hpp"
#include "tests/support/sketch.hpp"

namespace gridpath::test {
namespace {

TEST(IndexExactness, EveryPublishedScenario) {
  const char* folder = std::getenv("GRIDPATH_MAPS");
  if (folder == nullptr) GTEST_SKIP() << "GRIDPATH_MAPS is not set";
  std::size_t checked = 0;
  for (const auto& file : std::filesystem::directory_iterator(std::string(folder) + "/movingai")) {
    if (file.path().extension() != ".map") continue;
    SCOPED_TRACE(file.path());
    const GridPtr grid = bench::make_grid(bench::read_movingai(file.path()));
    const Field field = field_of(*grid);
    const IndexPtr index = Index::build(grid, {.time_budget = std::chrono::hours(1)});
    ASSERT_NE(index, nullptr);
    for (const bench::Scenario& trip : bench::read_scenarios(file.path().string() + ".scen")) {
      const Route route = index->route(trip.start, trip.goal);
      ASSERT_NEAR(to_units(route.cost), trip.cost, 0.006 + 1e-5 * trip.cost);
      ASSERT_THAT(attempt(field, grid->diagonal(), trip.start, trip.goal, route),
                  IsLegalRouteCosting(to_units(route.cost)));
      ++checked;
    }
  }
  EXPECT_GT(checked, 0U);
}

}  // namespace
}  // namespace gridpath::test
