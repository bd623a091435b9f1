// The game queries on seeded worlds of every kind, against the oracle.
#include "core/query/unit/unit_grid.hpp"
#include "random_world.hpp"

namespace gridpath::test {
namespace {

using reference::Drawing;
using reference::Steps;

std::vector<Point> some_cells(RandomWorld& world, int most) {
  std::vector<Point> cells(world.random.between(1, most));
  for (Point& cell : cells) cell = world.point(world.cell());
  return cells;
}

void check_flow_field(RandomWorld& world, const FlowFieldQuery& query,
                      const FlowFieldAnswer& field) {
  const Steps steps(world.seen_by(query.movement), query.movement.size);
  auto link = field.links.begin();
  for (int cell = 0; cell < world.count(); ++cell) {
    const Point p = world.point(cell);
    if (!field.rect.contains(p)) continue;
    const std::vector<double> costs = steps.costs_from(cell);
    double cheapest = kUnreachable;
    for (const Point goal : query.goals) cheapest = std::min(cheapest, costs[world.number(goal)]);
    const std::size_t index = (p.y - field.rect.y) * field.rect.width + p.x - field.rect.x;
    ASSERT_TRUE(costs_the_same(field.distances[index], cheapest)) << cell;
    const Move move = field.moves[index];
    ASSERT_EQ(move == Move::none, cheapest == kUnreachable);
    ASSERT_EQ(move == Move::stay, cheapest == 0);
    if (move == Move::none || move == Move::stay) continue;

    const bool by_link = move >= Move::first_link;
    ASSERT_TRUE(!by_link || (link != field.links.end() && link->from == p));
    const Point next =
        by_link ? (link++)->to : world.grid().lattice().neighbour(p, static_cast<int>(move));
    const std::vector<double> onward = steps.costs_from(world.number(next));
    double rest = kUnreachable;
    for (const Point goal : query.goals) rest = std::min(rest, onward[world.number(goal)]);
    ASSERT_TRUE(same_cost(steps.step_cost(cell, world.number(next)) + rest, cheapest)) << cell;
  }
}

TEST(Worlds, FlowFieldsLeadTheCheapestWayHoweverTheyAreMade) {
  std::map<std::string_view, int> methods;
  FlowFieldQuery query{.distances = true};
  const Lattice* last = nullptr;
  for_random_worlds(80, 8, {8, 7}, [&](RandomWorld& world) {
    const Lattice& lattice = world.grid().lattice();
    if (std::exchange(last, &lattice) != &lattice || !lattice.contains(query.goals[0]) ||
        world.random.percent(20)) {
      query.goals = some_cells(world, 1);
    }
    query.movement = world.random.percent(70) ? Movement{} : world.movement();
    query.rect.reset();
    if (const Point p = world.point(world.cell()); world.random.percent(25)) {
      query.rect = lattice.floor_bounds(lattice.floor_of(p)).overlap({p.x, p.y, 3, 2});
    }
    const auto field = flow_field(*world.indexed, query, world.context());
    ASSERT_TRUE(field) << field.error().detail;
    ++methods[field->stats.algorithm];
    check_flow_field(world, query, *field);
    EXPECT_EQ(field->moves, flow_field(*world.indexed, query)->moves);
  });
  EXPECT_GT(methods["repair"], 30);
  EXPECT_GT(methods["astar"], 10);
}

TEST(Worlds, MatricesAndReachableCellsRespectDirection) {
  int one_way_only = 0;
  for_random_worlds(150, 6, {20, 8}, [&](RandomWorld& world) {
    const MatrixQuery query{some_cells(world, 4), some_cells(world, 4), world.movement()};
    const auto matrix = cost_matrix(*world.indexed, query, world.context());
    auto cost = matrix->costs.begin();
    for (const Point source : query.sources) {
      const Steps steps(world.seen_by(query.movement, world.number(source)), query.movement.size);
      const std::vector<double> costs = steps.costs_from(world.number(source));
      for (const Point target : query.targets) {
        const int cell = world.number(target);
        ASSERT_TRUE(costs_the_same(*cost++, costs[cell])) << matrix->stats.algorithm;
        one_way_only += costs[cell] == kUnreachable &&
                        steps.costs_from(cell)[world.number(source)] != kUnreachable;
      }
      constexpr double kBudget = 5.0005;
      const auto near =
          reachable(*world.indexed, {source, kBudget, query.movement}, world.context());
      ASSERT_EQ(std::ssize(near->cells),
                std::ranges::count_if(costs, [](double each) { return each <= kBudget; }));
      for (const ReachedCell& each : near->cells)
        ASSERT_TRUE(costs_the_same(each.cost, costs[world.number(each.at)]));
    }
  });
  EXPECT_GT(one_way_only, 10);
}

// Long and thin, so that edits part cells in different tiles.
TEST(Worlds, ConnectivityStaysExactThroughEdits) {
  for (const Point most : {Point{200, 5}, Point{5, 140}}) {
    for_random_worlds(30, 12, most, [](RandomWorld& world) {
      for (int n = world.random.between(0, 3); n > 0; --n) world.edit();
      Movement movement = world.movement();
      movement.avoid.clear();
      const int start = world.cell();
      const std::vector<double> costs =
          Steps(world.seen_by(movement), movement.size).costs_from(start);
      const auto unit = unit_grid_for(world.indexed->grid_ptr(), movement, {}, world.context());
      for (int cell = 0; cell < world.count(); ++cell) {
        ASSERT_EQ(unit->connected(world.point(start), world.point(cell)),
                  costs[cell] != kUnreachable)
            << cell;
      }
    });
  }
}

TEST(Worlds, ChokepointsAreTheCellsWhoseWallPartsThePair) {
  std::size_t inner = 0;
  for_random_worlds(120, 2, {8, 6}, [&](RandomWorld& world) {
    const int from = world.cell();
    const int to = world.cell();
    ChokepointsQuery query{{{world.point(from), world.point(to)}}, world.movement()};
    query.movement.costs.clear();
    const reference::World seen = world.seen_by(query.movement, from);
    const auto is_parted = [&](const reference::World& by) {
      return Steps(by, query.movement.size).costs_from(from)[to] == kUnreachable;
    };
    const auto answer = chokepoints(*world.indexed, query, world.context());
    ASSERT_EQ(answer->blocked.size(), is_parted(seen) ? 1 : 0);
    std::vector<Point> expected;
    for (int cell = 0; cell < world.count() && answer->blocked.empty(); ++cell) {
      reference::World walled = seen;
      walled.costs[cell] = 0;
      if (is_parted(walled)) expected.push_back(world.point(cell));
    }
    ASSERT_EQ(answer->cells, expected) << "size " << query.movement.size.width;
    inner += expected.size() > 2 ? 1 : 0;
  });
  EXPECT_GT(inner, 20U);
}

TEST(Worlds, NearestMeasuresTheShorterWayRoundOnItsOwnFloor) {
  for_random_worlds(200, 4, {14, 12}, [](RandomWorld& world) {
    const int at = world.random.between(0, world.count() - 1);
    const int start = world.random.percent(60) ? world.cell() : -1;
    NearestQuery query{world.point(at), std::nullopt, world.movement()};
    if (start >= 0) query.connected_to = world.point(start);
    const reference::World seen = world.seen_by(query.movement, start);
    const Steps steps(seen, query.movement.size);
    const std::vector<double> costs = steps.costs_from(std::max(start, 0));
    std::optional<Point> expected;
    double least = 1000;
    for (int cell = 0; cell < world.count(); ++cell) {
      const double distance = Drawing(seen).distance(at, cell);
      if (distance > least - 1e-9 || !steps.fits(cell) ||
          (start >= 0 && costs[cell] == kUnreachable))
        continue;
      least = distance;
      expected = world.point(cell);
    }
    ASSERT_EQ(nearest_open(*world.indexed, query, world.context())->point, expected);
  });
}

// A line that is clear can be walked beside, so it never passes a wall of cells or of barriers.
TEST(Worlds, SightIsSymmetricAndNeverCrossesAClosedLine) {
  int clear = 0;
  for_random_worlds(300, 12, {10, 10}, [&](RandomWorld& world) {
    const int a = world.cell();
    const int b = world.cell();
    const auto sees = [&](int from, int to) {
      return !line_of_sight(*world.indexed, {world.point(from), world.point(to)})->blocked_at;
    };
    ASSERT_EQ(sees(a, b), sees(b, a)) << a << " " << b;
    reference::World seen = world.seen_by({});
    const bool all_open = seen.barred.empty() && std::ranges::count(seen.costs, 0) == 0;
    ASSERT_TRUE(!all_open || sees(a, b) == (seen.floor_of(a) == seen.floor_of(b)));
    if (!sees(a, b) || world.grid().lattice().is_staggered()) return;
    ++clear;
    seen.links.clear();
    const auto barred = seen.barred;
    std::erase_if(seen.barred, [&](auto step) {
      return !barred.contains({step.second, step.first});
    });
    std::ranges::replace_if(
        seen.costs, [](double cost) { return cost != 0; }, 1);
    ASSERT_LE(Steps(seen, 1).costs_from(a)[b], 2 * Drawing(seen).distance(a, b) + 1e-6);
  });
  EXPECT_GT(clear, 500);
}

}  // namespace
}  // namespace gridpath::test
