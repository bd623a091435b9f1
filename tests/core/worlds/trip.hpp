// One random path query on a random world, and what the oracle says of it.
#pragma once

#include "core/query/path/followed_route.hpp"
#include "core/query/unit/unit_grid.hpp"
#include "core/search/turns.hpp"
#include "random_world.hpp"
#include "tactics_oracle.hpp"

namespace gridpath::test {

class Trip {
 public:
  enum Fields { bare, options, tactics };

  Trip(RandomWorld& world, Fields fields) : world_(world) {
    Random& random = world.random;
    query.start = world.point(world.cell());
    query.keep_turns = true;
    query.shape = static_cast<Shape>(random.between(0, 3));
    if (random.percent(30))
      query.algorithm = random.percent(50) ? Algorithm::astar : Algorithm::dijkstra;
    const int goals = fields != bare && random.percent(25) ? random.between(2, 20) : 1;
    for (int n = 0; n < goals; ++n) query.goals.push_back(world.point(world.cell()));
    if (fields == bare) return;
    query.movement = world.movement();
    if (random.percent(25)) query.range = random.between(0, 4);
    query.flee = query.range && random.percent(30);
    query.partial = random.percent(25);
    if (!query.partial && random.percent(20)) query.via = {world.point(world.cell())};
    if (fields == tactics) add_tactics();
  }

  // Returns what answered.
  std::string_view check() {
    start_ = world_.number(query.start);
    seen_ = world_.seen_by(query.movement, start_);
    steps_.emplace(seen_, query.movement.size);
    may_stop_ = stopping_places(world_, seen_, query.no_stop, query.movement.size);
    const auto answer = find_path(*world_.indexed, query, world_.context());
    if (query.algorithm == Algorithm::jps && !answer &&
        answer.error().kind == ErrorKind::unsupported)
      return "";
    EXPECT_TRUE(answer) << answer.error().detail;
    if (!answer) return "";
    SCOPED_TRACE(testing::Message()
                 << answer->stats.algorithm << ", size " << query.movement.size.width << "x"
                 << query.movement.size.height << ", prefer " << name_of(query.prefer));
    check(*answer, ends_of(query.goals));
    if (query.count) check_routes(*answer);
    return answer->stats.algorithm;
  }

  PathQuery query;

 private:
  void add_tactics() {
    Random& random = world_.random;
    query.prefer = static_cast<Prefer>(random.between(0, 2));
    if (random.percent(10)) query.algorithm = Algorithm::jps;
    query.movement.leave_wall = random.percent(25);
    if (query.movement.leave_wall)
      query.start = world_.point(random.between(0, world_.count() - 1));
    for (int n = random.percent(35) ? random.between(1, 1 + world_.count() / 4) : 0; n > 0; --n) {
      query.no_stop.push_back(world_.point(world_.cell()));
    }
    if (!query.via.empty() && random.percent(50)) query.via.push_back(world_.point(world_.cell()));
    if (query.range || random.percent(50)) {
      if (!query.flee && random.percent(40)) query.count = random.between(1, 6);
      return;
    }
    query.goals.clear();
    query.target = {world_.rect(random.percent(90) ? 3 : 12), random.between(0, 9) / 2.0,
                    static_cast<Metric>(random.between(0, 2)), random.percent(50)};
  }

  std::vector<bool> ends_of(const std::vector<Point>& goals) const {
    std::vector<bool> ends(world_.count());
    if (query.target) ends = in_reach_of(world_, seen_, *query.target, query.movement);
    for (const Point goal : goals) {
      ends[world_.number(goal)] = true;
      if (!query.range) continue;
      const std::vector<int> steps =
          reference::Drawing(seen_).steps_from(world_.number(goal), *query.range);
      for (std::size_t cell = 0; cell < ends.size(); ++cell) {
        if (steps[cell] >= 0) ends[cell] = true;
      }
    }
    for (std::size_t cell = 0; cell < ends.size(); ++cell)
      ends[cell] = ends[cell] != query.flee && may_stop_[cell];
    return ends;
  }

  std::vector<int> stops() const {
    std::vector<int> cells{start_};
    for (const Point stop : query.via) cells.push_back(world_.number(stop));
    return cells;
  }

  double cheapest_to(const std::vector<bool>& ends) const {
    const std::vector<int> cells = stops();
    double so_far = 0;
    for (std::size_t i = 1; i < cells.size(); ++i)
      so_far += steps_->costs_from(cells[i - 1])[cells[i]];
    return so_far + least_among(steps_->costs_from(cells.back()), ends);
  }

  void check(const PathAnswer& answer, std::vector<bool> ends) {
    const bool is_exact = query.algorithm != Algorithm::dfs;
    const double cheapest = cheapest_to(ends);
    ASSERT_EQ(answer.status == PathStatus::found, cheapest != kUnreachable) << cheapest;
    const std::vector<double> costs = steps_->costs_from(start_);
    ASSERT_EQ(
        answer.status == PathStatus::partial,
        query.partial && cheapest == kUnreachable && least_among(costs, may_stop_) != kUnreachable);
    if (answer.cost == kNoCost) return;
    const int end = world_.number(answer.turns.back());
    ASSERT_TRUE(answer.status == PathStatus::found ? ends[end] : may_stop_[end]);
    if (is_exact) {
      ASSERT_TRUE(
          costs_the_same(answer.cost, answer.status == PathStatus::found ? cheapest : costs[end]));
      if (answer.status == PathStatus::partial) check_partial(end, costs);
    }
    check_route(answer);
    if (query.prefer != Prefer::fewest_turns) return;
    if (answer.status == PathStatus::partial || query.count) {
      if (answer.status == PathStatus::found) ends = ends_of({query.goals.at(*answer.goal_index)});
      if (answer.status == PathStatus::partial) ends[end] = true;
    }
    EXPECT_EQ(runs_along(*steps_, cells_of(answer)), fewest_runs(*steps_, stops(), ends));
  }

  std::vector<int> cells_of(const PathAnswer& answer) {
    const auto unit = unit_grid_for(world_.indexed->grid_ptr(), query.movement, {&query.start, 1},
                                    world_.context());
    std::vector<int> cells;
    for (const Point cell : cells_along(unit->grid(), unit->rule(), answer.turns))
      cells.push_back(world_.number(cell));
    return cells;
  }

  void check_routes(const PathAnswer& answer) {
    std::vector<std::pair<double, std::size_t>> ranked;
    for (std::size_t goal = 0; goal < query.goals.size(); ++goal) {
      const double cost = cheapest_to(ends_of({query.goals[goal]}));
      if (cost != kUnreachable) ranked.emplace_back(std::round(cost * 1e6), goal);
    }
    std::ranges::sort(ranked);
    ASSERT_EQ(answer.routes.size(), std::min(ranked.size(), *query.count));
    for (std::size_t i = 0; i < answer.routes.size(); ++i) {
      ASSERT_EQ(answer.routes[i].goal_index, ranked[i].second);
      check(answer.routes[i], ends_of({query.goals[ranked[i].second]}));
    }
    EXPECT_TRUE(ranked.empty() || answer.waypoints == answer.routes[0].waypoints);
  }

  void check_partial(int end, const std::vector<double>& costs) const {
    const reference::Drawing drawing(seen_);
    std::vector<Point> goals = query.goals;
    if (query.target) for_each_in(query.target->rect, [&](Point cell) { goals.push_back(cell); });
    const auto remoteness = [&](int cell) {
      double least = kUnreachable;
      for (const Point goal : goals)
        least = std::min(least, drawing.distance(cell, world_.number(goal)));
      return query.flee ? -least : least;
    };
    for (int cell = 0; cell < world_.count(); ++cell) {
      if (costs[cell] == kUnreachable || !may_stop_[cell]) continue;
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
        *world_.indexed, {answer.waypoints, smooth, to_units(answer.cost), query.movement},
        world_.context());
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
      for (const auto& step : steps_->from(world_.number(answer.waypoints[i]))) {
        if (step.to == world_.number(answer.waypoints[i + 1]) && step.link == link)
          least = std::min(least, step.cost);
      }
      cost += least;
    }
    EXPECT_TRUE(costs_the_same(answer.cost, cost));
  }

  RandomWorld& world_;
  int start_ = 0;
  reference::World seen_;
  std::optional<reference::Steps> steps_;
  std::vector<bool> may_stop_;
};

}  // namespace gridpath::test
