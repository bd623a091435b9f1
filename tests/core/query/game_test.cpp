// Game queries on drawn maps: caching, limits and refusals.
#include "world.hpp"

namespace gridpath::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;

constexpr std::string_view kLane = R"(
    A.#.B
    .2C..
    ..#..)";

class Game : public testing::Test {
 protected:
  const Sketch map{kLane};
  const IndexedGrid indexed{map.grid()};
  const ConnectedPair pair{map['A'], map['B']};
};

TEST_F(Game, AFlowFieldIsCachedByVersionGoalsAndMovement) {
  QueryCache cache(1 << 20);
  const auto cached = [&](const IndexedGrid& on, const FlowFieldQuery& query) {
    return flow_field(on, query, {.cache = &cache})->cached;
  };
  const std::vector<Point> goals{map['A'], map['B']};
  EXPECT_FALSE(cached(indexed, {goals}));
  EXPECT_TRUE(cached(indexed, {{map['B'], map['A']}, Rect{1, 1, 2, 2}}));
  EXPECT_FALSE(cached(indexed, {.goals = goals, .distances = true}));
  EXPECT_TRUE(cached(indexed, {.goals = goals, .distances = true}));
  EXPECT_FALSE(cached(indexed, {{map['A']}}));
  EXPECT_FALSE(cached(indexed, {.goals = goals, .movement = {.avoid = {map['C']}}}));
  EXPECT_FALSE(cached(indexed, {.goals = goals, .movement = {.costs = {{"2", 1000}}}}));
  EXPECT_FALSE(cached(IndexedGrid(*map.grid()->patched({})), {goals}));
}

TEST_F(Game, AFlowFieldsRectMayLeaveOutTheGoal) {
  const auto answer = flow_field(indexed, {{map['B']}, Rect{1, 1, 2, 2}, true});
  EXPECT_EQ(answer->moves, (std::vector{Move::right, Move::right, Move::up, Move::none}));
  EXPECT_EQ(units(answer->distances[2]), 6);
}

TEST_F(Game, ValidateSaysWhereAndWhyARouteFails) {
  const auto fault = [&](const ValidateQuery& query) {
    const auto answer = validate_route(indexed, query);
    return std::pair(name_of(answer->reason), answer->failed_at);
  };
  const Movement cutting{Diagonal::no_corners};
  EXPECT_THAT(fault({{{2, 0}, {3, 0}}}), Pair("start_blocked", 0));
  EXPECT_THAT(fault({{{0, 1}, {0, 0}, {4, 0}}}), Pair("blocked", 2));
  EXPECT_THAT(fault({{{0, 0}, {1, 2}}}), Pair("not_straight", 1));
  EXPECT_THAT(fault({{{0, 0}, {1, 1}}}), Pair("diagonal", 1));
  EXPECT_THAT(fault({{{1, 0}, {2, 1}}, false, {}, cutting}), Pair("diagonal", 1));
  EXPECT_THAT(fault({{{0, 1}, {2, 1}, {4, 1}}, false, 4}), Pair("max_cost", 2));
  EXPECT_THAT(fault({{{0, 0}, {0, 0}, {1, 2}}, true}), Pair("", 0));
  EXPECT_NEAR(units(validate_route(indexed, {{{3, 0}, {4, 2}}, true})->cost), std::sqrt(5), 1e-6);
}

TEST_F(Game, ChokepointsOfSeveralPairsAreListedOnce) {
  const ConnectedPair wide{.from = map['A'], .to = {3, 0}, .size = 2};
  const auto answer = chokepoints(indexed, {{pair, wide, {map['A'], map['C']}}});
  EXPECT_THAT(answer->cells, ElementsAre(map['A'], map['B'], Point{1, 1}, map['C'], Point{3, 1}));
  EXPECT_THAT(answer->blocked, ElementsAre(1));
}

TEST_F(Game, NoWallStopsAUnitThatCrossesWalls) {
  EXPECT_THAT(chokepoints(indexed, {{pair}, {.costs = {{"wall", 1000}}}})->cells, IsEmpty());
}

TEST_F(Game, EachKeptPairHasItsOwnMovement) {
  const std::vector<ConnectedPair> pairs{
      pair,
      {.from = map['A'], .to = map['B'], .costs = std::vector<Terrain>{{"2", kWall}}},
      {map['A'], map['B'], Diagonal::always, std::vector<Terrain>{{"2", kWall}}}};
  EXPECT_THAT(*blocked_pairs(map.grid(), pairs), ElementsAre(1));
}

TEST_F(Game, RefusalsNameTheirField) {
  const Point out{5, 0};
  const auto outside = [](const Location& field) { return Pair(ErrorKind::out_of_bounds, field); };
  const auto bad = [](const Location& field) { return Pair(ErrorKind::invalid_argument, field); };
  const Rect huge{1, 1, std::numeric_limits<std::int32_t>::max(), 1};
  EXPECT_THAT(refusal(flow_field(indexed, {})), bad(Location{"goals"}));
  EXPECT_THAT(refusal(flow_field(indexed, {{Point{}}, huge})), outside(Location{"rect"}));
  EXPECT_THAT(refusal(flow_field(indexed, {{Point{}}, Rect{}})), bad(Location{"rect"}));
  EXPECT_THAT(refusal(reachable(indexed, {{}, -1})), bad(Location{"max_cost"}));
  EXPECT_THAT(refusal(cost_matrix(indexed, {{Point{}}, {Point{}, out}})),
              outside(Location{"targets", 1U}));
  EXPECT_THAT(refusal(line_of_sight(indexed, {{}, out})), outside(Location{"goal"}));
  EXPECT_THAT(refusal(nearest_open(indexed, {{}, out})), outside(Location{"connected_to"}));
  EXPECT_THAT(refusal(validate_route(indexed, {})), bad(Location{"waypoints"}));
  EXPECT_THAT(refusal(chokepoints(indexed, {{pair, {{}, out}}})),
              outside(Location{"keep_connected", 1U, "to"}));
  const ConnectedPair sizeless{.size = 0};
  EXPECT_THAT(refusal(blocked_pairs(map.grid(), {&sizeless, 1})),
              bad(Location{"keep_connected", 0U, "size"}));
}

TEST_F(Game, RunningOutOfTimeIsAnErrorAndNotAnAnswer) {
  const auto timeout = Pair(ErrorKind::timeout, Location{});
  const std::vector<Point> many(100, map['A']);
  EXPECT_THAT(refusal(flow_field(indexed, {many}, expired())), timeout);
  EXPECT_THAT(refusal(reachable(indexed, {{}, 5}, expired())), timeout);
  EXPECT_THAT(refusal(cost_matrix(indexed, {many, many}, expired())), timeout);
  EXPECT_THAT(refusal(nearest_open(indexed, {}, expired())), timeout);
  EXPECT_THAT(refusal(validate_route(indexed, {many}, expired())), timeout);
  EXPECT_THAT(refusal(chokepoints(indexed, {{pair}}, expired())), timeout);
  EXPECT_THAT(refusal(blocked_pairs(map.grid(), std::vector(64, pair), expired())), timeout);
}

TEST_F(Game, AnswersOverTheCapAreRefused) {
  const QueryContext small{.max_items = 3};
  const std::vector<Point> two{map['A'], map['B']};
  EXPECT_EQ(refusal(flow_field(indexed, {two}, small)).first, ErrorKind::too_large);
  EXPECT_EQ(refusal(reachable(indexed, {{}, 2}, small)).first, ErrorKind::too_large);
  EXPECT_EQ(refusal(cost_matrix(indexed, {two, two}, small)).first, ErrorKind::too_large);
  EXPECT_EQ(refusal(chokepoints(indexed, {{pair}}, small)).first, ErrorKind::too_large);
}

TEST_F(Game, OnlySmallWorkFitsASmallBudget) {
  const IndexedGrid large(open_grid(100, 100));
  EXPECT_TRUE(within_small_budget(indexed, FlowFieldQuery{{Point{}}}, flow_field));
  EXPECT_FALSE(within_small_budget(large, FlowFieldQuery{{Point{}}}, flow_field));
  EXPECT_TRUE(within_small_budget(large, ReachableQuery{{}, 5}, reachable));
  EXPECT_FALSE(within_small_budget(large, ReachableQuery{{}, 50}, reachable));
  EXPECT_TRUE(within_small_budget(large, SightQuery{}, line_of_sight));
  EXPECT_FALSE(within_small_budget(large, SightQuery{.movement = {.size = 2}}, line_of_sight));
  EXPECT_FALSE(within_small_budget(large, ValidateQuery{std::vector<Point>(6000)}, validate_route));
  EXPECT_FALSE(within_small_budget(large, NearestQuery{{}, Point{}}, nearest_open));
  EXPECT_FALSE(within_small_budget(large, MatrixQuery{{Point{}}, {Point{}}}, cost_matrix));
  EXPECT_FALSE(within_small_budget(large, ChokepointsQuery{{pair}}, chokepoints));
}

TEST(Chokepoints, AreEveryCellOfALongSnake) {
  constexpr int kSide = 601;
  Field field{kSide, kSide, std::vector<double>(std::size_t{kSide} * kSide, 1)};
  for (int y = 1; y < kSide; y += 2) {
    for (int x = 0; x < kSide; ++x) field[{x, y}] = x == (y % 4 == 1 ? kSide - 1 : 0) ? 1 : 0;
  }
  const IndexedGrid indexed(grid_of(field));
  const auto answer = chokepoints(indexed, {{{{0, 0}, {kSide - 1, kSide - 1}}}});
  EXPECT_EQ(answer->cells.size(), indexed.grid().open_cells());
}

}  // namespace
}  // namespace gridpath::test
