// Holds an index against the reference Dijkstra.
#pragma once

#include <gmock/gmock.h>

#include "core/grid/movement.hpp"
#include "core/index/index.hpp"
#include "invariants.hpp"
#include "tests/support/sketch.hpp"

namespace gridpath::test {

// Small grids would be all core under the usual plan, so this draws one at random.
inline IndexPtr build_with_any_plan(const GridPtr& grid, Random& random) {
  constexpr std::size_t kPlenty = 1 << 26;
  const std::array<std::size_t, 4> label_bytes{0, 4'000, kPlenty, kPlenty};
  const std::array<indexing::NodeId, 5> core_sizes{0, 1, 6, 24, 100};
  const indexing::Plan plan{core_sizes[random.between(0, 4)], label_bytes[random.between(0, 3)],
                            random.percent(70) ? kPlenty : 0};
  const IndexOptions options;
  indexing::BuildControl control(options);
  indexing::Hierarchy hierarchy = build_hierarchy(*grid, plan, control).value();
  // Mostly none, or it would answer what the hierarchy is being tested on.
  hierarchy.local = {random.percent(20) ? 12 : 0, 6};
  return std::make_shared<Index>(grid, std::move(hierarchy));
}

inline bool only_real_turns(const std::vector<Point>& turns) {
  const auto heading = [&](std::size_t i) { return unit_step(turns[i] - turns[i - 1]); };
  for (std::size_t i = 1; i < turns.size(); ++i) {
    if (turns[i] == turns[i - 1] || (i > 1 && heading(i) == heading(i - 1))) return false;
  }
  return true;
}

// Routes to squares round a few goals, which may be walls.
inline void expect_exact_to_nearest(const Index& index, const Field& field, Random& random,
                                    Point start, const std::vector<double>& cheapest) {
  for (const int range : {0, 1, 2, random.between(3, 8), random.between(9, 30)}) {
    std::vector<Point> goals(random.percent(60) ? 1 : random.between(2, 5));
    for (Point& goal : goals) goal = random.cell(field);
    const auto in_range = [&](Point p) {
      return std::ranges::any_of(goals,
                                 [&](Point goal) { return steps_across(goal - p) <= range; });
    };
    double best = reference::kUnreachable;
    for (Point p; p.y < field.height; ++p.y) {
      for (p.x = 0; p.x < field.width; ++p.x) {
        if (cheapest[field.index(p)] < best && in_range(p)) best = cheapest[field.index(p)];
      }
    }
    const Route route = index.route_to_nearest(start, goals, range);
    const Point end = route.turns.empty() ? goals[0] : route.turns.back();
    ASSERT_THAT(attempt(field, index.grid()->diagonal(), start, end, route),
                IsLegalRouteCosting(best))
        << "range " << range;
    ASSERT_TRUE(in_range(end) && only_real_turns(route.turns)) << draw(field, route.turns);
  }
}

// Checks the invariants, and then routes, costs and a matrix between random cells. Some goals are
// near a start, where routes stay below the core, and some are walls.
inline void expect_exact(const Index& index, const Field& field, Random& random, int starts = 3,
                         int goals = 16) {
  ASSERT_EQ(check_hierarchy(*index.grid(), index.hierarchy()), std::nullopt);
  const Diagonal rule = index.grid()->diagonal();
  std::vector<Point> sources(starts);
  std::vector<Point> targets;
  for (Point& source : sources) source = random.open_cell(field);
  for (int i = 0; i < goals; ++i) {
    const Point near = sources[i % starts] + Point{random.between(-6, 6), random.between(-6, 6)};
    targets.push_back(i % 4 == 0 && index.grid()->contains(near) ? near : random.open_cell(field));
  }
  const std::vector<Cost> matrix = index.matrix(sources, targets).value();

  auto entry = matrix.begin();
  for (const Point start : sources) {
    const std::vector<double> cheapest = reference::costs_from(field, rule, start);
    expect_exact_to_nearest(index, field, random, start, cheapest);
    for (const Point goal : targets) {
      const Route route = index.route(start, goal);
      ASSERT_THAT(attempt(field, rule, start, goal, route),
                  IsLegalRouteCosting(cheapest[field.index(goal)]));
      ASSERT_TRUE(only_real_turns(route.turns)) << draw(field, route.turns);
      ASSERT_EQ(index.cost(start, goal), route.cost);
      ASSERT_EQ(*entry++, route.cost);
    }
  }
}

}  // namespace gridpath::test
