// Seeded edits and path queries with every option, against the oracle.
#include <set>

#include "core/query/path/leg_finder.hpp"
#include "core/search/turns.hpp"
#include "world.hpp"

namespace gridpath::test {
namespace {

PathQuery random_query(World& world) {
  Random& random = world.random;
  PathQuery query{.start = world.cell(), .movement = world.movement(), .keep_turns = true};
  if (random.percent(70)) {
    query.goal = world.cell();
  } else {
    query.goals = world.cells(random.between(1, 12));
  }
  if (random.percent(20)) query.via = world.cells(random.between(1, 3));
  if (random.percent(35)) query.algorithm = static_cast<Algorithm>(random.between(1, 4));
  if (random.percent(30)) query.range = random.between(0, 4);
  if (random.percent(25)) query.max_cost = random.between(0, 60) / 2.0;
  query.shape = static_cast<Shape>(random.between(0, 3));
  query.flee = query.range && random.percent(30);
  query.partial = random.percent(35);
  query.deterministic = random.percent(15);
  return query;
}

// What the contract asks of one query, worked out from the costs of every cell.
class Expectation {
 public:
  Expectation(const World& world, const PathQuery& query)
      : field(unit_field(world.grid(), query.movement, {query.start})),
        rule(world.rule(query.movement)),
        goals(query.goal ? std::vector{*query.goal} : query.goals),
        query_(query) {
    if (field.at(query.start) == 0) return;
    cost = 0;
    Point at = query.start;
    for (const Point stop : query.via) {
      if (!add_leg(at, {stop}, 0, false)) return;
      at = stop;
    }
    found = add_leg(at, goals, query.range.value_or(0), query.flee);
  }

  static int gap_to(const std::vector<Point>& points, Point p, int (*measure)(Point, Point)) {
    int gap = std::numeric_limits<int>::max();
    for (const Point point : points) gap = std::min(gap, measure(point, p));
    return gap;
  }

  const Field field;
  const Diagonal rule;
  const std::vector<Point> goals;
  bool found = false;
  double cost = kUnreachable;  // Of the partial route, if none is found.
  bool too_dear = false;       // The leg that fell short has a route, but not within max_cost.

 private:
  bool add_leg(Point from, const std::vector<Point>& to, int range, bool flee) {
    const std::vector<double> costs = reference::costs_from(field, rule, from);
    const double budget = query_.max_cost.value_or(1e18) * (1 + 1e-9) - cost + 1e-9;
    double cheapest = kUnreachable;
    std::pair<int, double> nearest{std::numeric_limits<int>::max(), 0};
    for (const Point p : all_cells(field)) {
      const double here = costs[field.index(p)];
      if (here == kUnreachable) continue;
      if ((gap_to(to, p, king_steps) > range) == flee) cheapest = std::min(cheapest, here);
      const int gap = gap_to(to, p, squared_gap);
      if (here <= budget) nearest = std::min(nearest, {flee ? -gap : gap, here});
    }
    too_dear = cheapest != kUnreachable;
    cost += cheapest <= budget ? cheapest : nearest.second;
    return cheapest <= budget;
  }

  const PathQuery& query_;
};

void check_reason(const PathQuery& query, const Expectation& expected, const PathAnswer& answer) {
  const auto wall = [&](Point p) { return expected.field.at(p) == 0; };
  if (wall(query.start)) {
    EXPECT_EQ(answer.reason, PathReason::start_blocked);
  } else if (!query.range && std::all_of(expected.goals.begin(), expected.goals.end(), wall)) {
    EXPECT_EQ(answer.reason, PathReason::goal_blocked);
  } else if (query.via.empty() && !query.flee && !expected.found) {
    EXPECT_EQ(answer.reason, expected.too_dear ? PathReason::max_cost : PathReason::unreachable);
  }
  EXPECT_EQ(answer.reason == PathReason::none, answer.status == PathStatus::found);
}

void check_smooth(const Expectation& expected, const std::vector<Point>& cells,
                  const std::vector<Point>& waypoints) {
  const auto joinable = [&](Point a, Point b) {
    double dearest = 0;
    const auto last = std::find(cells.begin(), cells.end(), b);
    for (auto cell = std::find(cells.begin(), last, a); cell <= last; ++cell) {
      dearest = std::max(dearest, expected.field.at(*cell));
    }
    const double crossed = dearest_crossed(expected.field, expected.rule, a, b);
    return crossed != 0 && crossed <= dearest;
  };
  // On weighted ground, its price may be what rules a segment out. Rounding decides a tie.
  const IndexedGrid ground(grid_of(expected.field, expected.rule));
  const auto is_too_dear = [&](Point a, Point b) {
    if (ground.grid().uniform()) return false;
    const std::vector<Point> stretch(std::ranges::find(cells, a), std::ranges::find(cells, b) + 1);
    const double walked = walk(expected.field, expected.rule, stretch).value();
    const double price = units(validate_route(ground, {{a, b}, true})->cost);
    return price > walked || same_cost(price, walked);
  };
  for (std::size_t i = 1; i < waypoints.size(); ++i) {
    EXPECT_TRUE(joinable(waypoints[i - 1], waypoints[i])) << draw(expected.field, waypoints);
    EXPECT_FALSE(i > 1 && joinable(waypoints[i - 2], waypoints[i]) &&
                 !is_too_dear(waypoints[i - 2], waypoints[i]))
        << i;
  }
}

bool passes_in_order(const std::vector<Point>& route, const std::vector<Point>& stops) {
  auto at = route.begin();
  for (const Point stop : stops) at = std::find(at, route.end(), stop);
  return at != route.end();
}

void check_shape(const PathQuery& query, const Expectation& expected, const PathAnswer& answer) {
  const std::vector<Point> cells =
      cells_along(*grid_of(expected.field), Diagonal::always, answer.turns);
  EXPECT_EQ(answer.length.has_value(), query.shape == Shape::smooth);
  if (query.shape == Shape::cells) {
    EXPECT_EQ(answer.waypoints, cells);
  } else if (query.shape == Shape::turns) {
    EXPECT_EQ(answer.waypoints, answer.turns);
  } else if (query.shape == Shape::none) {
    EXPECT_TRUE(answer.waypoints.empty());
  } else {
    EXPECT_EQ(answer.waypoints.front(), cells.front());
    EXPECT_EQ(answer.waypoints.back(), cells.back());
    if (query.via.empty()) check_smooth(expected, cells, answer.waypoints);
  }
}

void check_arrival(const PathQuery& query, const Expectation& expected, const PathAnswer& answer) {
  const Point end = answer.turns.back();
  const int range = query.range.value_or(0);
  EXPECT_EQ(Expectation::gap_to(expected.goals, end, king_steps) > range, query.flee);
  EXPECT_TRUE(
      passes_in_order(query.shape == Shape::smooth
                          ? answer.waypoints
                          : cells_along(*grid_of(expected.field), Diagonal::always, answer.turns),
                      query.via));
  ASSERT_EQ(answer.goal_index.has_value(), !query.goals.empty() && !query.flee);
  if (answer.goal_index) {
    EXPECT_LE(king_steps(query.goals.at(answer.goal_index.value()), end), range);
  }
}

void check_answer(World& world, const PathQuery& query, const PathAnswer& answer) {
  const Expectation expected(world, query);
  const bool exact = query.algorithm != Algorithm::dfs;
  if (exact || !query.max_cost) {
    ASSERT_EQ(answer.status == PathStatus::found, expected.found) << draw(expected.field);
    check_reason(query, expected, answer);
  }
  if (answer.status != PathStatus::found && (!query.partial || expected.cost == kUnreachable)) {
    EXPECT_EQ(answer.status, PathStatus::no_path);
    EXPECT_EQ(answer.cost, kNoCost);
    EXPECT_TRUE(answer.waypoints.empty());
    return;
  }

  ASSERT_FALSE(answer.turns.empty());
  const Attempt route{&expected.field,     expected.rule, query.start,
                      answer.turns.back(), answer.turns,  units(answer.cost)};
  ASSERT_THAT(route, IsLegalRouteCosting(exact ? expected.cost : units(answer.cost)));
  EXPECT_LE(units(answer.cost), query.max_cost.value_or(kUnreachable) + 1e-5);
  check_shape(query, expected, answer);
  if (answer.status == PathStatus::found) check_arrival(query, expected, answer);
  EXPECT_TRUE(*route_holds(*world.indexed, query, answer, world.context()));  // Runs validate.
}

TEST(RandomPaths, AgreeWithTheOracleThroughEdits) {
  std::set<std::pair<std::string_view, PathStatus>> seen;
  for_many_worlds(150, 30, 22, [&](World& world) {
    const PathQuery query = random_query(world);
    const auto answer = find_path(*world.indexed, query, world.context());
    if (!answer) {
      EXPECT_EQ(query.algorithm, Algorithm::jps);
      EXPECT_EQ(answer.error().kind, ErrorKind::unsupported);
      return;
    }
    seen.insert({answer->stats.algorithm, answer->status});
    check_answer(world, query, *answer);
  });
  for (const std::string_view method :
       {"index", "older_index", "jps", "astar", "dijkstra", "dfs"}) {
    for (const PathStatus status : {PathStatus::found, PathStatus::partial, PathStatus::no_path}) {
      EXPECT_TRUE(seen.contains({method, status})) << method << " " << static_cast<int>(status);
    }
  }
}

TEST(RandomPaths, AreTheSameInAHurryAndWithoutACache) {
  int quick_answers = 0;
  int refusals = 0;
  for_many_worlds(40, 40, 70, [&](World& world) {
    PathQuery query = random_query(world);
    query.keep_turns = false;
    if (world.random.percent(20)) query.max_expanded = world.random.between(0, 400);
    const auto plain = find_path(*world.indexed, query);
    if (world.random.percent(50)) (void)find_path(*world.indexed, query, world.context());
    const auto quick = within_small_budget(*world.indexed, query, find_path, world.context());
    ++(quick ? quick_answers : refusals);
    const auto answer = quick ? *quick : find_path(*world.indexed, query, world.context());
    ASSERT_EQ(refusal(answer), refusal(plain));
    if (!plain) return;
    EXPECT_EQ(answer->status, plain->status);
    EXPECT_EQ(answer->reason, plain->reason);
    EXPECT_EQ(answer->cost, plain->cost);
    if (is_free_to_choose(query)) return;  // Then equally cheap routes may differ.
    EXPECT_EQ(answer->waypoints, plain->waypoints);
    EXPECT_EQ(answer->goal_index, plain->goal_index);
  });
  EXPECT_GT(quick_answers, 100);
  EXPECT_GT(refusals, 100);
}

}  // namespace
}  // namespace gridpath::test
