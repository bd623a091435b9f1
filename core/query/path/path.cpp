// A path query from its checks, through its legs, to waypoints in the shape asked for.
#include "core/query/path/path.hpp"

#include <algorithm>
#include <chrono>
#include <string>

#include "core/query/checks.hpp"
#include "core/query/path/lazy_avoid.hpp"
#include "core/query/path/leg_finder.hpp"
#include "core/query/path/shaping.hpp"
#include "core/search/target_area.hpp"
#include "core/search/turns.hpp"

namespace gridpath {
namespace {

constexpr double kWorkPerLeg = 4096;
constexpr double kWorkPerSmoothedCell = 64;

std::span<const Point> goals_of(const PathQuery& query) {
  return query.goal ? std::span<const Point>(&*query.goal, 1) : std::span<const Point>(query.goals);
}

std::optional<EngineError> check_path_fields(const PathQuery& query) {
  const auto bad = [](std::string detail, const char* field) {
    return EngineError{ErrorKind::invalid_argument, std::move(detail), {field}};
  };
  if (query.goal && !query.goals.empty()) return bad("give goal or goals, not both", "goals");
  if (goals_of(query).empty()) return bad("give a goal, or at least one point in goals", "goal");
  if (query.range && *query.range < 0) return bad("range must be 0 or more", "range");
  if (query.flee && !query.range) return bad("flee needs range: how far away is safe", "flee");
  if (query.timeout_ms && !(*query.timeout_ms >= 0)) {
    return bad("timeout_ms must be 0 or more", "timeout_ms");
  }
  if (query.trace > kMaxTrace) {
    return bad("trace must be at most " + std::to_string(kMaxTrace), "trace");
  }
  return check_max_cost(query.max_cost);
}

std::optional<EngineError> check_path_query(const Grid& grid, const PathQuery& query) {
  if (auto error = check_path_fields(query)) return error;
  if (auto error = check_inside(grid, query.start, "start")) return error;
  if (auto error = query.goal ? check_inside(grid, *query.goal, "goal")
                              : check_inside(grid, query.goals, "goals")) {
    return error;
  }
  return check_inside(grid, query.via, "via");
}

Deadline search_deadline(const PathQuery& query, Deadline deadline) {
  if (!query.timeout_ms) return deadline;
  constexpr double kLongestMs = 1e10;  // Months, and far from overflowing the clock.
  const std::chrono::duration<double, std::milli> timeout(std::min(*query.timeout_ms, kLongestMs));
  deadline.at = std::min(deadline.at, std::chrono::steady_clock::now() +
                                          std::chrono::ceil<std::chrono::nanoseconds>(timeout));
  return deadline;
}

PathReason reason_for(Outcome outcome) {
  switch (outcome) {
    case Outcome::found:
      return PathReason::none;
    case Outcome::unreachable:
      return PathReason::unreachable;
    case Outcome::max_cost:
      return PathReason::max_cost;
    case Outcome::max_expanded:
      return PathReason::max_expanded;
    default:
      return PathReason::timeout;
  }
}

// One run of one checked query.
class PathRun {
 public:
  PathRun(const IndexedGrid& indexed, const PathQuery& query, const UnitGrid& unit,
          const QueryContext& context, const Deadline& deadline)
      : query_(query),
        unit_(unit),
        context_(context),
        target_{goals_of(query), std::min(query.range.value_or(0), kMaxRange), query.flee},
        finder_(indexed, query, unit, context) {
    limits_.max_cost = cost_limit(query.max_cost);
    limits_.max_expanded = query.max_expanded.value_or(limits_.max_expanded);
    // A search expands no more than the grid, so on a small one it needs no cap.
    const double affordable = context.max_work.total / kWorkPerExpansion;
    capped_ = finder_.index() == nullptr && !context.allows({work_of_pass(unit.grid()).total}) &&
              affordable < static_cast<double>(limits_.max_expanded);
    if (capped_) limits_.max_expanded = static_cast<std::uint64_t>(affordable);
    limits_.deadline = deadline;
    limits_.partial = query.partial;
    limits_.trace = query.trace > 0 ? &answer_.trace : nullptr;
    limits_.trace_limit = query.trace;
  }

  Expected<PathAnswer> answer() {
    if (auto error = check_algorithm(query_, unit_)) return *error;
    answer_.stats.algorithm = finder_.algorithm();
    answer_.reason = obstacle();
    if (answer_.reason == PathReason::start_blocked ||
        (answer_.reason != PathReason::none && !query_.partial)) {
      return std::move(answer_);
    }

    if (auto error = walk_legs()) return *error;
    if ((spent_ && capped_) || finder_.over_budget()) return over_budget();
    if (answer_.reason != PathReason::none && !query_.partial) return without_route();
    answer_.status = answer_.reason == PathReason::none ? PathStatus::found : PathStatus::partial;
    if (answer_.status == PathStatus::found) {
      name_goal();
    } else {
      answer_.shortfall = shortfall();
    }
    if (query_.keep_turns) answer_.turns = turns_;
    return in_shape();
  }

 private:
  const Lattice& lattice() const { return unit_.grid().lattice(); }

  // What rules out a route with no search at all.
  PathReason obstacle() const {
    const Grid& grid = unit_.grid();
    if (!grid.open(query_.start)) return PathReason::start_blocked;
    const auto open = [&](Point goal) { return grid.open(goal); };
    if (!query_.range && std::ranges::none_of(target_.goals, open)) return PathReason::goal_blocked;
    Point from = query_.start;
    const auto joined = [&](Point stop) {
      return unit_.connected(std::exchange(from, stop), stop);
    };
    return std::ranges::all_of(query_.via, joined) ? PathReason::none : PathReason::unreachable;
  }

  // Stops after the first leg that falls short.
  std::optional<EngineError> walk_legs() {
    answer_.cost = 0;
    for (const Point& stop : query_.via) {
      if (!walk_leg({{&stop, 1}})) return std::nullopt;
      if (answer_.cost > kMaxTotalCost) return total_cost_too_large("via");
      if (turns_.size() > context_.max_items) return too_many_waypoints();
      if (limits_.deadline.passed()) {
        answer_.reason = PathReason::timeout;
        return std::nullopt;
      }
    }
    walk_leg(target_);
    return std::nullopt;
  }

  bool walk_leg(const Target& target) {
    const Point from = turns_.empty() ? query_.start : turns_.back();
    // Being there already takes no search, so it needs no budget.
    Route leg = limits_.max_expanded == 0 && TargetArea(lattice(), target).contains(from)
                    ? Route{.outcome = Outcome::found, .cost = 0, .turns = {from}}
                    : finder_.find(from, target, limits_);
    answer_.stats = {finder_.algorithm(), answer_.stats.expanded + leg.expanded};
    spent_ = leg.outcome == Outcome::max_expanded;
    if (spent_ || leg.outcome == Outcome::timeout || answer_.reason == PathReason::none) {
      answer_.reason = reason_for(leg.outcome);
    }
    if (leg.turns.empty()) {
      if (!query_.partial) return false;
      leg.turns = {from};
      leg.cost = 0;
    }

    answer_.cost += leg.cost;
    if (limits_.max_cost != kNoCost) limits_.max_cost -= leg.cost;
    limits_.max_expanded -= std::min(limits_.max_expanded, leg.expanded);
    if (query_.shape == Shape::smooth) {
      const std::size_t steps = count_cells(unit_.grid(), unit_.rule(), leg.turns) - 1;
      leg_ends_.push_back((leg_ends_.empty() ? 0 : leg_ends_.back()) + steps);
    }
    if (turns_.empty()) {
      turns_ = std::move(leg.turns);
    } else {
      extend_route(unit_.grid(), unit_.rule(), turns_, leg.turns);
    }
    if (leg.outcome == Outcome::found) ++legs_done_;
    return leg.outcome == Outcome::found;
  }

  Shortfall shortfall() const {
    const std::span<const Point> stops = std::span(query_.via).subspan(legs_done_);
    const TargetArea next(lattice(), stops.empty() ? target_ : Target{stops.first(1)});
    return {stops.size() + 1, next.remoteness(turns_.back())};
  }

  void name_goal() {
    if (query_.goals.empty() || query_.flee) return;
    const auto reached = [&](Point goal) {
      return lattice().steps_between(goal, turns_.back()) <= target_.range;
    };
    answer_.goal_index = std::ranges::find_if(query_.goals, reached) - query_.goals.begin();
  }

  PathAnswer without_route() {
    const bool gave_up =
        answer_.reason == PathReason::max_expanded || answer_.reason == PathReason::timeout;
    return {.status = gave_up ? PathStatus::gave_up : PathStatus::no_path,
            .reason = answer_.reason,
            .trace = std::move(answer_.trace),
            .stats = answer_.stats};
  }

  Expected<PathAnswer> in_shape() {
    if (query_.shape == Shape::none) return std::move(answer_);
    const bool as_turns = query_.shape == Shape::turns;
    const std::size_t count =
        as_turns ? turns_.size() : count_cells(unit_.grid(), unit_.rule(), turns_);
    if (count > context_.max_items) return too_many_waypoints();
    const auto points = static_cast<double>(count);
    const double each = query_.shape == Shape::smooth ? kWorkPerSmoothedCell : kWorkPerWaypoint;
    if (!context_.allows({points * each, points * kWorkPerWaypoint})) return over_budget();
    lay_out_route(unit_, query_.shape, std::move(turns_), answer_);
    if (query_.shape == Shape::smooth &&
        !smooth_answer(unit_, leg_ends_, shaping_deadline(), answer_)) {
      answer_.reason = PathReason::timeout;
      return without_route();
    }
    return std::move(answer_);
  }

  // The query's own timeout is a budget for the search, and must leave a partial route its shape.
  // A partial route that the caller's deadline cut short gets a moment more to be shaped.
  Deadline shaping_deadline() const {
    constexpr std::chrono::milliseconds kGrace(100);
    Deadline deadline = context_.deadline;
    if (query_.partial && deadline.at < Deadline{}.at - kGrace) deadline.at += kGrace;
    return deadline;
  }

  EngineError too_many_waypoints() const {
    return too_many_items(context_, "waypoints", R"(ask for the shape "turns" or "none")", "shape");
  }

  const PathQuery& query_;
  const UnitGrid& unit_;
  const QueryContext& context_;
  const Target target_;
  LegFinder finder_;
  SearchLimits limits_;  // What is left for the next leg.
  bool capped_ = false;  // Whether max_expanded is the budget's, and not the query's own.
  bool spent_ = false;
  std::size_t legs_done_ = 0;
  std::vector<Point> turns_;
  std::vector<std::size_t> leg_ends_;  // In cells, so that smoothing keeps every via point.
  PathAnswer answer_;
};

Expected<PathAnswer> run_path(const IndexedGrid& indexed, const PathQuery& query,
                              const QueryContext& context, const Deadline& deadline) {
  QueryContext timed = context;
  timed.deadline = deadline;
  const auto unit = unit_grid_for(indexed.grid_ptr(), query.movement, {&query.start, 1}, timed);
  if (unit) return PathRun(indexed, query, *unit, context, deadline).answer();
  if (unit.error().kind != ErrorKind::timeout) return unit.error();

  if (context.on_underived != nullptr && deadline.at < context.deadline.at) {
    (*context.on_underived)(indexed.grid_ptr(), query.movement);
  }
  return out_of_time();
}

}  // namespace

Expected<PathAnswer> find_path(const IndexedGrid& indexed, const PathQuery& query,
                               const QueryContext& context) {
  if (auto error = check_path_query(indexed.grid(), query)) return *error;
  const Deadline deadline = search_deadline(query, context.deadline);
  if (query.movement.avoid.empty() || !is_free_to_choose(query) ||
      !indexed.grid().has_plain_steps()) {
    return run_path(indexed, query, context, deadline);
  }
  if (auto error = check_movement(indexed.grid(), query.movement)) return *error;
  for (LazyAvoid lazy(query);;) {
    Expected<PathAnswer> answer = run_path(indexed, lazy.query(), context, deadline);
    if (!answer || lazy.accepts(*answer)) return answer;
  }
}

Work estimate_work(const IndexedGrid& indexed, const PathQuery& query) {
  constexpr double kWorkPerAvoided = 8;
  constexpr double kWorkPerLink = 16;
  // An estimate is set up from all the links, for each leg and each of a few goals.
  const Links* const links = indexed.grid().links();
  const double set_up = links != nullptr ? kWorkPerLink * static_cast<double>(links->size()) : 0;
  const double legs =
      set_up + static_cast<double>(query.goals.size() + query.via.size()) * (kWorkPerLeg + set_up) +
      static_cast<double>(query.movement.avoid.size()) * kWorkPerAvoided;
  if (query.range.value_or(0) == 0) return {legs};
  // The cells on the rim of a range are listed first, and jps then searches for each of them.
  if (query.algorithm == Algorithm::jps) return {Work::kUnbounded};
  constexpr std::int32_t kSmallRange = 16;
  if (*query.range <= kSmallRange) return {legs + legs * *query.range};
  return {std::max(legs, work_of_pass(indexed.grid()).total)};
}

}  // namespace gridpath
