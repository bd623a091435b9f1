// Flow fields that are repaired, or made for a rect alone, against fresh ones and the oracle.
#include <map>

#include "core/grid/movement.hpp"
#include "world.hpp"

namespace gridpath::test {
namespace {

// Each cell's cost must be the least that its steps offer, and its move must offer that. Together
// with one cell's cost from the oracle, that is quicker than a search from every cell.
void expect_cheapest(const World& world, const FlowFieldQuery& query, const FlowFieldAnswer& flow,
                     Point sample) {
  const Field field = unit_field(world.grid(), query.movement);
  const Diagonal rule = world.rule(query.movement);
  const auto cost = [&](Point p) { return units(flow.distances[field.index(p)]); };
  for (const Point p : all_cells(field)) {
    const bool open = field.at(p) != 0;
    const bool goal = open && std::ranges::count(query.goals, p) > 0;
    const auto offer = [&](Point step) {
      const auto price = open ? reference::step_cost(field, rule, p, p + step) : std::nullopt;
      return price ? *price + cost(p + step) : kUnreachable;
    };
    double least = goal ? 0 : kUnreachable;
    for (const Point step : kSteps) least = std::min(least, offer(step));
    ASSERT_PRED2(same_cost, cost(p), least);
    const Move move = flow.moves[field.index(p)];
    if (goal || least == kUnreachable) {
      ASSERT_EQ(move, goal ? Move::stay : Move::none);
    } else {
      ASSERT_PRED2(same_cost, offer(kSteps.at(static_cast<std::size_t>(move))), least);
    }
  }
  if (field.at(sample) == 0) return;
  const std::vector<double> costs = reference::costs_from(field, rule, sample);
  double cheapest = kUnreachable;
  for (const Point goal : query.goals) cheapest = std::min(cheapest, costs[field.index(goal)]);
  EXPECT_PRED2(same_cost, cost(sample), cheapest);
}

// Up to 3x3 of wall, plain ground, road or mud.
void build_tower(World& world) {
  auto legend = std::make_shared<Legend>(world.grid().legend());
  const std::array<TerrainId, 5> terrains{0, 1, 1, *legend->set("road", 500),
                                          *legend->set("mud", 3000)};
  const TerrainId terrain = terrains[world.random.between(0, 4)];
  const Point at = world.cell();
  const int side = world.random.between(1, 3);
  const Rect tower = world.grid().bounds().overlap({at.x, at.y, side, side});
  Patch patch{legend};
  for (int y = 0; y < tower.height; ++y) {
    patch.runs.push_back({{at.x, at.y + y}, tower.width, terrain});
  }
  world.indexed = std::make_shared<IndexedGrid>(*world.grid().patched(patch));
}

TEST(RepairedFlowFields, EqualFreshOnesAndTheOracle) {
  int asked = 0;
  int repaired = 0;
  for (int seed = 0; seed < 40 && !HasFailure(); ++seed) {
    World world(seed, seed % 10 == 0 ? 130 : 40);
    const FlowFieldQuery query{
        world.cells(world.random.between(1, 3)), {}, world.random.percent(30), world.movement()};
    ASSERT_TRUE(flow_field(*world.indexed, query, world.context()));
    for (int round = 0; round < 6; ++round, ++asked) {
      SCOPED_TRACE("seed " + std::to_string(seed) + ", round " + std::to_string(round));
      for (int towers = world.random.between(1, 2); towers > 0; --towers) build_tower(world);
      const auto answer = flow_field(*world.indexed, query, world.context());
      repaired += answer->stats.algorithm == "repair" ? 1 : 0;

      const auto fresh = flow_field(*world.indexed, {query.goals, {}, true, query.movement});
      expect_cheapest(world, query, *fresh, world.cell());
      ASSERT_EQ(answer->moves, fresh->moves);
      ASSERT_EQ(answer->distances, query.distances ? fresh->distances : std::vector<Cost>{});
    }
  }
  EXPECT_GT(repaired, asked * 3 / 4);
}

TEST(RepairedFlowFields, FollowEachForksOwnHistoryInABoundedCache) {
  constexpr std::size_t kCapacity = std::size_t{6} << 20;
  QueryCache cache(kCapacity);
  const FlowFieldQuery query{{Point{0, 0}}};
  std::vector<GridPtr> forks(200, open_grid(64, 64));
  ASSERT_TRUE(flow_field(IndexedGrid(forks[0]), query, {.cache = &cache}));
  Random random(1);
  for (int round = 0; round < 4; ++round) {
    for (GridPtr& fork : forks) {
      fork = *fork->patched({.runs = {{{random.between(2, 63), random.between(2, 63)}, 1, 1}}});
      const auto answer = flow_field(IndexedGrid(fork), query, {.cache = &cache});
      ASSERT_EQ(answer->stats.algorithm, "repair");
      ASSERT_LT(answer->stats.expanded, 200);
    }
  }
  EXPECT_GT(cache.bytes(), kCapacity * 9 / 10);
  EXPECT_LE(cache.bytes(), kCapacity);
}

TEST(RepairedFlowFields, GiveWayToAFloodWhenEveryCostChanges) {
  QueryCache cache(1 << 20);
  const GridPtr before = open_grid(64, 64);
  auto legend = std::make_shared<Legend>(before->legend());
  ASSERT_TRUE(legend->set(".", 2 * kUnitWeight));
  const FlowFieldQuery query{{Point{0, 0}}, {}, true};
  ASSERT_TRUE(flow_field(IndexedGrid(before), query, {.cache = &cache}));
  const auto answer = flow_field(IndexedGrid(*before->patched({legend})), query, {.cache = &cache});
  EXPECT_EQ(answer->stats.algorithm, "dijkstra");
  EXPECT_EQ(units(answer->distances[5]), 10);
}

TEST(FlowFieldRects, EqualThatPartOfTheWholeField) {
  std::map<std::string_view, int> answered_by;
  for_many_worlds(40, 5, 70, [&](World& world) {
    FlowFieldQuery query{world.cells(world.random.between(1, 3)), {}, true};
    if (world.random.percent(40)) query.movement = world.movement();
    const auto whole = flow_field(*world.indexed, query);
    expect_cheapest(world, query, *whole, world.cell());

    const Point middle = world.random.percent(50) ? query.goals[0] : world.cell();
    const Rect rect = world.grid().bounds().overlap(
        Rect{middle.x, middle.y, 1, 1}.widened(world.random.between(0, 5)));
    query.rect = rect;
    const auto part = flow_field(*world.indexed, query, world.context());
    ++answered_by[part->stats.algorithm];
    for (int i = 0; i < std::ssize(part->moves); ++i) {
      const int place = (rect.y + i / rect.width) * world.grid().width() + rect.x + i % rect.width;
      ASSERT_EQ(part->moves[i], whole->moves[place]);
      ASSERT_EQ(part->distances[i], whole->distances[place]);
    }
  });
  EXPECT_GT(answered_by["astar"], 50);
  EXPECT_GT(answered_by["index"], 3);
}

// The wall down the middle is open only at the bottom, and one cell by the goal is walled in.
TEST(FlowFieldRects, TakeLittleWorkWithADetourAndAnIsland) {
  Field field{200, 200, std::vector<double>(std::size_t{200} * 200, 1)};
  for (int y = 0; y < 199; ++y) field[{100, y}] = 0;
  for (const Point step : kSteps) field[Point{94, 14} + step] = 0;
  const IndexedGrid indexed(grid_of(field));

  const auto island = flow_field(indexed, {{Point{96, 10}}, Rect{84, 4, 16, 16}});
  EXPECT_EQ(island->moves[10 * 16 + 10], Move::none);
  EXPECT_LT(island->stats.expanded, 400);

  indexed.attach({Index::build(indexed.grid_ptr())});
  const auto detour = flow_field(indexed, {{Point{96, 10}}, Rect{90, 4, 16, 16}, true});
  EXPECT_EQ(detour->stats.algorithm, "index");
  EXPECT_EQ(units(detour->distances[6 * 16 + 11]), 2 * 189 + 5);
  EXPECT_LT(detour->stats.expanded, 1200);
}

TEST(FlowFieldRects, AreCachedAndGiveWayToTheWholeFieldOnceTheyHaveCostEnough) {
  QueryCache cache(1 << 20);
  const IndexedGrid indexed(open_grid(64, 64));
  const auto ask = [&](int corner) {
    return *flow_field(indexed, {{Point{0, 0}}, Rect{corner, corner, 4, 4}}, {.cache = &cache});
  };
  EXPECT_EQ(ask(60).stats.algorithm, "astar");
  EXPECT_TRUE(ask(60).cached);
  EXPECT_EQ(ask(50).stats.algorithm, "dijkstra");
  EXPECT_TRUE(ask(10).cached);
}

}  // namespace
}  // namespace gridpath::test
