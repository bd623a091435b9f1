// Costs between many cells: from the index, by a search for each pair, or by a flood for each cell
// of the shorter list.
#include <algorithm>

#include "core/index/index.hpp"
#include "core/query/checks.hpp"
#include "core/query/flood.hpp"
#include "core/query/game_queries.hpp"

namespace gridpath {
namespace {

// Roughly how many searches of each kind take as long as one flood.
constexpr std::size_t kJumpSearchesPerFlood = 24;
constexpr std::size_t kAStarsPerFlood = 4;

// Fills a table that starts as kNoCost. Each member returns false if the deadline passed.
struct MatrixFill {
  const Ground& ground;
  std::span<const Point> sources;
  std::span<const Point> targets;
  std::span<Cost> costs;
  const Deadline& deadline;
  QueryStats& stats;

  bool directly() const {
    const bool jumps = jps_serves(ground.grid(), ground.rule());
    const std::size_t longer = std::max(sources.size(), targets.size());
    if (longer <= (jumps ? kJumpSearchesPerFlood : kAStarsPerFlood)) return by_searches(jumps);
    return by_floods(sources.size() <= targets.size() ? FloodWay::from_seeds : FloodWay::to_seeds);
  }

  bool by_searches(bool jumps) const {
    stats.algorithm = jumps ? "jps" : "astar";
    const SearchLimits limits{.deadline = deadline};
    for (std::size_t i = 0; i < costs.size(); ++i) {
      const Point source = sources[i / targets.size()];
      const Point target = targets[i % targets.size()];
      if (!ground.connected(source, target)) continue;
      const Route route =
          jumps ? jump_point_search(ground.grid(), ground.rule(), source, target, limits)
                : astar(ground.grid(), ground.rule(), source, {{&target, 1}}, limits);
      if (route.outcome == Outcome::timeout || deadline.passed()) return false;
      stats.expanded += route.expanded;
      costs[i] = route.cost;
    }
    return true;
  }

  bool by_floods(FloodWay way) const {
    stats.algorithm = "dijkstra";
    const bool forwards = way == FloodWay::from_seeds;
    const std::span<const Point> seeds = forwards ? sources : targets;
    const std::span<const Point> others = forwards ? targets : sources;
    for (std::size_t s = 0; s < seeds.size(); ++s) {
      if (deadline.passed()) return false;
      if (!ground.grid().open(seeds[s])) continue;
      Flood flood(ground, way, seeds.subspan(s, 1), deadline);
      for (std::size_t o = 0; o < others.size(); ++o) {
        if (!ground.connected(seeds[s], others[o])) continue;
        if (!flood.settle(others[o])) return false;
        costs[forwards ? s * targets.size() + o : o * targets.size() + s] = flood.cost(others[o]);
      }
      stats.expanded += flood.settled();
    }
    return true;
  }
};

bool fill_matrix(const Board& board, const Ground& ground, const MatrixQuery& query,
                 const Deadline& deadline, MatrixAnswer& answer) {
  if (const IndexPtr index = ground.indexable() ? board.index() : nullptr) {
    auto costs = index->matrix(query.sources, query.targets, deadline);
    if (costs) answer = {*std::move(costs), {"index"}};
    return costs.has_value();
  }
  const AvoidableTimer timer(board, ground.indexable());
  answer.costs.assign(query.sources.size() * query.targets.size(), kNoCost);
  return MatrixFill{ground, query.sources, query.targets, answer.costs, deadline, answer.stats}
      .directly();
}

bool stands_on_avoided(Point source, const Movement& movement) {
  return std::ranges::any_of(movement.avoid,
                             [&](Point cell) { return covers(source, movement.size, cell); });
}

}  // namespace

Result<MatrixAnswer> cost_matrix(const Board& board, const MatrixQuery& query,
                                 const QueryContext& context) {
  if (auto error = check_not_empty(query.sources, "/sources")) return *error;
  if (auto error = check_not_empty(query.targets, "/targets")) return *error;
  if (auto error = check_inside(board.grid(), query.sources, "/sources")) return *error;
  if (auto error = check_inside(board.grid(), query.targets, "/targets")) return *error;
  const std::size_t columns = query.targets.size();
  if (query.sources.size() > context.max_items / columns) {
    return too_many_items(context, "costs", "ask for fewer sources or targets", "/sources");
  }
  const MemoryCharge charge(MemoryUse::scratch, query.sources.size() * columns * sizeof(Cost));

  MatrixAnswer answer;
  const auto common = ground_for(board.grid_ptr(), query.movement, {}, context.cache);
  if (!common) return common.error();
  if (!fill_matrix(board, *common, query, context.deadline, answer)) return timed_out("the matrix");

  // A unit is spared the avoided cells that it stands on, so such a source has ground of its own.
  for (std::size_t i = 0; i < query.sources.size() && !query.movement.avoid.empty(); ++i) {
    if (context.deadline.passed()) return timed_out("the matrix");
    if (!stands_on_avoided(query.sources[i], query.movement)) continue;
    const auto source = std::span(query.sources).subspan(i, 1);
    const auto own = ground_for(board.grid_ptr(), query.movement, source, context.cache);
    if (!own) return own.error();
    const auto row = std::span(answer.costs).subspan(i * columns, columns);
    if (!MatrixFill{*own, source, query.targets, row, context.deadline, answer.stats}.directly()) {
      return timed_out("the matrix");
    }
  }
  return answer;
}

}  // namespace gridpath
