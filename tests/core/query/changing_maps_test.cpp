// Seeded edits, forks and options on maps large enough for every method, against the oracle.
#include <map>

#include "world.hpp"

namespace gridpath::test {
namespace {

using Tally = std::map<std::string_view, int>;

struct Match {
  Field field;
  IndexedGridPtr indexed;

  void paint(Random& random, std::span<const double> paints, int boxes) {
    paint_boxes(field, random, paints, boxes);
    indexed = indexed->next(grid_of(field, indexed->grid().diagonal()));
  }
  Match fork() const { return {field, indexed->branch(indexed->grid_ptr())}; }
};

Match indexed_match(Field field, Diagonal rule) {
  Match match{std::move(field)};
  match.indexed = std::make_shared<IndexedGrid>(grid_of(match.field, rule));
  match.indexed->build_indexes();
  return match;
}

// A cell graph takes seconds to contract at these sizes, so such maps get only the overlay.
Match match_with_overlay(Field field, Diagonal rule) {
  Match match{std::move(field)};
  match.indexed = std::make_shared<IndexedGrid>(grid_of(match.field, rule));
  match.indexed->attach({.overlay = Overlay::build(match.indexed->grid_ptr(), SIZE_MAX)});
  return match;
}

Movement random_movement(Random& random, const Field& field) {
  Movement movement;
  if (random.percent(15)) movement.size = 2;
  if (random.percent(15)) movement.costs = {{random.percent(50) ? "#" : "3", 2000}};
  for (int n = random.percent(20) ? 200 : 0; n > 0; --n) {
    movement.avoid.push_back(random.cell(field));
  }
  return movement;
}

double cheapest_in_range(const Field& field, const std::vector<double>& costs,
                         const PathQuery& query) {
  const int range = query.range.value_or(0);
  double least = kUnreachable;
  for (const Point goal : query.goals) {
    for (int n = 0; n < (2 * range + 1) * (2 * range + 1); ++n) {
      const Point cell = goal + Point{n % (2 * range + 1) - range, n / (2 * range + 1) - range};
      if (field.at(cell) != 0) least = std::min(least, costs[field.index(cell)]);
    }
  }
  return least;
}

// Paths and a matrix from one start, whose costs the oracle has.
void check_queries(const Match& match, const Movement& movement, Random& random, QueryCache& cache,
                   Tally& tally) {
  const Grid& grid = match.indexed->grid();
  const Point start = random.open_cell(match.field);
  const Field field =
      movement.changes_no_cell() ? match.field : unit_field(grid, movement, {start});
  if (field.at(start) == 0) return;
  const std::vector<double> costs = reference::costs_from(field, grid.diagonal(), start);

  std::vector<Point> targets;
  for (int trip = 0; trip < 16; ++trip) {
    PathQuery query{.start = start, .shape = Shape::turns, .movement = movement};
    query.goals.resize(random.percent(15) ? 3 : 1);
    for (Point& goal : query.goals) targets.push_back(goal = random.open_cell(field));
    if (random.percent(15)) query.range = random.between(1, 8);
    earn_every_method(*match.indexed);
    const PathAnswer answer = *find_path(*match.indexed, query, {.cache = &cache});
    const Point end = answer.waypoints.empty() ? start : answer.waypoints.back();
    const Attempt route{&field, grid.diagonal(), start, end, answer.waypoints, units(answer.cost)};
    ASSERT_THAT(route, IsLegalRouteCosting(cheapest_in_range(field, costs, query)));
    if (answer.status != PathStatus::found) continue;
    ASSERT_LE(king_steps(end, query.goals.at(answer.goal_index.value_or(3))),
              query.range.value_or(0));
    ++tally[answer.stats.algorithm];
  }
  const auto matrix = cost_matrix(*match.indexed, {{start}, targets, movement}, {.cache = &cache});
  for (std::size_t i = 0; i < targets.size(); ++i) {
    ASSERT_PRED2(same_cost, units(matrix->costs[i]), costs[field.index(targets[i])]);
  }
}

void play(const Match& base, std::span<const double> paints, Random& random, Tally& tally) {
  QueryCache cache(std::size_t{64} << 20);
  std::vector matches{base.fork(), base.fork(), base.fork()};
  for (int round = 0; round < 8 && !testing::Test::HasFailure(); ++round) {
    SCOPED_TRACE("round " + std::to_string(round));
    Match& match = matches[random.between(0, 2)];
    if (random.percent(15)) match = matches[random.between(0, 2)].fork();
    match.paint(random, paints, random.between(1, 2));
    check_queries(match, random_movement(random, match.field), random, cache, tally);
  }
}

Field large_field(Random& random, int seed, bool weighted) {
  return random_field(random, random.between(100, 400), random.between(100, 400),
                      static_cast<Layout>(1 + seed % 4), weighted);
}

int total(const Tally& tally) {
  int sum = 0;
  for (const auto& [method, count] : tally) sum += count;
  return sum;
}

TEST(ChangingMaps, WallsAreAnsweredFromTheOlderIndex) {
  Tally tally;
  for (int seed = 0; seed < 8; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random(seed);
    const Match base = indexed_match(large_field(random, seed / 2, false), kAllRules[seed % 2]);
    play(base, std::array{0.0, 1.0}, random, tally);
  }
  EXPECT_GT(tally["older_index"], total(tally) / 2) << testing::PrintToString(tally);
}

TEST(ChangingMaps, PaintedGroundIsAnsweredFromTheOlderIndexOrTheOverlay) {
  Tally tally;
  for (int seed = 8; seed < 16; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random(seed);
    const Match base = indexed_match(large_field(random, seed / 2, false), kAllRules[seed % 2]);
    play(base, std::vector<double>{0, 3, 0.5}, random, tally);
  }
  EXPECT_GT(tally["older_index"], total(tally) / 3) << testing::PrintToString(tally);
  EXPECT_GT(tally["overlay"], total(tally) / 20) << testing::PrintToString(tally);
}

TEST(ChangingMaps, WeightedGroundIsAnsweredFromTheOverlay) {
  Tally tally;
  for (int seed = 16; seed < 24; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random(seed);
    const Match base = match_with_overlay(large_field(random, seed / 2, true), kAllRules[seed % 4]);
    play(base, std::vector<double>{0, 1, 3, 0.5}, random, tally);
  }
  EXPECT_GT(tally["overlay"], total(tally) / 2) << testing::PrintToString(tally);
}

TEST(ChangingMaps, AWeightedIndexServesLaterVersions) {
  Tally tally;
  for (int seed = 24; seed < 28; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random(seed);
    const Field field = random_field(random, 100, 100, Layout::rooms, true);
    play(indexed_match(field, kAllRules[seed % 4]), std::vector<double>{0, 1, 3, 0.5}, random,
         tally);
  }
  EXPECT_GT(tally["older_index"], total(tally) / 4) << testing::PrintToString(tally);
}

TEST(ChangingMaps, NamedAlgorithmsAndDeterministicIgnoreIndexes) {
  Random random(1);
  Match match =
      indexed_match(random_field(random, 120, 120, Layout::rooms, false), Diagonal::never);
  match.paint(random, std::vector<double>{0, 3, 0.5}, 6);
  const IndexedGrid bare(match.indexed->grid_ptr());
  for (int trip = 0; trip < 40; ++trip) {
    const PathQuery query{.start = random.open_cell(match.field),
                          .goal = random.open_cell(match.field),
                          .algorithm = trip % 2 == 0 ? Algorithm::astar : Algorithm::automatic,
                          .deterministic = trip % 2 == 1};
    EXPECT_EQ(find_path(*match.indexed, query)->waypoints, find_path(bare, query)->waypoints);
  }
}

class Lineages : public testing::Test {
 protected:
  static std::string_view method(const IndexedGrid& indexed, Movement movement = {},
                                 QueryCache* cache = nullptr) {
    const PathQuery query{.start = {0, 0}, .goal = Point{30, 0}, .movement = std::move(movement)};
    return find_path(indexed, query, {.cache = cache})->stats.algorithm;
  }
  GridPtr walled(Point at) const {
    return *base->grid().patched({.runs = {{at, 1, *base->grid().legend().resolve("wall")}}});
  }

  const IndexedGridPtr base = std::make_shared<IndexedGrid>(open_grid(40, 40));
};

TEST_F(Lineages, ForksEditedBeforeTheFirstBuildGetItsIndex) {
  const IndexedGridPtr early = base->branch(walled({9, 9}))->next(walled({9, 10}));
  EXPECT_EQ(method(*early), "jps");
  EXPECT_GT(base->lineage()->search_time().count(), 0);
  base->build_indexes();
  EXPECT_EQ(method(*early), "older_index");
}

TEST_F(Lineages, ABuildOfOneVersionServesTheNextButNotOtherForks) {
  base->build_indexes();
  const IndexedGridPtr other = base->branch(walled({5, 5}));
  const IndexedGridPtr built = base->branch(walled({9, 9}));
  const IndexedGridPtr later = built->next(walled({9, 10}));
  const Indexes indexes = built->build_indexes();
  EXPECT_EQ(method(*built), "index");
  EXPECT_EQ(later->view()->built(), indexes);
  EXPECT_EQ(other->view()->built(), base->own_indexes());
}

TEST_F(Lineages, OneIndexOfAUnitSizeServesEveryFork) {
  QueryCache cache(1 << 24);
  const IndexedGridPtr fork = base->branch(walled({9, 9}));
  EXPECT_EQ(method(*base, {.size = 2}, &cache), "jps");
  const std::vector<IndexedGridPtr> derived = base->lineage()->relatives();
  ASSERT_EQ(derived.size(), 1U);
  derived[0]->build_indexes();
  EXPECT_EQ(method(*base, {.size = 2}, &cache), "index");
  EXPECT_EQ(method(*fork, {.size = 2}, &cache), "older_index");
}

TEST_F(Lineages, AvoidedCellsOffTheRouteLeaveItToTheIndex) {
  base->build_indexes();
  EXPECT_EQ(method(*base, {.avoid = {{9, 9}, {20, 30}}}), "index");
}

}  // namespace
}  // namespace gridpath::test
