#include "core/index/query/local_search.hpp"

#include <random>

#include "core/index/query/route.hpp"

namespace gridpath::indexing {
namespace {

constexpr int kSamplePairs = 32;

// A query whose upward searches reach fewer nodes takes a few microseconds, and has nothing to
// gain.
constexpr std::uint64_t kSmallSearchSpace = 64;

Route search_directly(const Grid& grid, Point start, Point goal, const SearchLimits& limits) {
  if (jps_serves(grid, grid.diagonal())) {
    return jump_point_search(grid, grid.diagonal(), start, goal, limits);
  }
  return astar(grid, grid.diagonal(), start, {.goals = {&goal, 1}}, limits);
}

// How many nodes a direct search expands while upward searches reach `reached` nodes.
std::uint64_t in_expansions(const Grid& grid, std::uint64_t reached) {
  return jps_serves(grid, grid.diagonal()) ? reached / 2 : reached * 3;
}

// The budget worth one indexed query, if a direct search within it saves work at this distance.
std::optional<std::uint64_t> budget_that_pays(const Grid& grid, const Hierarchy& hierarchy,
                                              std::int32_t reach) {
  std::minstd_rand random(reach);
  const auto below = [&](std::int32_t bound) {
    return static_cast<std::int32_t>(random() % bound);
  };
  std::vector<std::pair<Point, Point>> pairs;
  std::uint64_t reached = 0;
  for (int tries = 0; tries < 200 * kSamplePairs && pairs.size() < kSamplePairs; ++tries) {
    const Point start{below(grid.width()), below(grid.height())};
    const Point goal = start + Point{below(2 * reach + 1) - reach, below(2 * reach + 1) - reach};
    if (2 * steps_across(goal - start) <= reach || !can_stand(grid, start) ||
        !can_stand(grid, goal)) {
      continue;
    }
    const Route route = find_route(grid, hierarchy, start, goal, {});
    if (route.expanded == 0) continue;
    reached += route.expanded;
    pairs.emplace_back(start, goal);
  }
  if (reached <= kSmallSearchSpace * pairs.size()) return std::nullopt;

  const std::uint64_t budget = in_expansions(grid, reached / pairs.size());
  std::uint64_t work = 0;
  for (const auto& [start, goal] : pairs) {
    const Route route = search_directly(grid, start, goal, {.max_expanded = budget});
    work += route.expanded + (route.outcome == Outcome::found ? 0 : budget);
  }
  return work < budget * pairs.size() ? std::optional(budget) : std::nullopt;
}

}  // namespace

std::optional<Route> LocalSearch::find(const Grid& grid, Point start, Point goal,
                                       IndexTrace trace) const {
  if (steps_across(goal - start) > reach) return std::nullopt;
  Route route =
      search_directly(grid, start, goal,
                      {.max_expanded = budget, .trace = trace.cells, .trace_limit = trace.limit});
  if (route.outcome != Outcome::found) return std::nullopt;
  return route;
}

LocalSearch choose_local_search(const Grid& grid, const Hierarchy& hierarchy,
                                BuildControl& control) {
  constexpr std::size_t kWorkOfASample = 1'000'000;
  LocalSearch chosen;
  if (grid.links() != nullptr) return chosen;  // They leave A* a poor estimate.
  for (std::int32_t reach = 16; reach < 2 * std::max(grid.width(), grid.height()); reach *= 2) {
    if (!control.proceed(kWorkOfASample, 0)) break;
    const std::optional<std::uint64_t> budget = budget_that_pays(grid, hierarchy, reach);
    if (!budget) break;
    chosen = {reach, *budget};
  }
  return chosen;
}

}  // namespace gridpath::indexing
