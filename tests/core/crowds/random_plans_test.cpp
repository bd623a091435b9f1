// Plans on seeded worlds of every kind, before the referee.
#include "referee.hpp"

namespace gridpath::test {
namespace {

enum class Sizes : bool { one_cell, mixed };

// With whatever faults chance gives it.
PlanQuery any_query(RandomWorld& world, int most, Sizes sizes) {
  Random& random = world.random;
  PlanQuery query{.movement = world.movement(),
                  .seed = static_cast<std::uint64_t>(random.between(0, 99))};
  query.movement.leave_wall = random.percent(10);
  if (sizes == Sizes::one_cell) query.movement.size = 1;
  const int large_percent = sizes == Sizes::mixed ? random.between(0, 2) * 15 : 0;
  for (int n = random.between(1, most); n > 0; --n) {
    PlanUnit unit{world.point(world.cell()), world.point(world.cell())};
    if (random.percent(10)) unit.goal = unit.start;
    if (random.percent(large_percent))
      unit.size = world.grid().lattice().is_hex()
                      ? 2
                      : UnitSize(random.between(1, 3), random.between(1, 2));
    query.units.push_back(unit);
  }
  return query;
}

// Drops the units at fault, each time checking that they are reported. False if none is left.
bool drop_faults(RandomWorld& world, PlanQuery& query) {
  while (!query.units.empty()) {
    const auto [reason, units] = Referee(world, query).fault();
    if (reason == PlanReason::none) return true;
    const PlanAnswer answer = *plan_crowd(*world.indexed, query, world.context());
    EXPECT_EQ(answer.status, PathStatus::no_path);
    EXPECT_EQ(name_of(answer.reason), name_of(reason));
    EXPECT_EQ(answer.units, units);
    const bool is_pair = reason == PlanReason::same_start || reason == PlanReason::same_goal;
    for (std::size_t i = units.size(); i-- > 0;) {
      if (!is_pair || i % 3 != 1)
        query.units.erase(query.units.begin() + static_cast<std::ptrdiff_t>(units[i]));
    }
  }
  return false;
}

// A crowd may be too thick to solve, so the search is cut short. What it does find must be legal.
std::optional<PlanAnswer> legal_plan(RandomWorld& world, PlanQuery query) {
  query.timeout_ms = 100;
  PlanAnswer answer = *plan_crowd(*world.indexed, query, world.context());
  if (answer.plans.empty()) return std::nullopt;
  EXPECT_TRUE(Referee(world, query).judge(answer));
  return answer;
}

std::vector<std::vector<Point>> tracks_of(const PlanAnswer& answer) {
  std::vector<std::vector<Point>> tracks;
  for (const UnitPlan& plan : answer.plans) tracks.push_back(plan.waypoints);
  return tracks;
}

void take_steps(const PlanAnswer& answer, PlanQuery& query) {
  for (std::size_t i = 0; i < query.units.size(); ++i)
    query.units[i].start = answer.plans[i].waypoints.back();
  query.state = answer.state;
}

TEST(RandomPlans, AreLegalRepeatableAndNoWorseForImproving) {
  int found = 0;
  int improved = 0;
  for (const Sizes sizes : {Sizes::one_cell, Sizes::mixed}) {
    for_random_worlds(70, 2, {13, 11}, [&](RandomWorld& world) {
      PlanQuery query = any_query(world, 2 + world.count() / 4, sizes);
      const auto first = drop_faults(world, query) ? legal_plan(world, query) : std::nullopt;
      if (!first) return;
      ++found;
      EXPECT_EQ(tracks_of(*plan_crowd(*world.indexed, query)), tracks_of(*first));
      query.improve_ms = 5;
      const PlanAnswer better = *plan_crowd(*world.indexed, query, world.context());
      EXPECT_TRUE(Referee(world, query).judge(better));
      EXPECT_LE(better.sum_of_steps, first->sum_of_steps);
      improved += better.sum_of_steps < first->sum_of_steps ? 1 : 0;
    });
  }
  EXPECT_GT(found, 120);
  EXPECT_GT(improved, 10);
}

// Wide enough for many tiles, and for a unit to be pushed out of what its field holds.
TEST(RandomPlans, AreLegalOnLongTrips) {
  int found = 0;
  for (const Point most : {Point{150, 6}, Point{7, 70}, Point{30, 30}}) {
    for (const Kind kind : {Kind::any, Kind::plain}) {
      const auto check = [&](RandomWorld& world) {
        PlanQuery query = any_query(world, 25, Sizes::one_cell);
        query.movement = {};
        if (world.random.percent(30)) query.improve_ms = 5;
        found += drop_faults(world, query) && legal_plan(world, query) ? 1 : 0;
      };
      for_random_worlds(10, 1, most, check, kind);
    }
  }
  EXPECT_GT(found, 25);
}

TEST(RandomPlans, ALoneUnitTakesACheapestRouteWhereThereAreCosts) {
  int checked = 0;
  for_random_worlds(150, 2, {20, 12}, [&](RandomWorld& world) {
    PlanQuery query = any_query(world, 1, Sizes::one_cell);
    query.movement = {};
    if (!drop_faults(world, query)) return;
    const PlanAnswer answer = *plan_crowd(*world.indexed, query);
    const Grid& grid = world.grid();
    if (grid.uniform() && grid.links() == nullptr &&
        grid.geometry().diagonal_cost <= kUnitDiagonalCost) {
      EXPECT_EQ(answer.sum_of_steps, answer.lower_bound);
      return;
    }
    const Referee referee(world, query);
    const std::vector<Point>& track = answer.plans[0].waypoints;
    double cost = 0;
    for (std::size_t i = 1; i < track.size(); ++i)
      cost += referee.steps(0).step_cost(world.number(track[i - 1]), world.number(track[i]));
    EXPECT_TRUE(
        same_cost(cost, referee.steps(0).costs_from(world.number(track[0]))[referee.goal(0)]));
    ++checked;
  });
  EXPECT_GT(checked, 80);
}

TEST(RandomPlans, TinyCasesAreSolvedExactlyWhenExhaustiveSearchSolvesThem) {
  std::map<bool, int> outcomes;
  for (const Point most : {Point{3, 2}, Point{6, 1}, Point{2, 3}}) {
    for_random_worlds(120, 2, most, [&](RandomWorld& world) {
      PlanQuery query =
          any_query(world, 6, world.random.percent(80) ? Sizes::one_cell : Sizes::mixed);
      if (!drop_faults(world, query)) return;
      query.units.resize(std::min<std::size_t>(query.units.size(), world.count() > 8 ? 2 : 4));
      const Referee referee(world, query);
      const PlanAnswer answer = *plan_crowd(*world.indexed, query);
      const bool is_solvable = referee.can_be_solved();
      ++outcomes[is_solvable];
      if (is_solvable) {
        EXPECT_TRUE(referee.judge(answer));
      } else {
        EXPECT_EQ(answer.reason, PlanReason::deadlock);
      }
    });
  }
  EXPECT_GT(outcomes[true], 200);
  EXPECT_GT(outcomes[false], 10);
}

TEST(RandomPlans, AGroupGetsThePlacesNearestItsGoal) {
  int found = 0;
  const auto check = [&](RandomWorld& world) {
    const Sizes sizes = world.random.percent(70) ? Sizes::one_cell : Sizes::mixed;
    PlanQuery query = any_query(world, std::min(3 + world.count() / 3, 50), sizes);
    query.goal = world.point(world.cell());
    query.movement.avoid.clear();
    query.movement.leave_wall = false;
    const int own_percent = world.random.between(0, 1) * 20;
    for (PlanUnit& unit : query.units) {
      if (!world.random.percent(own_percent)) unit.goal.reset();
    }
    if (world.random.percent(20)) query.improve_ms = 3;
    const auto answer = drop_faults(world, query) ? legal_plan(world, query) : std::nullopt;
    if (!answer || sizes == Sizes::mixed) return;
    ++found;
    std::vector<double> costs =
        Referee(world, query).steps(0).costs_from(world.number(*query.goal));
    double furthest = 0;
    for (std::size_t i = 0; i < query.units.size(); ++i) {
      const double cost = std::exchange(costs[world.number(answer->plans[i].goal)], kUnreachable);
      if (!query.units[i].goal) furthest = std::max(furthest, cost);
    }
    EXPECT_LE(furthest, std::ranges::min(costs) * (1 + 1e-6));
  };
  for_random_worlds(100, 2, {14, 12}, check);
  for_random_worlds(40, 1, {40, 30}, check, Kind::plain);
  EXPECT_GT(found, 70);
}

// The cache holds fields of earlier ticks and versions, which must change nothing.
TEST(RandomTicks, AreLegalAndRepeatableWhileTheMapAndTheGoalsChange) {
  int ticks = 0;
  for_random_worlds(60, 1, {12, 10}, [&](RandomWorld& world) {
    PlanQuery query = any_query(world, 2 + world.count() / 3,
                                world.random.percent(70) ? Sizes::one_cell : Sizes::mixed);
    query.goal = world.point(world.cell());
    for (int call = 0; call < 8; ++call, ++ticks) {
      query.horizon = world.random.percent(70) ? 1 : world.random.between(2, 40);
      if (world.random.percent(20)) world.edit();
      for (PlanUnit& unit : query.units) {
        if (unit.goal == unit.start) unit.goal = world.point(world.cell());
        if (world.random.percent(5)) unit.goal.reset();
      }
      if (!drop_faults(world, query)) return;
      const PlanAnswer answer = *plan_crowd(*world.indexed, query, world.context());
      if (answer.reason == PlanReason::no_room) return;
      ASSERT_TRUE(Referee(world, query).judge(answer));
      EXPECT_EQ(tracks_of(*plan_crowd(*world.indexed, query)), tracks_of(answer));
      take_steps(answer, query);
    }
  });
  EXPECT_GT(ticks, 200);
}

// Fields are carried over each edit, and must give what fresh ones do.
TEST(RandomTicks, DoNotDependOnFieldsFromBeforeAnEdit) {
  int ticks = 0;
  const auto check = [&](RandomWorld& world) {
    if (world.grid().links() || world.grid().barriers()) return;
    PlanQuery all = any_query(world, 12, Sizes::one_cell);
    all.movement = {.size = world.random.percent(20) ? 2 : 1};
    all.horizon = 3;
    for (int edits = 0; edits < 40; ++edits) {
      EditList list;
      for (int n = world.random.between(1, 2); n > 0; --n) {
        const Rect rect = world.rect(2);
        const Point corner = world.address(world.number({rect.x, rect.y}));
        list.edits.push_back(
            {{corner.x, corner.y, rect.width, rect.height}, world.random.percent(20) ? "#" : "."});
      }
      world.indexed = world.indexed->next(apply_edits(world.grid(), world.grid(), list)->grid);
      for (PlanUnit& unit : all.units) {
        PlanQuery query = all;
        query.units = {unit};
        const PlanAnswer kept = *plan_crowd(*world.indexed, query, world.context());
        const PlanAnswer fresh = *plan_crowd(*world.indexed, query);
        ASSERT_EQ(kept.lower_bound, fresh.lower_bound);
        ASSERT_EQ(tracks_of(kept), tracks_of(fresh));
        ticks += static_cast<int>(kept.plans.size());
        const bool goes_on = !kept.plans.empty() && kept.steps > 0 && world.random.percent(70);
        unit.start = goes_on ? kept.plans[0].waypoints[1] : world.point(world.cell());
      }
    }
  };
  for (const Kind kind : {Kind::any, Kind::plain}) for_random_worlds(100, 1, {30, 20}, check, kind);
  EXPECT_GT(ticks, 5000);
}

// Past a one-way step, a tick may spoil what a whole plan would not.
TEST(RandomTicks, BringHomeAFewUnitsThatAWholePlanDoes) {
  int solved = 0;
  const auto check = [&](RandomWorld& world) {
    PlanQuery query = any_query(world, 6, Sizes::one_cell);
    query.movement = {};
    if (!drop_faults(world, query) || !legal_plan(world, query)) return;
    query.horizon = 1;
    PlanAnswer answer;
    for (int tick = 0; tick < 2000 && answer.status != PathStatus::found; ++tick) {
      answer = *plan_crowd(*world.indexed, query, world.context());
      take_steps(answer, query);
    }
    EXPECT_EQ(answer.status, PathStatus::found);
    ++solved;
  };
  for (const Point most : {Point{7, 2}, Point{5, 4}})
    for_random_worlds(200, 2, most, check, Kind::plain);
  EXPECT_GT(solved, 300);
}

}  // namespace
}  // namespace gridpath::test
