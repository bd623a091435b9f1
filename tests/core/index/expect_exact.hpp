// Holds an index against the reference Dijkstra.
#pragma once

#include <gmock/gmock.h>

#include "core/grid/movement.hpp"
#include "core/index/index.hpp"
#include "invariants.hpp"
#include "tests/support/sketch.hpp"

namespace gridpath::test {

inline bool only_real_turns(const std::vector<Point>& turns) {
  const auto heading = [&](std::size_t i) { return unit_step(turns[i] - turns[i - 1]); };
  for (std::size_t i = 1; i < turns.size(); ++i) {
    if (turns[i] == turns[i - 1] || (i > 1 && heading(i) == heading(i - 1))) return false;
  }
  return true;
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
