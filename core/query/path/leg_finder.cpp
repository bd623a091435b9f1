// Choosing a method, and reducing a target to single cells.
#include "core/query/path/leg_finder.hpp"

#include <algorithm>
#include <array>

#include "core/query/game/nearest.hpp"
#include "core/query/segment.hpp"
#include "core/search/clutter.hpp"

namespace gridpath {
namespace {

// Up to how many ends one query to each is likely to beat a single A*.
constexpr std::size_t kEndsForIndex = 512;
constexpr std::size_t kEndsForJumps = 8;

// The most goals and rim cells for one indexed query, which does not look at the deadline.
constexpr std::uint64_t kCellsForIndex = 4096;

// The most cells that are looked at to list the ends of a range.
constexpr std::uint64_t kMaxRimCells = std::uint64_t{1} << 20;

std::uint64_t rim_cells(std::size_t goals, std::int32_t range) {
  return std::uint64_t{8} * goals * std::min(range, kMaxSide);
}

// What one jump may take on open ground, where it reads the bitmaps 64 cells at a time.
Work work_of_scan(const Grid& grid) { return {static_cast<double>(grid.open_cells()) / 32}; }

// The best partial route within a budget can end on any cell, so every cell has to be looked at.
bool needs_every_cell(const PathQuery& query) {
  return query.partial && (query.max_cost || query.max_expanded);
}

EngineError jps_cannot(const std::string& what) {
  return {ErrorKind::unsupported,
          "jps cannot serve " + what + "; use \"auto\" or \"astar\"",
          {"algorithm"}};
}

// Calls `visit` for the cells exactly `range` from `centre`, until it returns false.
template <class Visit>
bool for_each_on_rim(Point centre, std::int32_t range, Visit visit) {
  if (range == 0) return visit(centre);
  for (std::int32_t along = -range; along < range; ++along) {
    for (const Point offset :
         {Point{along, -range}, Point{range, along}, Point{-along, range}, Point{-range, -along}}) {
      if (!visit(centre + offset)) return false;
    }
  }
  return true;
}

}  // namespace

bool index_allowed(const PathQuery& query, const UnitGrid& unit) {
  return query.algorithm == Algorithm::automatic && unit.indexable() && !query.deterministic &&
         !query.max_expanded && !query.flee && !needs_every_cell(query);
}

std::optional<EngineError> check_algorithm(const PathQuery& query, const UnitGrid& unit) {
  if (query.algorithm != Algorithm::jps) return std::nullopt;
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

LegFinder::LegFinder(const PathQuery& query, const UnitGrid& unit, const Index* index,
                     const QueryContext& context)
    : query_(query), unit_(unit), index_(index), context_(context) {
  constexpr std::array kByAlgorithm{Method::astar, Method::astar, Method::dfs, Method::jps,
                                    Method::dijkstra};
  preferred_ = kByAlgorithm[static_cast<std::size_t>(query.algorithm)];
  if (index != nullptr) {
    preferred_ = Method::index;
  } else if (query.algorithm == Algorithm::automatic && !needs_every_cell(query) &&
             jps_serves(unit.grid(), unit.rule())) {
    preferred_ = Method::jps;
  }
  used_ = preferred_;
}

std::string_view LegFinder::algorithm() const {
  constexpr std::array<std::string_view, 5> kNames{"index", "jps", "astar", "dijkstra", "dfs"};
  return kNames[static_cast<std::size_t>(used_)];
}

Route LegFinder::find(Point start, const Target& target, const SearchLimits& limits) {
  used_ = preferred_;
  if (target.flee) return cell_by_cell(start, target, limits);

  if (target.range == 0 && target.goals.size() == 1) {
    const Point goal = target.goals[0];
    // The index tells an unreachable goal by itself, which saves reading the labels.
    const bool worth_trying =
        (index_ != nullptr && !limits.partial) || unit_.connected(start, goal);
    if (!worth_trying) return to_unreachable(start, target, limits);
    if (max_ends() == 0 || jumps_would_lose(start, goal))
      return cell_by_cell(start, target, limits);
    return to_cell(start, goal, limits);
  }

  if (preferred_ == Method::index && context_.allows(work_of_scan(unit_.grid())) &&
      target.goals.size() + rim_cells(target.goals.size(), target.range) <= kCellsForIndex) {
    Route route = index_->route_to_nearest(start, target.goals, target.range,
                                           {limits.trace, limits.trace_limit});
    if (route.outcome != Outcome::found) return to_unreachable(start, target, limits);
    return route.cost <= limits.max_cost ? std::move(route) : Route{.outcome = Outcome::max_cost};
  }

  auto ends = list_ends(start, target);
  if (ends && ends->empty()) return to_unreachable(start, target, limits);
  if (!ends || ends->size() > max_ends()) return cell_by_cell(start, target, limits);
  return to_cheapest(start, *std::move(ends), limits);
}

std::size_t LegFinder::max_ends() const {
  if (query_.algorithm == Algorithm::jps) return std::numeric_limits<std::size_t>::max();
  if (preferred_ == Method::index) return kEndsForIndex;
  return preferred_ == Method::jps ? kEndsForJumps : 0;
}

bool LegFinder::jumps_would_lose(Point start, Point goal) const {
  return preferred_ == Method::jps && query_.algorithm == Algorithm::automatic &&
         is_cluttered(unit_.grid(), start, goal);
}

Route LegFinder::refuse() {
  over_budget_ = true;
  return {.outcome = Outcome::max_expanded};
}

// The reachable cells at which a route first comes within range, or more than max_ends() of them.
// Nothing if there are too many to look at.
std::optional<std::vector<Point>> LegFinder::list_ends(Point start, const Target& target) const {
  const auto in_range = [&](Point goal) { return steps_across(goal - start) <= target.range; };
  if (std::ranges::any_of(target.goals, in_range)) return std::vector{start};
  if (rim_cells(target.goals.size(), target.range) > kMaxRimCells) return std::nullopt;

  std::vector<Point> ends;
  const auto collect = [&](Point cell) {
    if (unit_.grid().contains(cell) && unit_.connected(start, cell)) ends.push_back(cell);
    return ends.size() <= max_ends();
  };
  for (const Point goal : target.goals) {
    if (!for_each_on_rim(goal, target.range, collect)) break;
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
  } else if (auto ends = nearest_cells(unit_, target.goals, start, limits.deadline)) {
    route = to_cheapest(start, *std::move(ends), limits);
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
    Route route = to_cell(start, end, limits);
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

Route LegFinder::to_cell(Point start, Point end, const SearchLimits& limits) {
  if (preferred_ == Method::index) return by_index(start, end, limits);
  constexpr std::int32_t kNear = 64;  // Jumps towards so near a goal stay short on any map.
  if (steps_across(end - start) > kNear && !context_.allows(work_of_scan(unit_.grid()))) {
    return refuse();
  }
  return jump_point_search(unit_.grid(), unit_.rule(), start, end, limits);
}

Route LegFinder::by_index(Point start, Point end, const SearchLimits& limits) {
  const Grid& grid = unit_.grid();
  const bool cost_only = query_.shape == Shape::none && !query_.keep_turns && query_.trace == 0;

  // A route across a large maze can take milliseconds to unpack, and its cost tells beforehand. On
  // a smaller map that second query is not worth making.
  constexpr double kWorkPerStep = 4;
  const bool wary = !context_.allows(work_of_scan(grid));

  if (cost_only || wary || limits.max_cost != kNoCost) {
    const Cost cost = index_->cost(start, end);
    if (cost == kNoCost) return {};
    if (cost > limits.max_cost) return {.outcome = Outcome::max_cost};
    if (cost_only) return {.outcome = Outcome::found, .cost = cost, .turns = {end}};
    const Cost most_steps = cost / (kStraightLength * grid.min_weight());
    if (wary && !context_.allows({static_cast<double>(most_steps) * kWorkPerStep})) return refuse();
  }
  return index_->route(start, end, {limits.trace, limits.trace_limit});
}

Route LegFinder::cell_by_cell(Point start, const Target& target, const SearchLimits& limits) {
  const Grid& grid = unit_.grid();
  if (preferred_ == Method::dfs) return greedy_dfs(grid, unit_.rule(), start, target, limits);
  if (preferred_ == Method::dijkstra) return dijkstra(grid, unit_.rule(), start, target, limits);
  used_ = Method::astar;
  return astar(grid, unit_.rule(), start, target, limits);
}

}  // namespace gridpath
