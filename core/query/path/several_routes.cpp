// Prices the goals one at a time, the nearest over open ground first, and each only for a cost that
// would earn it a place. It stops once the estimate alone rules the rest out.
#include "core/query/path/several_routes.hpp"

#include <algorithm>
#include <set>

#include "core/grid/topology.hpp"
#include "core/query/checks.hpp"

namespace gridpath {
namespace {

using Ranked = std::pair<Cost, std::size_t>;  // And the index of its goal.

std::vector<Ranked> goals_by_estimate(const UnitGrid& unit, const PathQuery& query, Point from) {
  const Lattice& lattice = unit.grid().lattice();
  const std::int32_t range = std::min(query.range.value_or(0), kMaxRange);
  std::vector<Ranked> ranked;
  with_topology(unit.grid(), unit.rule(), [&](const auto& topology) {
    for (const Point goal : query.goals) {
      const Centre centre = lattice.centre(goal);
      ranked.emplace_back(topology.towards(CentreBox{centre, centre}, range)(from), ranked.size());
    }
  });
  std::ranges::sort(ranked);
  return ranked;
}

class RouteRanking {
 public:
  RouteRanking(const IndexedGrid& indexed, const PathQuery& query, const UnitGrid& unit,
               const QueryContext& context, const Deadline& deadline)
      : indexed_(indexed),
        query_(query),
        unit_(unit),
        context_(context),
        deadline_(deadline),
        one_(query) {
    one_.goals.clear();
    one_.partial = false;
    one_.trace = 0;
  }

  // `cheapest` is the answer without `count`, and has a route.
  Expected<PathAnswer> answer(PathAnswer cheapest) {
    expanded_ = cheapest.stats.expanded;
    std::vector<PathAnswer> routes;
    std::size_t waypoints = 0;
    for (const auto& [cost, goal] : cheapest_goals()) {
      PathAnswer route = run(one_, goal);
      if (route.status != PathStatus::found) break;
      if ((waypoints += route.waypoints.size() + 1) > context_.max_items) {
        return too_many_items(context_, "waypoints", "lower count, or ask for the shape \"turns\"",
                              "count");
      }
      route.goal_index = goal;
      routes.push_back(std::move(route));
    }
    if (failure_ && !*failure_) return failure_->error();
    PathAnswer first = failure_ ? **std::move(failure_) : routes.front();
    first.trace = std::move(cheapest.trace);
    first.stats = {cheapest.stats.algorithm, expanded_};
    if (!failure_) first.routes = std::move(routes);
    return first;
  }

 private:
  std::set<Ranked> cheapest_goals() {
    PathQuery priced = one_;
    if (!priced.via.empty()) priced.start = priced.via.back();
    priced.via.clear();
    priced.shape = Shape::none;
    priced.prefer = Prefer::any;
    priced.keep_turns = false;
    std::set<Ranked> best;
    for (const auto& [estimate, goal] : goals_by_estimate(unit_, query_, priced.start)) {
      const bool is_full = best.size() == *query_.count;
      if (failure_ || (is_full && estimate > best.rbegin()->first)) break;
      if (is_full) priced.max_cost = to_units(best.rbegin()->first);
      const Cost cost = run(priced, goal).cost;
      if (cost != kNoCost) best.emplace(cost, goal);
      if (best.size() > *query_.count) best.erase(std::prev(best.end()));
    }
    return best;
  }

  // All runs share the query's budgets. An error, or an answer that gave up, ends the ranking.
  PathAnswer run(PathQuery& query, std::size_t goal) {
    if (failure_) return {};
    query.goal = query_.goals[goal];
    if (query_.max_expanded)
      query.max_expanded = *query_.max_expanded - std::min(*query_.max_expanded, expanded_);
    Expected<PathAnswer> answer =
        deadline_.passed() ? out_of_time() : run_path(indexed_, query, unit_, context_, deadline_);
    if (answer) expanded_ += answer->stats.expanded;
    if (answer && answer->status != PathStatus::gave_up) return *std::move(answer);
    failure_ = std::move(answer);
    return {};
  }

  const IndexedGrid& indexed_;
  const PathQuery& query_;
  const UnitGrid& unit_;
  const QueryContext& context_;
  const Deadline& deadline_;
  PathQuery one_;  // For one goal.
  std::uint64_t expanded_ = 0;
  std::optional<Expected<PathAnswer>> failure_;
};

}  // namespace

Expected<PathAnswer> run_for_count(const IndexedGrid& indexed, const PathQuery& query,
                                   const UnitGrid& unit, const QueryContext& context,
                                   const Deadline& deadline) {
  if (query.algorithm == Algorithm::dfs) {
    return EngineError{ErrorKind::unsupported,
                       R"(dfs cannot serve count, as its routes are not cheapest ones; use "auto")",
                       {"algorithm"}};
  }
  Expected<PathAnswer> cheapest = run_path(indexed, query, unit, context, deadline);
  if (!cheapest || cheapest->status != PathStatus::found) return cheapest;
  return RouteRanking(indexed, query, unit, context, deadline).answer(*std::move(cheapest));
}

}  // namespace gridpath
