#include "core/query/path/path_run.hpp"

#include <algorithm>
#include <chrono>

#include "core/query/checks.hpp"
#include "core/query/looks/prefer.hpp"
#include "core/query/looks/taut_route.hpp"
#include "core/query/path/destination.hpp"
#include "core/query/path/leg_finder.hpp"
#include "core/query/path/shaping.hpp"
#include "core/search/turns.hpp"

namespace gridpath {
namespace {

constexpr double kWorkPerSmoothedCell = 64;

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

class PathRun {
 public:
  PathRun(const IndexedGrid& indexed, const PathQuery& query, const UnitGrid& unit,
          const QueryContext& context, const Deadline& deadline)
      : query_(query),
        unit_(unit),
        context_(context),
        destination_(query, unit),
        finder_(indexed, query, unit, context),
        at_(query.start) {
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
    if (auto error = find_destination()) {
      return error->kind == ErrorKind::timeout ? Expected<PathAnswer>(out_of_time()) : *error;
    }
    answer_.reason = obstacle();
    if (answer_.reason == PathReason::start_blocked ||
        (answer_.reason != PathReason::none && !query_.partial)) {
      return std::move(answer_);
    }

    if (auto error = walk_legs()) return *error;
    if (!put_off_.empty() && has_route()) {
      if (!context_.allows(work_of_preference())) return over_budget();
      apply_preference();
    }
    if ((spent_ && capped_) || finder_.over_budget()) return over_budget();
    if (!has_route()) return without_route();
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

  std::optional<EngineError> find_destination() {
    if (!query_.target && query_.no_stop.empty()) return std::nullopt;
    QueryContext timed = context_;
    timed.deadline = limits_.deadline;
    std::optional<EngineError> error = destination_.prepare(timed);
    limits_.no_stop = destination_.no_stop();
    return error;
  }

  bool has_route() const {
    return answer_.reason == PathReason::none || (query_.partial && destination_.may_stop(at_));
  }

  // What rules out a route with no search at all.
  PathReason obstacle() const {
    const Grid& grid = unit_.grid();
    if (!grid.open(query_.start)) return PathReason::start_blocked;
    const auto open = [&](Point goal) { return grid.open(goal) && destination_.may_stop(goal); };
    if (!query_.range && !query_.target && std::ranges::none_of(target_.goals, open))
      return PathReason::goal_blocked;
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
      if (turn_count_ > context_.max_items) return too_many_waypoints();
      if (limits_.deadline.passed()) {
        answer_.reason = PathReason::timeout;
        return std::nullopt;
      }
    }
    walk_leg(target_);
    return std::nullopt;
  }

  bool walk_leg(const Target& target) {
    const Point from = at_;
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
    const bool found = leg.outcome == Outcome::found;
    legs_done_ += found ? 1 : 0;
    at_ = leg.turns.back();
    if (query_.prefer == Prefer::any) {
      append(std::move(leg.turns));
    } else {
      turn_count_ += leg.turns.size();
      put_off_.push_back(
          {std::move(leg.turns), leg.cost, found && &target == &target_ ? &target_ : nullptr});
    }
    return found;
  }

  void append(std::vector<Point> turns) {
    if (query_.shape == Shape::smooth) {
      const std::size_t steps = count_cells(unit_.grid(), unit_.rule(), turns) - 1;
      leg_ends_.push_back((leg_ends_.empty() ? 0 : leg_ends_.back()) + steps);
    }
    if (turns_.empty()) {
      turns_ = std::move(turns);
    } else {
      extend_route(unit_.grid(), unit_.rule(), turns_, turns);
    }
    turn_count_ = turns_.size();
  }

  // Of drawing each cell; estimate_work() has the rest.
  Work work_of_preference() const {
    std::size_t cells = 0;
    for (const FoundLeg& leg : put_off_)
      cells += count_cells(unit_.grid(), unit_.rule(), leg.turns);
    const double each = can_pull_taut(unit_.grid(), unit_.rule()) ? 2 * kWorkPerWaypoint
                                                                  : 16 * kWorkPerSmoothedCell;
    return {static_cast<double>(cells) * each, static_cast<double>(cells) * 2 * kWorkPerWaypoint};
  }

  // A route that a budget cut short need not be a cheapest one, and stays as it is.
  void apply_preference() {
    if (!is_cut_short()) {
      const Route done = prefer_legs(query_.prefer, unit_, finder_, limits_, put_off_);
      answer_.stats.expanded += done.expanded;
      spent_ = done.outcome == Outcome::max_expanded;
      if (done.outcome != Outcome::found) answer_.reason = reason_for(done.outcome);
      is_drawn_ = query_.prefer == Prefer::straight && done.outcome == Outcome::found &&
                  put_off_.size() == 1;
    }
    if (is_drawn_ && query_.shape != Shape::turns && !query_.keep_turns)
      return append(std::move(put_off_[0].turns));
    is_drawn_ = false;
    for (const FoundLeg& leg : put_off_) {
      std::vector<Point> turns;
      extend_route(unit_.grid(), unit_.rule(), turns, leg.turns);
      append(std::move(turns));
    }
  }

  bool is_cut_short() const {
    return answer_.reason == PathReason::max_expanded || answer_.reason == PathReason::timeout;
  }

  Shortfall shortfall() const {
    const std::span<const Point> stops =
        std::span(query_.via).subspan(std::min(legs_done_, query_.via.size()));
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
    return {.status = is_cut_short() ? PathStatus::gave_up : PathStatus::no_path,
            .reason = answer_.reason,
            .trace = std::move(answer_.trace),
            .stats = answer_.stats};
  }

  Expected<PathAnswer> in_shape() {
    if (query_.shape == Shape::none) return std::move(answer_);
    const bool as_turns = query_.shape == Shape::turns;
    const std::size_t count =
        as_turns || is_drawn_ ? turns_.size() : count_cells(unit_.grid(), unit_.rule(), turns_);
    if (count > context_.max_items) return too_many_waypoints();
    const auto points = static_cast<double>(count);
    const double each = query_.shape == Shape::smooth ? kWorkPerSmoothedCell : kWorkPerWaypoint;
    if (!context_.allows({points * each, points * kWorkPerWaypoint})) return over_budget();
    lay_out_route(unit_, is_drawn_ ? Shape::turns : query_.shape, std::move(turns_), count,
                  answer_);
    if (query_.shape == Shape::smooth &&
        !smooth_answer(unit_, leg_ends_, has_fixed_waypoints(query_), shaping_deadline(),
                       answer_)) {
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
  Destination destination_;
  const Target& target_ = destination_.target();
  LegFinder finder_;
  SearchLimits limits_;  // What is left for the next leg.
  bool capped_ = false;  // Whether max_expanded is the budget's, and not the query's own.
  bool spent_ = false;
  std::size_t legs_done_ = 0;
  Point at_;
  std::vector<FoundLeg> put_off_;  // With `prefer`, the legs wait until all are found.
  std::vector<Point> turns_;
  std::size_t turn_count_ = 0;         // Of both.
  bool is_drawn_ = false;              // Whether turns_ has every cell.
  std::vector<std::size_t> leg_ends_;  // In cells, so that smoothing keeps every via point.
  PathAnswer answer_;
};

}  // namespace

Expected<PathAnswer> run_path(const IndexedGrid& indexed, const PathQuery& query,
                              const UnitGrid& unit, const QueryContext& context,
                              const Deadline& deadline) {
  return PathRun(indexed, query, unit, context, deadline).answer();
}

}  // namespace gridpath
