// The rules of worlds on small drawn maps, and what is refused.
#include <gmock/gmock.h>

#include "core/query/locate.hpp"
#include "random_world.hpp"

namespace gridpath::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

GridData open_data(int width, int height, Geometry geometry, Diagonal rule = Diagonal::never) {
  const std::size_t cells = std::size_t{1} * width * height * std::max(geometry.floors, 1);
  return {width, height, rule, Legend(), std::vector<TerrainId>(cells), geometry};
}

GridPtr open_world(int width, int height, Geometry geometry = {}, Diagonal rule = Diagonal::never) {
  return *Grid::create(open_data(width, height, geometry, rule));
}

Expected<Edited> edit(const GridPtr& grid, PassageEdits passages) {
  return apply_edits(*grid, *grid, {.passages = std::move(passages)});
}

GridPtr walled(const GridPtr& grid, Rect cells) {
  return apply_edits(*grid, *grid, {.edits = {{cells, "wall"}}})->grid;
}

PathAnswer path(const GridPtr& grid, Point start, Point goal, Shape shape = Shape::cells) {
  return *find_path(IndexedGrid(grid), {.start = start, .goal = goal, .shape = shape});
}

bool sees(const GridPtr& grid, Point a, Point b) {
  return !line_of_sight(IndexedGrid(grid), {a, b})->blocked_at;
}

RouteFault fault_of(const GridPtr& grid, std::vector<Point> waypoints, bool smooth = false) {
  return validate_route(IndexedGrid(grid), {std::move(waypoints), smooth})->reason;
}

TEST(Hexes, DistancesOnOpenGroundAreThoseOfCubeCoordinates) {
  for (int kind = 1; kind <= 4; ++kind) {
    const bool pointy = kind <= 2;
    const auto axial = [&](Point p) {
      if (!pointy) std::swap(p.x, p.y);
      const int odd = p.y & 1;
      return Point{p.x - (kind % 2 == 1 ? p.y - odd : p.y + odd) / 2, p.y};
    };
    const IndexedGrid hexes(
        open_world(9, 8, {.layout = static_cast<CellLayout>(kind), .top_left = {-3, -5}}));
    const Lattice& lattice = hexes.grid().lattice();
    const std::vector<Point> cells = all_cells({9, 8});
    const std::vector<Cost> costs = cost_matrix(hexes, {cells, cells})->costs;
    for (std::size_t i = 0; i < costs.size(); ++i) {
      const Point gap = axial(lattice.address_of(cells[i / cells.size()])) -
                        axial(lattice.address_of(cells[i % cells.size()]));
      ASSERT_EQ(2 * units(costs[i]), std::abs(gap.x) + std::abs(gap.y) + std::abs(gap.x + gap.y));
    }
  }
}

TEST(Hexes, ALineAlongAnEdgeNeedsBothSidesButSightMayFollowTheMapsEdge) {
  const GridPtr hexes = open_world(3, 3, {CellLayout::hex_odd_r});
  EXPECT_TRUE(sees(hexes, {1, 0}, {1, 2}));
  EXPECT_FALSE(sees(walled(hexes, {0, 1, 1, 1}), {1, 0}, {1, 2}));
  EXPECT_FALSE(sees(walled(hexes, {1, 1, 1, 1}), {1, 0}, {1, 2}));
  EXPECT_TRUE(sees(hexes, {0, 0}, {0, 2}));
  EXPECT_THAT(path(hexes, {0, 0}, {0, 2}, Shape::smooth).waypoints,
              ElementsAre(Point{0, 0}, Point{0, 1}, Point{0, 2}));
}

TEST(Links, APortalBehindTheStartIsTakenAndKeptBySmoothing) {
  const GridPtr grid = edit(open_world(40, 3), {.links = {{"portal", {0, 0}, {37, 2}, 500}}})->grid;
  const PathAnswer answer = path(grid, {4, 1}, {39, 1}, Shape::smooth);
  EXPECT_EQ(units(answer.cost), 8.5);
  EXPECT_THAT(answer.waypoints, ElementsAre(Point{4, 1}, Point{0, 0}, Point{37, 2}, Point{39, 1}));
  EXPECT_THAT(answer.jumps, ElementsAre(RouteJump{1, "portal"}));
  EXPECT_NEAR(answer.length.value_or(0), std::sqrt(17) + std::sqrt(5), 1e-9);
}

TEST(Links, AViaPointIsNotLostToALinkOverIt) {
  const GridPtr grid = edit(open_world(5, 1), {.links = {{"over", {0, 0}, {4, 0}}}})->grid;
  const auto answer =
      find_path(IndexedGrid(grid), {.start = {0, 0}, .goal = Point{4, 0}, .via = {{2, 0}}});
  EXPECT_EQ(answer->waypoints.size(), 5U);
  EXPECT_TRUE(answer->jumps.empty());
}

TEST(Links, OneThatCannotBeTakenIsBlockedAndAnyOtherLeapIsNotStraight) {
  const GridPtr grid =
      edit(open_world(5, 3), {.links = {{"drop", {0, 0}, {4, 1}, 1000, true}}})->grid;
  EXPECT_EQ(fault_of(grid, {{0, 0}, {4, 1}}), RouteFault::none);
  EXPECT_EQ(fault_of(grid, {{4, 1}, {0, 0}}), RouteFault::blocked);
  EXPECT_EQ(fault_of(grid, {{0, 0}, {3, 1}}), RouteFault::not_straight);
}

TEST(Links, AnUnknownTerrainIsAddedWithAWarning) {
  const auto edited =
      edit(open_world(3, 1), {.links = {{"a", {0, 0}, {2, 0}, 500, false, "gate"}}});
  EXPECT_THAT(edited->warnings, ElementsAre(HasSubstr("\"gate\"")));
  PathQuery query{.start = {0, 0}, .goal = Point{2, 0}};
  EXPECT_EQ(units(find_path(IndexedGrid(edited->grid), query)->cost), 0.5);
  query.movement.costs = {{"gate", kWall}};
  EXPECT_EQ(units(find_path(IndexedGrid(edited->grid), query)->cost), 2);
}

TEST(Barriers, ALedgeIsADeadEndWithoutASearchAndHidesNothing) {
  const GridPtr grid = edit(open_world(4, 1), {.barriers = {{{2, 0}, {1, 0}, true}}})->grid;
  const PathAnswer back = path(grid, {3, 0}, {0, 0});
  EXPECT_EQ(back.reason, PathReason::unreachable);
  EXPECT_EQ(back.stats.expanded, 0U);
  EXPECT_EQ(fault_of(grid, {{0, 0}, {3, 0}}, true), RouteFault::none);
  EXPECT_EQ(fault_of(grid, {{3, 0}, {0, 0}}, true), RouteFault::blocked);
  EXPECT_TRUE(sees(grid, {3, 0}, {0, 0}));
  EXPECT_FALSE(sees(edit(grid, {.barriers = {{{1, 0}, {2, 0}, true}}})->grid, {3, 0}, {0, 0}));
}

TEST(Barriers, AGridIsPlainAgainOnceTheLastIsGone) {
  const Barrier wall{{0, 0}, {1, 0}};
  const GridPtr grid = edit(open_world(2, 1), {.barriers = {wall, wall}})->grid;
  EXPECT_EQ(grid->barriers()->size(), 1U);
  EXPECT_EQ(refusal(find_path(IndexedGrid(grid),
                              {.start = {}, .goal = Point{}, .algorithm = Algorithm::jps}))
                .first,
            ErrorKind::unsupported);
  EXPECT_EQ(path(edit(grid, {.remove_barriers = {wall}})->grid, {0, 0}, {1, 0}).stats.algorithm,
            "jps");
}

TEST(Wrap, AStepAcrossTheSeamKeepsBothCellsAndSightGoesTheShorterWay) {
  const GridPtr globe = open_world(10, 1, {.wrap = Wrap::x});
  for (const Shape shape : {Shape::turns, Shape::smooth}) {
    EXPECT_THAT(path(globe, {2, 0}, {8, 0}, shape).waypoints,
                ElementsAre(Point{2, 0}, Point{0, 0}, Point{9, 0}, Point{8, 0}));
  }
  EXPECT_TRUE(sees(walled(globe, {5, 0, 1, 1}), {2, 0}, {8, 0}));
  EXPECT_FALSE(sees(walled(globe, {9, 0, 1, 1}), {2, 0}, {8, 0}));
}

TEST(Worlds, RefusalsNameWhatIsAtFault) {
  const GridPtr grid = open_world(3, 3, {.top_left = {-1, -1}, .floors = 2});
  const auto where = [&](PassageEdits passages) {
    return refusal(edit(grid, std::move(passages))).second;
  };
  const LinkEdit stairs{"stairs", {-1, -1}, address_on(1, {1, 1})};
  EXPECT_EQ(where({.links = {stairs}}), Location{});
  EXPECT_EQ(where({.links = {stairs, stairs}}), (Location{"links", 1U, "id"}));
  EXPECT_EQ(where({.links = {{"far", {0, 0}, {2, 0}}}}), (Location{"links", 0U, "to"}));
  EXPECT_EQ(where({.remove_links = {"absent"}}), (Location{"remove_links", 0U}));
  EXPECT_EQ(where({.barriers = {{{0, 0}, {1, 1}}}}), (Location{"barriers", 0U, "between"}));
  EXPECT_EQ(where({.barriers = {{{0, 0}, address_on(2, {0, 1})}}}),
            (Location{"barriers", 0U, "between", 1U}));

  PathQuery query{.start = {0, 0}, .goals = {{1, 1}, address_on(1, {0, 2})}};
  EXPECT_THAT(locate(grid->lattice(), query).value_or(EngineError{}).detail,
              HasSubstr("[0,2,1] is outside the 3x3 grid of 2 floors"));
  EXPECT_EQ(refusal(Grid::create(open_data(4, 3, {CellLayout::hex_odd_r, Wrap::y}))).second,
            Location{"wrap"});
  EXPECT_EQ(
      refusal(Grid::create(open_data(4, 3, {CellLayout::hex_odd_r}, Diagonal::always))).second,
      Location{"diagonal"});
}

TEST(Links, ACellHoldsAsManyAsThereAreMovesForAndNoMore) {
  PassageEdits passages;
  for (int x = 1; x <= static_cast<int>(Links::kMostAtACell); ++x)
    passages.links.push_back({std::to_string(x), {0, 0}, {x + 1, 0}});
  const GridPtr hub = edit(open_world(300, 1), passages)->grid;
  const auto field = flow_field(IndexedGrid(hub), {{{100, 0}}, Rect{0, 0, 1, 1}});
  EXPECT_EQ(field->links.at(0).id, "99");
  EXPECT_EQ(refusal(edit(hub, {.links = {{"more", {299, 0}, {0, 0}}}})).first,
            ErrorKind::too_large);
}

// Links on ground that the subgoal graph serves, with walls built on the very route.
TEST(Worlds, AnOlderIndexFindsDetoursAndNewWays) {
  int from_older_index = 0;
  for (int seed = 0; seed < 40; ++seed) {
    Random random(seed);
    const Field field = random_field(random, 40, 30, false);
    GridPtr grid = grid_of(field, kAllRules[seed % 2]);
    reference::World world{
        .width = 40, .height = 30, .rule = grid->diagonal(), .costs = field.costs};
    const auto number = [&](Point p) { return static_cast<int>(field.index(p)); };
    PassageEdits passages;
    for (int n = 0; n < 4; ++n) {
      const LinkEdit link{
          std::to_string(n), {n, 2 * n}, {39 - 7 * n, random.between(10, 29)}, 2500, seed % 3 == 0};
      passages.links.push_back(link);
      world.links.push_back({link.id, number(link.from), number(link.to), 2.5, link.one_way});
    }
    auto indexed = std::make_shared<const IndexedGrid>(grid = edit(grid, passages)->grid);
    indexed->build_indexes();
    for (int round = 0; round < 12; ++round) {
      const Point start = random.open_cell(field);
      const Point goal = random.open_cell(field);
      const std::vector<Point> old = path(grid, start, goal).waypoints;
      const bool opens = seed % 4 == 0 && round % 2 == 0;
      const Point changed = old.empty() || opens ? random.cell(field) : old[old.size() / 2];
      world.costs[number(changed)] = opens ? 1 : 0;
      indexed = indexed->next(
          grid = *grid->patched({.runs = {{changed, 1, static_cast<TerrainId>(opens ? 0 : 1)}}}));
      earn_every_method(*indexed);
      const auto answer = find_path(*indexed, {.start = start, .goal = goal});
      ASSERT_TRUE(costs_the_same(
          answer->cost, reference::Steps(world, 1).costs_from(number(start))[number(goal)]))
          << seed;
      ASSERT_TRUE(answer->waypoints.empty() ||
                  validate_route(*indexed, {answer->waypoints})->cost == answer->cost)
          << seed;
      from_older_index += answer->stats.algorithm == "older_index" ? 1 : 0;
    }
  }
  EXPECT_GT(from_older_index, 150);
}

}  // namespace
}  // namespace gridpath::test
