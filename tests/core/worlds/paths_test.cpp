// Paths on seeded worlds of every kind, by every method, against the oracle.
#include "random_world.hpp"

namespace gridpath::test {
namespace {

using reference::Drawing;
using reference::Steps;

// One random query, and what the oracle says of it.
class Trip {
 public:
  Trip(RandomWorld& world, bool with_options) : world_(world), start_(world.cell()) {
    Random& random = world.random;
    query.start = world.point(start_);
    query.keep_turns = true;
    query.shape = static_cast<Shape>(random.between(0, 3));
    if (random.percent(30))
      query.algorithm = random.percent(50) ? Algorithm::astar : Algorithm::dijkstra;
    const int goals = with_options && random.percent(25) ? random.between(2, 20) : 1;
    for (int n = 0; n < goals; ++n) query.goals.push_back(world.point(world.cell()));
    if (with_options) {
      query.movement = world.movement();
      if (random.percent(25)) query.range = random.between(0, 4);
      query.flee = query.range && random.percent(30);
      query.partial = random.percent(25);
      if (!query.partial && random.percent(20)) query.via = {world.point(world.cell())};
    }
    seen_ = world.seen_by(query.movement, start_);
    steps_.emplace(seen_, query.movement.size);
  }

  // Returns what answered.
  std::string_view check() {
    const auto answer = find_path(*world_.indexed, query, world_.context());
    EXPECT_TRUE(answer) << answer.error().detail;
    if (!answer) return "";
    SCOPED_TRACE(testing::Message() << answer->stats.algorithm << ", size " << query.movement.size);
    check(*answer);
    return answer->stats.algorithm;
  }

  PathQuery query;

 private:
  void check(const PathAnswer& answer) {
    const int last_stop = query.via.empty() ? start_ : world_.number(query.via[0]);
    const double so_far = steps_->costs_from(start_)[last_stop];
    const std::vector<double> costs = steps_->costs_from(last_stop);
    const double cheapest = so_far + cheapest_end(costs);
    ASSERT_EQ(answer.status == PathStatus::found, cheapest != kUnreachable) << cheapest;
    if (answer.status == PathStatus::found && query.algorithm != Algorithm::dfs) {
      ASSERT_TRUE(costs_the_same(answer.cost, cheapest));
    }
    ASSERT_EQ(answer.status == PathStatus::partial,
              query.partial && cheapest == kUnreachable && steps_->fits(start_));
    if (answer.status == PathStatus::partial && query.algorithm != Algorithm::dfs)
      check_partial(answer, costs);
    if (answer.cost != kNoCost) check_route(answer);
  }

  double cheapest_end(const std::vector<double>& costs) const {
    std::vector<bool> in_range(costs.size());
    for (const Point goal : query.goals) {
      in_range[world_.number(goal)] = true;
      if (!query.range) continue;
      const std::vector<int> steps = Drawing(seen_).steps_from(world_.number(goal));
      for (std::size_t cell = 0; cell < costs.size(); ++cell) {
        if (steps[cell] >= 0 && steps[cell] <= *query.range) in_range[cell] = true;
      }
    }
    double cheapest = kUnreachable;
    for (std::size_t cell = 0; cell < costs.size(); ++cell) {
      if (in_range[cell] != query.flee) cheapest = std::min(cheapest, costs[cell]);
    }
    return cheapest;
  }

  void check_partial(const PathAnswer& answer, const std::vector<double>& costs) const {
    const Drawing drawing(seen_);
    const auto remoteness = [&](int cell) {
      double least = kUnreachable;
      for (const Point goal : query.goals)
        least = std::min(least, drawing.distance(cell, world_.number(goal)));
      return query.flee ? -least : least;
    };
    const int end = world_.number(answer.turns.back());
    ASSERT_TRUE(costs_the_same(answer.cost, costs[end]));
    for (int cell = 0; cell < world_.count(); ++cell) {
      if (costs[cell] == kUnreachable) continue;
      const double further = remoteness(cell) - remoteness(end);
      ASSERT_GT(further, -1e-9) << cell;
      ASSERT_TRUE(further > 1e-9 || costs[cell] >= costs[end] * (1 - 1e-6)) << cell;
    }
  }

  void check_route(const PathAnswer& answer) {
    EXPECT_TRUE(*route_holds(*world_.indexed, query, answer, world_.context()));
    if (query.shape == Shape::none) return;
    ASSERT_EQ(answer.waypoints.front(), query.start);
    ASSERT_EQ(answer.waypoints.back(), answer.turns.back());
    const bool smooth = query.shape == Shape::smooth;
    const auto verdict = validate_route(
        *world_.indexed, {answer.waypoints, smooth, {}, query.movement}, world_.context());
    ASSERT_EQ(verdict->reason, RouteFault::none) << verdict->failed_at;
    EXPECT_TRUE(smooth || verdict->cost == answer.cost);
    for (const RouteJump& jump : answer.jumps) {
      const int to = world_.number(answer.waypoints.at(jump.at + 1));
      EXPECT_TRUE(std::ranges::any_of(
          steps_->from(world_.number(answer.waypoints[jump.at])),
          [&](const auto& step) { return step.to == to && step.link == jump.link; }));
    }
    if (query.shape == Shape::cells) check_cells(answer);
  }

  // Each step is the one that the answer says: a link only where it names one.
  void check_cells(const PathAnswer& answer) const {
    double cost = 0;
    for (std::size_t i = 0; i + 1 < answer.waypoints.size(); ++i) {
      const auto jump = std::ranges::find(answer.jumps, i, &RouteJump::at);
      const std::string link = jump != answer.jumps.end() ? jump->link : "";
      double least = kUnreachable;
      for (const Steps::Step& step : steps_->from(world_.number(answer.waypoints[i]))) {
        if (step.to == world_.number(answer.waypoints[i + 1]) && step.link == link)
          least = std::min(least, step.cost);
      }
      cost += least;
    }
    EXPECT_TRUE(costs_the_same(answer.cost, cost));
  }

  RandomWorld& world_;
  int start_;
  reference::World seen_;
  std::optional<Steps> steps_;
};

TEST(Worlds, PathsWithAnyOptionsAgreeWithTheOracle) {
  std::map<std::string_view, int> methods;
  for_random_worlds(300, 16, {12, 10},
                    [&](RandomWorld& world) { ++methods[Trip(world, true).check()]; });
  for (const char* method : {"index", "older_index", "astar", "dijkstra"}) {
    EXPECT_GT(methods[method], 20) << method;
  }
}

// Wide enough for several tiles, of the labels and of the overlay.
TEST(Worlds, LongPathsAgreeWithTheOracle) {
  std::map<std::string_view, int> methods;
  for (const Point most : {Point{150, 12}, Point{10, 80}, Point{44, 44}}) {
    for_random_worlds(30, 12, most,
                      [&](RandomWorld& world) { ++methods[Trip(world, false).check()]; });
  }
  for_random_worlds(60, 12, {60, 30}, [&](RandomWorld& world) {
    if (!Overlay::serves(world.grid())) return;
    if (!world.indexed->view() || world.indexed->view()->built().index) {
      world.indexed->attach({nullptr, Overlay::build(world.indexed->grid_ptr(), 1U << 30)});
    }
    ++methods[Trip(world, false).check()];
  });
  for (const char* method : {"index", "older_index", "overlay", "astar"}) {
    EXPECT_GT(methods[method], 20) << method;
  }
}

TEST(Worlds, DfsGivesLegalRoutesAtTheCostThatItStates) {
  for_random_worlds(200, 6, {9, 9}, [](RandomWorld& world) {
    Trip trip(world, true);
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
