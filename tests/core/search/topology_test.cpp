// The searches, the flood and the repair on a topology that the product does not have, against a
// Dijkstra that knows the same world only by its geometry.
#include <gtest/gtest.h>

#include <set>

#include "core/search/best_first.hpp"
#include "core/search/depth_first.hpp"
#include "core/search/flow_repair.hpp"
#include "core/search/turns.hpp"
#include "hex_topology.hpp"
#include "tests/support/fields.hpp"

namespace gridpath::test {
namespace {

struct HexCase {
  explicit HexCase(std::uint64_t seed) : random(seed) {
    const int width = random.between(4, 14);
    const int height = random.between(4, 14);
    field = random_field(random, width, height, random.percent(50));
    grid = grid_of(field);
    world.link_cost = kStraightLength * random.between(1, 4000);
    // Two rows apart and at least two columns is never in line.
    world.link_from = {random.between(0, 1), random.between(0, height - 3)};
    world.link_to = {random.between(3, width - 1), world.link_from.y + 2};
  }

  HexTopology topology() const { return {*grid, world}; }

  std::vector<Point> cells() const {
    std::vector<Point> all(grid->bounds().area());
    for (int i = 0; i < std::ssize(all); ++i) all[i] = {i % field.width, i / field.width};
    return all;
  }

  // In half cells, neighbours are two apart in a row, and one apart in the next.
  Cost step_cost(Point from, Point to) const {
    if (!grid->open(from) || !grid->open(to)) return kNoCost;
    if (from == world.link_from && to == world.link_to) return world.link_cost;
    const int across = std::abs((2 * to.x + to.y % 2) - (2 * from.x + from.y % 2));
    const int down = std::abs(to.y - from.y);
    if (down > 1 || across + down != 2 || HexWorld::is_ledge(from, to)) return kNoCost;
    return kStraightLength * grid->weight(to);
  }

  std::vector<Cost> costs(Point seed, FloodWay way) const {
    const std::vector<Point> all = cells();
    std::vector<Cost> best(all.size(), kNoCost);
    std::set<std::pair<Cost, std::size_t>> queue;
    if (grid->open(seed)) queue.emplace(0, field.index(seed));
    while (!queue.empty()) {
      const auto [cost, i] = queue.extract(queue.begin()).value();
      if (best[i] != kNoCost) continue;
      best[i] = cost;
      for (std::size_t j = 0; j < all.size(); ++j) {
        const Cost step =
            way == FloodWay::from_seeds ? step_cost(all[i], all[j]) : step_cost(all[j], all[i]);
        if (step != kNoCost) queue.emplace(cost + step, j);
      }
    }
    return best;
  }

  // Checks that the route is legal, costs what it says and has only real turns.
  void expect_legal(const Route& route, Point start) const {
    const std::vector<Point> walked = cells_along(topology(), route.turns);
    ASSERT_EQ(walked.at(0), start);
    Cost total = 0;
    for (std::size_t i = 1; i < walked.size(); ++i) {
      ASSERT_NE(step_cost(walked[i - 1], walked[i]), kNoCost) << draw(field, walked);
      total += step_cost(walked[i - 1], walked[i]);
    }
    EXPECT_EQ(total, route.cost);
    std::vector<Point> turns;
    extend_route(topology(), turns, walked);
    EXPECT_EQ(turns, route.turns);
  }

  Flow flow(Point goal, Rect rect, bool focused) const {
    Flood flood(topology(), {&goal, 1},
                {.way = FloodWay::to_seeds, .focus = focused ? std::optional(rect) : std::nullopt});
    for (const Point cell : cells()) {
      if (rect.contains(cell)) flood.settle(cell);
    }
    return read_flow(flood, rect, true);
  }

  Random random;
  Field field;
  GridPtr grid;
  HexWorld world;
};

TEST(AnotherTopology, IsSearchedExactly) {
  int by_link = 0;
  int one_way_only = 0;
  for (int seed = 0; seed < 200 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    HexCase map(seed);
    const HexTopology hexes = map.topology();
    const Point start = map.random.open_cell(map.field);
    const Point goal = map.random.open_cell(map.field);
    const Cost cheapest = map.costs(start, FloodWay::from_seeds)[map.field.index(goal)];
    EXPECT_EQ(route_exists(hexes, start, goal), cheapest != kNoCost);
    one_way_only += cheapest == kNoCost && route_exists(hexes, goal, start) ? 1 : 0;

    const Route informed = best_first(hexes, start, {{&goal, 1}}, {}, true);
    const Route blind = best_first(hexes, start, {{&goal, 1}}, {}, false);
    const Route greedy = depth_first(hexes, start, {{&goal, 1}}, {});
    EXPECT_EQ(informed.cost, cheapest);
    EXPECT_EQ(blind.cost, cheapest);
    EXPECT_EQ(greedy.cost == kNoCost, cheapest == kNoCost);
    if (cheapest == kNoCost) continue;
    for (const Route* route : {&informed, &blind, &greedy}) {
      map.expect_legal(*route, start);
      EXPECT_EQ(route->turns.back(), goal);
    }
    const std::array link{map.world.link_from, map.world.link_to};
    const std::vector<Point>& turns = informed.turns;
    if (std::search(turns.begin(), turns.end(), link.begin(), link.end()) != turns.end()) ++by_link;
  }
  EXPECT_GT(by_link, 2);
  EXPECT_GT(one_way_only, 2);
}

TEST(AnotherTopology, FindsTheCheapestOfSeveralAreas) {
  for (int seed = 0; seed < 100 && !HasFailure(); ++seed) {
    HexCase map(seed);
    const Point start = map.random.open_cell(map.field);
    const std::array goals{map.random.cell(map.field), map.random.cell(map.field)};
    const Target target{goals, map.random.between(0, 2), map.random.percent(30)};
    const std::vector<Cost> costs = map.costs(start, FloodWay::from_seeds);
    Cost cheapest = kNoCost;
    for (const Point cell : map.cells()) {
      if (!TargetArea(target).contains(cell)) continue;
      cheapest = std::min(cheapest, costs[map.field.index(cell)]);
    }
    EXPECT_EQ(best_first(map.topology(), start, target, {}, true).cost, cheapest) << seed;
  }
}

TEST(AnotherTopology, IsFloodedBothWays) {
  for (int seed = 0; seed < 60 && !HasFailure(); ++seed) {
    HexCase map(seed);
    const Point from = map.random.open_cell(map.field);
    for (const FloodWay way : {FloodWay::from_seeds, FloodWay::to_seeds}) {
      // A low max_cost makes the first window small, so that the link leads out of it.
      const Cost max_cost = map.random.percent(50) ? kNoCost : map.world.link_cost * 2;
      Flood flood(map.topology(), {&from, 1}, {.way = way, .max_cost = max_cost});
      ASSERT_TRUE(flood.settle_all());
      const std::vector<Cost> costs = map.costs(from, way);
      for (const Point cell : map.cells()) {
        const Cost cost = costs[map.field.index(cell)];
        ASSERT_EQ(flood.cost(cell), cost <= max_cost ? cost : kNoCost) << seed;
      }
    }
  }
}

TEST(AnotherTopology, HasTheSameFlowFieldHoweverItIsMade) {
  for (int seed = 0; seed < 100 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    HexCase map(seed);
    const Point goal = map.random.open_cell(map.field);
    const GridPtr before = map.grid;
    Flow old = map.flow(goal, before->bounds(), false);
    old.distances.clear();

    const Point edited = map.random.percent(20) ? map.world.link_to : map.random.cell(map.field);
    const int terrain = map.random.between(0, static_cast<int>(before->legend().size()) - 1);
    map.grid = *before->patched({.runs = {{edited, 1, static_cast<TerrainId>(terrain)}}});
    const Flow fresh = map.flow(goal, before->bounds(), false);
    EXPECT_EQ(fresh.distances, map.costs(goal, FloodWay::to_seeds));

    FlowRepair repair(map.topology().on(*before), old, map.topology(), {&goal, 1});
    EXPECT_EQ(repair.run(false, kNoCost, {}).value_or(Flow{}).moves, fresh.moves);
    const Flow part = map.flow(goal, {1, 2, 2, 1}, true);
    EXPECT_EQ(part.moves,
              (std::vector{fresh.moves[fresh.index({1, 2})], fresh.moves[fresh.index({2, 2})]}));
  }
}

}  // namespace
}  // namespace gridpath::test
