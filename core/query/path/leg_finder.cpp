// Choosing a method, and reducing a target to single cells.
#include "core/query/path/leg_finder.hpp"

#include <algorithm>
#include <array>

#include "core/query/game/nearest.hpp"
#include "core/query/path/rim.hpp"
#include "core/search/clutter.hpp"
#include "core/search/target_area.hpp"

namespace gridpath {
namespace {

// Up to how many ends listing them, or a jump point search for each, is likely to beat a single A*.
constexpr std::size_t kEndsToList = 512;
constexpr std::size_t kEndsForJumps = 8;
constexpr std::size_t kEndsForIndex = 4096;

// The best partial route within a budget can end on any cell, so every cell has to be looked at.
bool needs_every_cell(const PathQuery& query) {
  return query.partial && (query.max_cost || query.max_expanded);
}

std::string what_is_not_plain(const Grid& grid) {
  const Lattice& lattice = grid.lattice();
  if (!lattice.is_square()) return "the layout " + std::string(name_of(grid.geometry().layout));
  if (lattice.wraps()) return "wrap";
  if (grid.links() != nullptr) return "links";
  return grid.barriers() != nullptr ? "barriers" : "diagonal_cost";
}

EngineError jps_cannot(const std::string& what) {
  return {ErrorKind::unsupported,
          "jps cannot serve " + what + "; use \"auto\" or \"astar\"",
          {"algorithm"}};
}

}  // namespace

bool is_free_to_choose(const PathQuery& query) {
  return !has_fixed_waypoints(query) && !query.flee && !needs_every_cell(query);
}

std::optional<EngineError> check_algorithm(const PathQuery& query, const UnitGrid& unit) {
  if (query.algorithm == Algorithm::dfs && query.prefer != Prefer::any) {
    return EngineError{ErrorKind::unsupported,
                       R"(dfs cannot serve prefer, as its route is not a cheapest one; use "auto")",
                       {"algorithm"}};
  }
  if (query.algorithm != Algorithm::jps) return std::nullopt;
  if (!unit.grid().is_plain(unit.rule())) return jps_cannot(what_is_not_plain(unit.grid()));
  if (!unit.grid().uniform()) return jps_cannot("ground of more than one cost");
  if (!jps_serves(unit.grid(), unit.rule())) {
    return jps_cannot("the diagonal rule " + std::string(name_of(unit.rule())));
  }
  if (query.flee) return jps_cannot("flee");
  if (query.partial && query.max_cost) return jps_cannot("partial with max_cost");
  if (rim_cells(std::max<std::size_t>(1, query.goals.size()), query.range.value_or(0)) >
      kMaxRimCells) {
    return jps_cannot("so many goals with such a range");
  }
  return std::nullopt;
}

LegFinder::LegFinder(const IndexedGrid& indexed, const PathQuery& query, const UnitGrid& unit,
                     const QueryContext& context)
    : query_(query), unit_(unit), context_(context) {
  constexpr std::array kByAlgorithm{Method::astar, Method::astar, Method::dfs, Method::jps,
                                    Method::dijkstra};
  direct_ = kByAlgorithm[static_cast<std::size_t>(query.algorithm)];
  if (query.algorithm == Algorithm::automatic && !needs_every_cell(query) &&
      jps_serves(unit.grid(), unit.rule())) {
    direct_ = Method::jps;
  }
  if (is_free_to_choose(query) && unit.indexable()) router_.emplace(indexed, unit, context);
  used_ = index() != nullptr ? Method::index : direct_;
}

std::string_view LegFinder::algorithm() const {
  constexpr std::array<std::string_view, 7> kNames{"index", "older_index", "overlay", "jps",
                                                   "astar", "dijkstra",    "dfs"};
  return kNames[static_cast<std::size_t>(used_)];
}

double LegFinder::work_per_expansion() const {
  if (used_ == Method::overlay) return 1024;
  return used_ == Method::jps ? kWorkPerExpansion : 32;
}

Route LegFinder::find(Point start, const Target& target, const SearchLimits& limits) {
  if (!router_) return search(start, target, limits);
  if (std::optional<Route> route = look_up(start, target, limits)) {
    if (route->outcome != Outcome::unreachable) return *std::move(route);
    return to_unreachable(start, target, limits);
  }
  return router_->timed([&] { return search(start, target, limits); });
}

// The answer of an index, if one has it.
std::optional<Route> LegFinder::look_up(Point start, const Target& target,
                                        const SearchLimits& limits) {
  const Grid& grid = unit_.grid();
  const bool is_square = target.range == 0 || (grid.lattice().is_sheet() && grid.has_plain_steps());
  if (!is_square || target.ends != nullptr) {
    if (!router_->has_an_index()) return std::nullopt;
    if (rim_cells(query_.target ? 1 : target.goals.size(), target.range) > kEndsForIndex)
      return std::nullopt;
    const auto ends = list_ends(start, target, kEndsForIndex);
    if (!ends || ends->size() > kEndsForIndex) return std::nullopt;
    return ends->empty() ? Route{} : look_up(start, {*ends}, limits);
  }
  const bool cost_only = query_.shape == Shape::none && !query_.keep_turns && query_.trace == 0 &&
                         query_.prefer == Prefer::any;
  if (auto route = router_->by_index(start, target, limits, cost_only)) {
    return answered_by(Method::index, *std::move(route));
  }
  // A goal that is walled off says nothing of how useful the older index is.
  if (target.is_one_cell() && !unit_.connected(start, target.goals[0])) return Route{};
  if (auto route = router_->by_older_index(start, target, limits)) {
    return answered_by(Method::older_index, *std::move(route));
  }
  return std::nullopt;
}

Route LegFinder::search(Point start, const Target& target, const SearchLimits& limits) {
  used_ = direct_;
  if (target.flee) return cell_by_cell(start, target, limits);

  if (target.is_one_cell()) {
    const Point goal = target.goals[0];
    if (!unit_.connected(start, goal)) return to_unreachable(start, target, limits);
    const bool jumps = direct_ == Method::jps && (query_.algorithm == Algorithm::jps ||
                                                  !is_cluttered(unit_.grid(), start, goal));
    return jumps ? by_jumps(start, goal, limits) : by_overlay(start, target.goals, target, limits);
  }

  auto ends = list_ends(start, target, max_ends());
  if (ends && ends->empty()) return to_unreachable(start, target, limits);
  if (!ends || ends->size() > max_ends()) return cell_by_cell(start, target, limits);
  const bool each = direct_ == Method::jps && (!router_ || ends->size() <= kEndsForJumps);
  return each ? to_cheapest(start, *std::move(ends), limits)
              : by_overlay(start, *ends, target, limits);
}

std::size_t LegFinder::max_ends() const {
  if (query_.algorithm == Algorithm::jps) return std::numeric_limits<std::size_t>::max();
  if (router_) return kEndsToList;
  return direct_ == Method::jps ? kEndsForJumps : 0;
}

Route LegFinder::refuse() {
  over_budget_ = true;
  return {.outcome = Outcome::max_expanded};
}

// A query that may use an index has no `max_expanded` of its own.
Route LegFinder::answered_by(Method method, Route route) {
  used_ = method;
  return route.outcome == Outcome::max_expanded ? refuse() : std::move(route);
}

std::optional<std::vector<Point>> LegFinder::list_ends(Point start, const Target& target,
                                                       std::size_t most) const {
  const Lattice& lattice = unit_.grid().lattice();
  const auto in_range = [&](Point goal) {
    return lattice.steps_between(start, goal) <= target.range;
  };
  if (target.ends != nullptr ? target.ends->contains(start)
                             : std::ranges::any_of(target.goals, in_range)) {
    return std::vector{start};
  }
  std::vector<Point> ends;
  const auto collect = [&](Point cell) {
    if (unit_.connected(start, cell)) ends.push_back(cell);
    return ends.size() <= most;
  };
  if (target.ends != nullptr)
    return target.ends->for_each_first(collect) ? std::optional(std::move(ends)) : std::nullopt;

  if (rim_cells(target.goals.size(), target.range) > kMaxRimCells) return std::nullopt;
  for (const Point goal : target.goals) {
    if (!for_each_on_rim(lattice, goal, target.range, collect)) return ends;
  }
  if (const Links* links = unit_.grid().links(); links != nullptr && target.range > 0) {
    const TargetArea area(lattice, target);
    for_each_landing(*links, [&](Point cell) { return area.contains(cell) && collect(cell); });
  }
  return ends;
}

Route LegFinder::to_unreachable(Point start, const Target& target, const SearchLimits& limits) {
  if (!limits.partial) return {};
  Route route;
  const bool every_cell = max_ends() == 0 || target.goals.size() > max_ends();
  if (every_cell) {
    route = cell_by_cell(start, target, limits);
  } else if (!context_.allows({work_of_pass(unit_.grid()).total})) {
    route = refuse();
  } else if (auto ends = nearest_cells(unit_, target.goals, {start, Floors::any, limits.no_stop},
                                       limits.deadline)) {
    if (ends->empty()) return route;
    route = router_ ? find(start, {*ends}, limits) : to_cheapest(start, *std::move(ends), limits);
  } else {
    route.outcome = Outcome::timeout;
  }
  if (route.outcome == Outcome::found || route.outcome == Outcome::max_cost) {
    route.outcome = Outcome::unreachable;
  }
  return route;
}

// Tries the nearest ends first, and each only for a route cheaper than the best so far.
Route LegFinder::to_cheapest(Point start, std::vector<Point> ends, SearchLimits limits) {
  const auto at_least = [&](Point end) {
    return open_distance(unit_.rule(), end - start) * unit_.grid().min_weight();
  };
  std::ranges::stable_sort(ends, {}, at_least);

  Route best{.outcome = Outcome::max_cost};
  std::uint64_t expanded = 0;
  for (const Point end : ends) {
    if (at_least(end) > limits.max_cost) break;
    Route route = by_jumps(start, end, limits);
    expanded += route.expanded;
    limits.max_expanded -= std::min(limits.max_expanded, route.expanded);
    if (route.outcome == Outcome::found) {
      best = std::move(route);
      if (best.cost == 0) break;
      limits.max_cost = best.cost - 1;
      limits.partial = false;
    } else if (route.outcome != Outcome::max_cost) {
      // Out of budget: a route found earlier is now only the best so far.
      if (best.outcome != Outcome::found) best = route;
      best.outcome = route.outcome;
      break;
    } else if (limits.deadline.passed()) {
      best.outcome = Outcome::timeout;
      break;
    }
  }
  best.expanded = expanded;
  return best;
}

Route LegFinder::by_jumps(Point start, Point end, const SearchLimits& limits) {
  constexpr std::int32_t kNear = 64;  // Jumps towards so near a goal stay short on any map.
  if (steps_across(end - start) > kNear && !context_.allows(work_of_scan(unit_.grid()))) {
    return refuse();
  }
  return jump_point_search(unit_.grid(), unit_.rule(), start, end, limits);
}

// Or cell by cell, where there is no overlay. That also wins if an end is near, and a search that
// is cut short has a partial route to give.
Route LegFinder::by_overlay(Point start, std::span<const Point> ends, const Target& target,
                            const SearchLimits& limits) {
  if (!router_ || !router_->has_overlay() || (limits.partial && query_.timeout_ms)) {
    return cell_by_cell(start, target, limits);
  }
  constexpr std::int32_t kNear = 16;
  constexpr std::uint64_t kExpansionsPerGoal = 256;
  if (target.goals.size() > 1 ||
      unit_.grid().lattice().steps_between(start, target.goals[0]) <= kNear + target.range) {
    SearchLimits brief = limits;
    brief.max_expanded = std::min(limits.max_expanded, kExpansionsPerGoal * target.goals.size());
    Route route = cell_by_cell(start, target, brief);
    if (route.outcome != Outcome::max_expanded) return route;
  }
  std::optional<Route> route = router_->by_overlay(start, ends, limits);
  return route ? answered_by(Method::overlay, *std::move(route))
               : cell_by_cell(start, target, limits);
}

Route LegFinder::cell_by_cell(Point start, const Target& target, const SearchLimits& limits) {
  const Grid& grid = unit_.grid();
  if (direct_ == Method::dfs) return greedy_dfs(grid, unit_.rule(), start, target, limits);
  if (direct_ == Method::dijkstra) return dijkstra(grid, unit_.rule(), start, target, limits);
  used_ = Method::astar;
  return astar(grid, unit_.rule(), start, target, limits);
}

}  // namespace gridpath
