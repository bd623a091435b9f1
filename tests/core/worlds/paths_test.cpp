// Paths on seeded worlds of every kind, by every method, against the oracle.
#include "trip.hpp"

namespace gridpath::test {
namespace {

TEST(Worlds, PathsWithAnyOptionsAgreeWithTheOracle) {
  std::map<std::string_view, int> methods;
  for_random_worlds(300, 16, {12, 10},
                    [&](RandomWorld& world) { ++methods[Trip(world, Trip::options).check()]; });
  for (const char* method : {"index", "older_index", "astar", "dijkstra"}) {
    EXPECT_GT(methods[method], 20) << method;
  }
}

// Wide enough for several tiles, of the labels and of the overlay.
TEST(Worlds, LongPathsAgreeWithTheOracle) {
  std::map<std::string_view, int> methods;
  for (const Point most : {Point{150, 12}, Point{10, 80}, Point{44, 44}}) {
    for_random_worlds(30, 12, most,
                      [&](RandomWorld& world) { ++methods[Trip(world, Trip::bare).check()]; });
  }
  for_random_worlds(60, 12, {60, 30}, [&](RandomWorld& world) {
    if (!Overlay::serves(world.grid())) return;
    if (!world.indexed->view() || world.indexed->view()->built().index) {
      world.indexed->attach({nullptr, Overlay::build(world.indexed->grid_ptr(), 1U << 30)});
    }
    ++methods[Trip(world, Trip::bare).check()];
  });
  for (const char* method : {"index", "older_index", "overlay", "astar"}) {
    EXPECT_GT(methods[method], 20) << method;
  }
}

TEST(Worlds, DfsGivesLegalRoutesAtTheCostThatItStates) {
  for_random_worlds(200, 6, {9, 9}, [](RandomWorld& world) {
    Trip trip(world, Trip::tactics);
    trip.query.prefer = Prefer::any;
    trip.query.count.reset();
    trip.query.algorithm = Algorithm::dfs;
    trip.check();
  });
}

TEST(Worlds, AUnitOnItsRouteKeepsTheRestOfIt) {
  int kept = 0;
  for_random_worlds(200, 6, {12, 10}, [&](RandomWorld& world) {
    PathQuery query{world.point(world.cell()), world.point(world.cell())};
    query.keep_turns = true;
    query.movement = world.movement();
    query.movement.avoid.clear();
    PathAnswer answer = *find_path(*world.indexed, query, world.context());
    if (answer.status != PathStatus::found) return;
    const PathAnswer whole = answer;
    const int passed = world.random.between(0, static_cast<int>(whole.waypoints.size()) - 1);
    ASSERT_TRUE(
        *advance_along(*world.indexed, whole.waypoints[passed], query, answer, world.context()));
    EXPECT_EQ(answer.cost, find_path(*world.indexed, query, world.context())->cost);
    EXPECT_EQ(answer.waypoints.front(), query.start);
    EXPECT_TRUE(*route_holds(*world.indexed, query, answer, world.context()));
    ++kept;
  });
  EXPECT_GT(kept, 300);
}

}  // namespace
}  // namespace gridpath::test
