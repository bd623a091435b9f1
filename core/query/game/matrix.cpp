// Costs between many cells: from the index, as a path for each pair, or by a flood for each cell of
// the shorter list.
#include <algorithm>

#include "core/query/checks.hpp"
#include "core/query/game/game_queries.hpp"
#include "core/query/path/leg_finder.hpp"
#include "core/query/unit/footprint.hpp"
#include "core/search/flood.hpp"

namespace gridpath {
namespace {

// Fills a table a line at a time, along the shorter of its sides. Whether searches or one flood
// fill a line sooner depends on the map and on how far apart the cells are, so it starts with
// searches and goes by what they have taken.
class MatrixFill {
 public:
  MatrixFill(const IndexedGrid& indexed, const UnitGrid& unit, std::span<const Point> sources,
             std::span<const Point> targets, const QueryContext& context, QueryStats& stats)
      : unit_(unit),
        by_rows_(sources.size() <= targets.size()),
        seeds_(by_rows_ ? sources : targets),
        others_(by_rows_ ? targets : sources),
        unbounded_{context.deadline, context.cache},
        finder_(indexed, cost_only_, unit, unbounded_),
        stats_(stats) {}

  // False if the deadline passed.
  bool fill(std::span<Cost> costs) {
    stats_.algorithm = finder_.algorithm();
    if (const Index* index = finder_.index()) {
      const auto all =
          index->matrix(by_rows_ ? seeds_ : others_, by_rows_ ? others_ : seeds_, deadline_);
      if (all) std::ranges::copy(*all, costs.begin());
      return all.has_value();
    }
    return mark_connected(costs) &&
           with_topology(unit_.grid(), unit_.rule(),
                         [&](const auto& topology) { return fill(topology, costs); });
  }

 private:
  // A source at a time, which is the quick way to ask where steps are one-way.
  bool mark_connected(std::span<Cost> costs) const {
    auto cost = costs.begin();
    for (const Point source : by_rows_ ? seeds_ : others_) {
      if (deadline_.passed()) return false;
      for (const Point target : by_rows_ ? others_ : seeds_) {
        *cost++ = unit_.connected(source, target) ? 0 : kNoCost;
      }
    }
    return true;
  }

  template <Topology T>
  bool fill(const T& topology, std::span<Cost> costs) {
    for (std::size_t s = 0; s < seeds_.size(); ++s) {
      if (deadline_.passed()) return false;
      std::optional<Flood<T>> flood;
      for (std::size_t o = 0; o < others_.size(); ++o) {
        Cost& cost = costs[by_rows_ ? s * others_.size() + o : o * seeds_.size() + s];
        if (cost == kNoCost) continue;
        if (!flood && flood_is_sooner(others_.size() - o)) {
          const FloodWay way = by_rows_ ? FloodWay::from_seeds : FloodWay::to_seeds;
          flood.emplace(topology, seeds_.subspan(s, 1), FloodOptions{way, deadline_}).reserve_all();
          stats_.algorithm = "dijkstra";
        }
        if (flood && !flood->settle(others_[o])) return false;
        cost = flood ? flood->cost(others_[o]) : search(seeds_[s], others_[o]);
        if (cost == kNoCost) return false;
      }
      if (flood) stats_.expanded += flood->settled();
    }
    return true;
  }

  bool flood_is_sooner(std::size_t searches_left) const {
    const double flooding = work_of_pass(static_cast<double>(unit_.grid().open_cells())).total;
    return searching_ > flooding &&
           searching_ / searches_ * static_cast<double>(searches_left) > flooding;
  }

  // The cells are connected, so kNoCost means that the deadline passed.
  Cost search(Point seed, Point other) {
    constexpr double kWorkPerSearch = 256;
    const Point target = by_rows_ ? other : seed;
    const Route route =
        finder_.find(by_rows_ ? seed : other, {{&target, 1}}, {.deadline = deadline_});
    if (stats_.algorithm != "dijkstra") stats_.algorithm = finder_.algorithm();
    stats_.expanded += route.expanded;
    searching_ +=
        kWorkPerSearch + static_cast<double>(route.expanded) * finder_.work_per_expansion();
    ++searches_;
    return deadline_.passed() ? kNoCost : route.cost;
  }

  const UnitGrid& unit_;
  bool by_rows_;
  std::span<const Point> seeds_;
  std::span<const Point> others_;
  const QueryContext unbounded_;  // The whole matrix was weighed against the budget.
  const Deadline& deadline_ = unbounded_.deadline;
  const PathQuery cost_only_{.shape = Shape::none};
  LegFinder finder_;
  QueryStats& stats_;
  double searches_ = 0;
  double searching_ = 0;
};

bool stands_on_avoided(const Lattice& lattice, Point source, const Movement& movement) {
  return std::ranges::any_of(
      movement.avoid, [&](Point cell) { return covers(lattice, source, movement.size, cell); });
}

}  // namespace

Expected<MatrixAnswer> cost_matrix(const IndexedGrid& indexed, const MatrixQuery& query,
                                   const QueryContext& context) {
  if (auto error = check_not_empty(query.sources, "sources")) return *error;
  if (auto error = check_not_empty(query.targets, "targets")) return *error;
  if (auto error = check_inside(indexed.grid(), query.sources, "sources")) return *error;
  if (auto error = check_inside(indexed.grid(), query.targets, "targets")) return *error;
  const std::size_t columns = query.targets.size();
  if (query.sources.size() > context.max_items / columns) {
    return too_many_items(context, "costs", "ask for fewer sources or targets", "sources");
  }

  MatrixAnswer answer;
  const auto common = unit_grid_for(indexed.grid_ptr(), query.movement, {}, context);
  if (!common) return common.error();
  answer.costs.resize(query.sources.size() * columns);
  if (!MatrixFill(indexed, *common, query.sources, query.targets, context, answer.stats)
           .fill(answer.costs)) {
    return timed_out("the matrix");
  }

  // A unit is spared the avoided cells that it stands on, so such a source has ground of its own.
  for (std::size_t i = 0; i < query.sources.size() && !query.movement.avoid.empty(); ++i) {
    if (context.deadline.passed()) return timed_out("the matrix");
    if (!stands_on_avoided(indexed.grid().lattice(), query.sources[i], query.movement)) continue;
    const auto source = std::span(query.sources).subspan(i, 1);
    const auto own = unit_grid_for(indexed.grid_ptr(), query.movement, source, context);
    if (!own) return own.error();
    const auto row = std::span(answer.costs).subspan(i * columns, columns);
    if (!MatrixFill(indexed, *own, source, query.targets, context, answer.stats).fill(row)) {
      return timed_out("the matrix");
    }
  }
  return answer;
}

}  // namespace gridpath
