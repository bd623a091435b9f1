// Plans on drawn maps: the manoeuvres, the refusals and the limits.
#include <gmock/gmock.h>

#include <random>

#include "core/query/crowd/plan.hpp"
#include "tests/support/sketch.hpp"

namespace gridpath::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Stage : public Sketch {
 public:
  using Sketch::Sketch;

  // "AB" is a unit from A to B.
  PlanQuery query(std::initializer_list<std::string_view> trips) const {
    PlanQuery made;
    for (const std::string_view trip : trips)
      made.units.push_back({(*this)[trip[0]], (*this)[trip[1]]});
    return made;
  }
  Expected<PlanAnswer> plan(const PlanQuery& of, const QueryContext& context = {}) const {
    return plan_crowd(IndexedGrid(grid()), of, context);
  }

  // How many calls with a horizon of 1 bring all units home; 0 if 300 do not.
  int ticks_for(PlanQuery of) const {
    of.horizon = 1;
    for (int ticks = 1; ticks <= 300; ++ticks) {
      const PlanAnswer answer = *plan(of);
      if (answer.status == PathStatus::found) return ticks;
      for (std::size_t i = 0; i < of.units.size(); ++i)
        of.units[i].start = answer.plans[i].waypoints.back();
      of.state = answer.state;
    }
    return 0;
  }
};

TEST(Plan, OneOfTwoUnitsWaitsInABay) {
  const Stage map{R"(
    A.....B
    ###C###)"};
  const PlanAnswer answer = *map.plan(map.query({"AB", "BA"}));
  EXPECT_EQ(answer.lower_bound, 12U);
  EXPECT_THAT(answer.plans, Contains(testing::Field(&UnitPlan::waypoints, Contains(map['C']))));
  EXPECT_NE(map.ticks_for(map.query({"AB", "BA"})), 0);
}

TEST(Plan, AUnitAtItsGoalStepsAsideAndComesBack) {
  const Stage map{R"(
    A.M.B
    ##C##)"};
  const PlanAnswer answer = *map.plan(map.query({"AB", "MM"}));
  EXPECT_THAT(answer.plans[1].waypoints, Contains(map['C']));
  EXPECT_EQ(answer.plans[1].waypoints.back(), map['M']);
}

TEST(Plan, AUnitGoesRoundOneAtItsGoalWhereThereIsRoom) {
  const Stage map{R"(
    A....M..B
    .........)"};
  const PlanAnswer answer = *map.plan(map.query({"AB", "MM"}));
  EXPECT_THAT(answer.plans[1].waypoints, ElementsAre(map['M']));
  EXPECT_EQ(answer.sum_of_steps, 10U);
}

TEST(Plan, UnitsFollowEachOtherRoundARingInOneTick) {
  const Stage map{"AB\nDC"};
  EXPECT_EQ(map.plan(map.query({"AB", "BC", "CD", "DA"}))->steps, 1U);
}

TEST(Plan, UnitsDoNotCrossOnTheDiagonalsOfASquare) {
  const Stage map{"AB\nCD", Diagonal::always};
  EXPECT_EQ(map.plan(map.query({"AD", "BC"}))->steps, 2U);
}

TEST(Plan, LargeUnitsPassEachOtherOnOpenGround) {
  const Stage map{R"(
    ............
    ............
    ............
    A........B..
    ............
    ............
    ............
    ............
    ............)"};
  PlanQuery query = map.query({"AB", "BA"});
  query.movement.size = 3;
  for (query.seed = 0; query.seed < 20; ++query.seed) {
    EXPECT_LT(map.plan(query)->steps, 80U);
    EXPECT_NE(map.ticks_for(query), 0);
  }
}

TEST(Plan, ACellThatIsSparedForOneUnitStaysShutToTheOthers) {
  const Stage map{R"(
    A.M.B
    ....N)"};
  PlanQuery query = map.query({"AB", "MN"});
  query.movement.avoid = {map['M']};
  EXPECT_THAT(map.plan(query)->plans[0].waypoints, Not(Contains(map['M'])));
}

TEST(Plan, TwoUnitsThatCannotPassAreADeadlock) {
  const Stage map{"A......B#CD"};
  const PlanAnswer answer = *map.plan(map.query({"CD", "AB", "BA"}));
  EXPECT_EQ(answer.status, PathStatus::no_path);
  EXPECT_EQ(answer.reason, PlanReason::deadlock);
  EXPECT_THAT(answer.units, testing::AllOf(Not(testing::IsEmpty()), Not(Contains(0))));
  EXPECT_TRUE(answer.plans.empty());
}

TEST(Plan, AGroupHasNoRoomWhereOthersHaveItsPlaces) {
  const Stage map{"ABC"};
  PlanQuery query = map.query({"AA", "BB", "CC"});
  query.goal = map['A'];
  query.units[0].goal.reset();
  EXPECT_EQ(map.plan(query)->status, PathStatus::found);
  query.horizon = 1;
  query.units = {{map['A'], std::nullopt, UnitSize(2, 1)}, {map['C'], map['B']}};
  EXPECT_EQ(map.plan(query)->reason, PlanReason::no_room);
}

// Its far end is more steps from the near one than a profile can hold.
TEST(Plan, AGroupAlongACorridorHasTheRightLowerBound) {
  const Stage map{"G" + std::string(699, '.')};
  PlanQuery query{.goal = map['G']};
  for (int x = 400; x < 700; ++x) query.units.push_back({{x, 0}});
  EXPECT_EQ(map.plan(query)->lower_bound, 300U * 400);
}

TEST(Plan, ALargeGroupHasTheRightLowerBound) {
  std::string rows;
  for (int y = 0; y < 40; ++y) rows += std::string(90, '.') + "\n";
  const Stage map{rows};
  PlanQuery query{.goal = Point{70, 20}};
  for (int i = 0; i < 1100; ++i) query.units.push_back({{i / 40, i % 40}});
  const PlanAnswer answer = *map.plan(query);
  std::uint64_t sum = 0;
  for (const UnitPlan& plan : answer.plans) {
    sum +=
        std::abs(plan.goal.x - plan.waypoints[0].x) + std::abs(plan.goal.y - plan.waypoints[0].y);
  }
  EXPECT_EQ(answer.plans.size(), 1100U);
  EXPECT_EQ(answer.lower_bound, sum);
}

TEST(Plan, GivesUpWhenItsTimeHasRunOutUnlessItIsATrial) {
  const Stage map{"A..B"};
  QueryContext context{{std::chrono::steady_clock::now()}};
  const PlanAnswer answer = *map.plan(map.query({"AB"}), context);
  EXPECT_EQ(answer.status, PathStatus::gave_up);
  EXPECT_EQ(answer.reason, PlanReason::timeout);
  context.max_work.uninterrupted = 1e6;
  EXPECT_EQ(map.plan(map.query({"AB"}), context).error().kind, ErrorKind::over_budget);
}

TEST(Plan, InputPastALimitIsRefused) {
  const Stage map{"A..B"};
  PlanQuery query = map.query({"AB"});
  EXPECT_THAT(map.plan(query, {.max_items = 3}).error().detail, HasSubstr("horizon"));
  query.units[0].size = 1025;
  EXPECT_THAT(map.plan(query).error().detail, HasSubstr("1048576 cells"));
  query.units.clear();
  for (int side = 1; side <= 65; ++side) query.units.push_back({map['A'], map['B'], side});
  EXPECT_THAT(map.plan(query).error().detail, HasSubstr("64 kinds"));
  query.units.assign(PlanQuery::kMostUnits + 1, {map['A'], map['B']});
  EXPECT_THAT(map.plan(query).error().detail, HasSubstr("20000 units"));
}

TEST(Plan, AForgedStateIsRefusedOrGivesLegalSteps) {
  const Stage map{"A.#.\n...B"};
  PlanQuery query = map.query({"AB", "BA"});
  query.horizon = 3;
  const std::vector<std::uint32_t> real = map.plan(query)->state;
  std::mt19937 random(1);
  std::array<int, 2> outcomes{};
  for (int round = 0; round < 2000; ++round) {
    query.state = real;
    query.state.resize(real.size() + random() % 3, random() % 4 << 16 | random() % 5);
    query.state[random() % real.size()] = random() % 2 == 0 ? random() : random() % 3 << 16;
    const Expected<PlanAnswer> answer = map.plan(query);
    ++outcomes[answer ? 1 : 0];
    for (std::size_t i = 0; answer && i < 2; ++i) {
      const std::vector<Point>& track = answer->plans.at(i).waypoints;
      for (std::size_t tick = 1; tick < track.size(); ++tick) {
        ASSERT_LE(squared_length(track[tick] - track[tick - 1]), 1);
        ASSERT_TRUE(map.grid()->open(track[tick]));
      }
    }
  }
  EXPECT_THAT(outcomes, testing::Each(testing::Gt(100)));
}

}  // namespace
}  // namespace gridpath::test
