#include "core/query/path/indexed_router.hpp"

#include <algorithm>

#include "core/query/path/rim.hpp"

namespace gridpath {
namespace {

Route not_allowed() { return {.outcome = Outcome::max_expanded}; }

// An indexed query does not look at the deadline, so it takes only so many goals and rim cells.
bool is_small(const Target& target) {
  constexpr std::uint64_t kMostCells = 4096;
  return target.goals.size() + rim_cells(target.goals.size(), target.range) <= kMostCells;
}

Route within(Route route, Cost max_cost) {
  const bool too_dear = route.outcome == Outcome::found && route.cost > max_cost;
  return too_dear ? Route{.outcome = Outcome::max_cost} : std::move(route);
}

}  // namespace

IndexedRouter::IndexedRouter(const IndexedGrid& indexed, const UnitGrid& unit,
                             const QueryContext& context)
    : context_(context),
      derived_(unit.indexed_from(indexed, context.cache)),
      indexed_(derived_ ? derived_.get() : &indexed),
      view_(indexed_->view()) {}

std::optional<Route> IndexedRouter::by_index(Point start, const Target& target,
                                             const SearchLimits& limits, bool cost_only) const {
  const Index* own = index();
  if (own == nullptr) return std::nullopt;
  const Grid& grid = indexed_->grid();
  const IndexTrace trace{limits.trace, limits.trace_limit};

  // A route across a large maze can take milliseconds to unpack, and its cost tells beforehand. On
  // a smaller map that second query is not worth making.
  constexpr double kWorkPerStep = 4;
  const bool wary = !context_.allows(work_of_scan(grid));

  if (target.range != 0 || target.goals.size() != 1) {
    if (!is_small(target)) return std::nullopt;
    if (wary) return not_allowed();
    return within(own->route_to_nearest(start, target.goals, target.range, trace), limits.max_cost);
  }
  const Point end = target.goals[0];
  if (cost_only || wary || limits.max_cost != kNoCost) {
    const Cost cost = own->cost(start, end);
    if (cost == kNoCost) return Route{};
    if (cost > limits.max_cost) return Route{.outcome = Outcome::max_cost};
    if (cost_only) return Route{.outcome = Outcome::found, .cost = cost, .turns = {end}};
    const Cost most_steps = cost / (kStraightLength * grid.min_weight());  // But for links.
    if (wary && !context_.allows({static_cast<double>(most_steps) * kWorkPerStep})) {
      return not_allowed();
    }
  }
  return own->route(start, end, trace);
}

std::optional<Route> IndexedRouter::by_older_index(Point start, const Target& target,
                                                   const SearchLimits& limits) const {
  Lineage& lineage = *indexed_->lineage();
  if (!view_ || !view_->built().index || index() != nullptr || !is_small(target) ||
      !lineage.older_index_pays()) {
    return std::nullopt;
  }
  const Grid& grid = indexed_->grid();
  if (!context_.allows(work_of_scan(grid)) ||
      (view_->older_index_is_pending() && !allows_a_pass())) {
    return not_allowed();
  }
  const OlderIndex* older = view_->older_index();
  if (older == nullptr) return std::nullopt;
  const auto started = std::chrono::steady_clock::now();
  const std::size_t traced = limits.trace != nullptr ? limits.trace->size() : 0;
  constexpr double kWorkPerQuery = 4000;
  const double queries = std::min(context_.max_work.uninterrupted / kWorkPerQuery, 1e9);
  std::optional<Route> route =
      older->route(start, target.goals, target.range, {limits.trace, limits.trace_limit},
                   static_cast<std::size_t>(queries));
  if (route && route->outcome == Outcome::max_expanded) return route;
  const auto spent = std::chrono::steady_clock::now() - started;
  lineage.count_older_index(spent, route ? std::optional(route->cost) : std::nullopt);
  if (route) return within(*std::move(route), limits.max_cost);
  if (limits.trace != nullptr) limits.trace->resize(traced);
  return std::nullopt;
}

std::optional<Route> IndexedRouter::by_overlay(Point start, std::span<const Point> ends,
                                               const SearchLimits& limits) const {
  // A search takes some four tiles for each that its route crosses.
  constexpr double kWorkToBegin = 16'000;
  constexpr double kWorkPerStep = 256;
  const std::int32_t steps = steps_across(ends.front() - start);
  const double work = kWorkToBegin + kWorkPerStep * steps;
  if (!context_.allows({work}) || (view_->overlay_is_pending() && !allows_a_pass())) {
    return not_allowed();
  }
  const Overlay* overlay = view_->overlay();
  if (overlay == nullptr || !indexed_->lineage()->overlay_is_worth_repairing(steps))
    return std::nullopt;
  return overlay->route(start, ends, limits);
}

}  // namespace gridpath
