// Runs a plan's query: musters the crowd, plans it whole or for some ticks, and words the answer.
#include "core/query/crowd/plan.hpp"

#include <algorithm>
#include <utility>

#include "core/query/checks.hpp"
#include "core/query/crowd/improve.hpp"
#include "core/query/crowd/lacam.hpp"
#include "core/query/crowd/lower_bound.hpp"
#include "core/query/crowd/muster.hpp"
#include "core/query/crowd/plan_checks.hpp"
#include "core/query/crowd/ticks.hpp"

namespace gridpath {
namespace crowds {
namespace {

constexpr double kWorkPerUnit = 1000;
constexpr double kWorkPerUnitTick = 64;

PlanAnswer refusal(Fault fault) {
  const bool is_late = fault.reason == PlanReason::timeout;
  return {is_late ? PathStatus::gave_up : PathStatus::no_path, fault.reason,
          std::move(fault.units)};
}

std::vector<RouteJump> links_along(const Ground& ground, const Track& track) {
  std::vector<RouteJump> links;
  for (std::size_t i = 0; ground.grid().links() != nullptr && i + 1 < track.size(); ++i) {
    const Link* const link = ground.link_of(track[i], ground.passage(track[i], track[i + 1]).move);
    if (link != nullptr) links.push_back({i, link->id});
  }
  return links;
}

void add_plans(const Crowd& crowd, std::span<const GoalId> goals, std::vector<Track> tracks,
               PlanAnswer& answer) {
  answer.plans.reserve(tracks.size());
  for (Track& track : tracks) {
    const Goal& goal = crowd.goals[goals[answer.plans.size()]];
    answer.steps = std::max<std::uint64_t>(answer.steps, track.size() - 1);
    answer.sum_of_steps += track.size() - 1;
    std::vector<RouteJump> links = links_along(*goal.ground, track);
    answer.plans.push_back({goal.cell, std::move(track), std::move(links)});
  }
}

std::vector<std::size_t> units_astray(const Crowd& crowd, const Configuration& configuration) {
  std::vector<std::size_t> units;
  for (UnitId unit = 0; unit < count_of(configuration.places); ++unit) {
    if (!crowd.has_arrived(configuration, unit)) units.push_back(unit);
  }
  return units;
}

PlanAnswer plan_whole(Crowd& crowd, const PlanQuery& query) {
  const auto began = std::chrono::steady_clock::now();
  Dice dice(query.seed);
  Searched searched = search_configurations(crowd, crowd.start, dice,
                                            {crowd.deadline, std::ranges::max(crowd.trips)});
  PlanAnswer answer{PathStatus::found};
  if (searched.end != Searched::End::found) {
    const bool is_proven = searched.end == Searched::End::exhausted;
    answer = refusal({is_proven ? PlanReason::deadlock : PlanReason::timeout,
                      units_astray(crowd, searched.nearest)});
  }
  answer.stats.expanded = searched.ticks_tried;
  if (answer.status != PathStatus::found) return answer;

  const std::vector<GoalId> goals = searched.ticks.back().goals;
  std::vector<Track> tracks = tracks_through(crowd, std::exchange(searched.ticks, {}));
  const auto took = std::chrono::steady_clock::now() - began;
  answer.lower_bound = sum_of_fewest_steps(crowd, goals);
  if (crowd.deadline.passed()) return refusal({PlanReason::timeout});
  if (query.improve_ms.value_or(0) > 0) {
    for (Distances& distances : crowd.distances) distances.forget_sketch();
    improve_tracks(crowd, goals, tracks, dice, took, crowd.deadline.within(query.improve_ms));
  }
  add_plans(crowd, goals, std::move(tracks), answer);
  return answer;
}

PlanAnswer plan_ahead(Crowd& crowd, std::uint32_t horizon, std::uint64_t seed,
                      const TickState& earlier) {
  Ticked ticked = plan_ticks(crowd, horizon, seed, earlier);
  PlanAnswer answer{ticked.have_all_arrived ? PathStatus::found : PathStatus::partial};
  answer.lower_bound = sum_of_fewest_steps(crowd, ticked.last.goals);
  if (crowd.deadline.passed()) return refusal({PlanReason::timeout});
  add_plans(crowd, ticked.last.goals, std::move(ticked.tracks), answer);
  answer.state = to_words(ticked.state);
  answer.stats.expanded = answer.steps;
  return answer;
}

EngineError too_many_waypoints(const QueryContext& context) {
  return too_many_items(context, "waypoints", "ask for fewer ticks at a time, with horizon",
                        "units");
}

Expected<PlanAnswer> plan_checked(const IndexedGrid& indexed, const PlanQuery& query,
                                  const TickState& earlier, QueryContext context) {
  context.deadline = context.deadline.within(query.timeout_ms);
  Crowd crowd(indexed.grid(), context.deadline);
  Expected<Fault> fault = muster(indexed, query, context, crowd);
  if (!fault && fault.error().kind == ErrorKind::timeout) return refusal({PlanReason::timeout});
  if (!fault) return fault.error();
  if (fault->reason != PlanReason::none) return refusal(*std::move(fault));

  // Units with goals of their own need about this many, so a hopeless plan is not made.
  std::uint64_t waypoints = 0;
  for (std::size_t unit = 0; unit < query.units.size(); ++unit) {
    if (query.units[unit].goal)
      waypoints += std::min(crowd.trips[unit], query.horizon.value_or(UINT32_MAX));
  }
  if (waypoints > context.max_items) return too_many_waypoints(context);
  return query.horizon ? plan_ahead(crowd, *query.horizon, query.seed, earlier)
                       : plan_whole(crowd, query);
}

}  // namespace
}  // namespace crowds

Expected<PlanAnswer> plan_crowd(const IndexedGrid& indexed, const PlanQuery& query,
                                const QueryContext& context) {
  if (auto error = crowds::check_plan_query(indexed.grid(), query)) return *error;
  const std::optional<crowds::TickState> earlier = crowds::state_from(query.state);
  if (!earlier) {
    return bad_field("state", "state is damaged; pass that of the last answer as it came, or none");
  }
  Expected<PlanAnswer> answer = crowds::plan_checked(indexed, query, *earlier, context);
  if (!answer) return answer;
  if (answer->status == PathStatus::gave_up && context.is_trial() && context.deadline.passed()) {
    return over_budget();
  }
  if (answer->sum_of_steps + answer->plans.size() > context.max_items) {
    return crowds::too_many_waypoints(context);
  }
  answer->stats.algorithm = query.horizon ? "pibt" : "lacam";
  return answer;
}

// How long the search will be cannot be told. What must be done at the least counts as
// uninterrupted, as a trial that is cut short is wasted.
Work estimate_work(const IndexedGrid& indexed, const PlanQuery& query) {
  if (query.improve_ms.value_or(0) > 0) return {Work::kUnbounded, Work::kUnbounded};
  const Lattice& lattice = indexed.grid().lattice();
  double work = 0;
  for (const PlanUnit& unit : query.units) {
    const Point goal = unit.goal.value_or(query.goal.value_or(unit.start));
    if (!lattice.contains(unit.start) || !lattice.contains(goal)) continue;
    const double ticks =
        std::min<double>(std::min(lattice.steps_between(unit.start, goal), kMaxSide),
                         query.horizon.value_or(kMaxSide));
    const UnitSize size = unit.size.value_or(query.movement.size);
    work += crowds::kWorkPerUnit + ticks * crowds::kWorkPerUnitTick * size.width * size.height;
  }
  return {Work::kUnbounded, work};
}

}  // namespace gridpath
