// A path query from its checks to the ground that it runs on.
#include "core/query/path/path.hpp"

#include <algorithm>
#include <chrono>

#include "core/query/path/lazy_avoid.hpp"
#include "core/query/path/leg_finder.hpp"
#include "core/query/path/path_checks.hpp"
#include "core/query/path/path_run.hpp"
#include "core/query/path/several_routes.hpp"
#include "core/query/path/short_trip.hpp"

namespace gridpath {
namespace {

constexpr double kWorkPerLeg = 4096;

Expected<PathAnswer> apply_and_run(const IndexedGrid& indexed, const PathQuery& query,
                                   const QueryContext& context, const Deadline& deadline) {
  QueryContext timed = context;
  timed.deadline = deadline;
  const auto unit = apply_movement(indexed.grid_ptr(), query.movement, {&query.start, 1}, timed);
  if (unit)
    return (query.count ? run_for_count : run_path)(indexed, query, *unit, context, deadline);
  if (unit.error().kind != ErrorKind::timeout) return unit.error();

  if (context.on_underived != nullptr && deadline.at < context.deadline.at) {
    (*context.on_underived)(indexed.grid_ptr(), query.movement);
  }
  return out_of_time();
}

// Zones only raise costs, so they open no way where there is none without them.
std::optional<PathAnswer> lack_of_any_route(const IndexedGrid& indexed, PathQuery query,
                                            const QueryContext& context, const Deadline& deadline) {
  if (query.partial) return std::nullopt;
  query.movement.zones.clear();
  query.shape = Shape::none;
  query.prefer = Prefer::any;
  Expected<PathAnswer> answer = apply_and_run(indexed, query, context, deadline);
  if (!answer || answer->status != PathStatus::no_path) return std::nullopt;
  return *std::move(answer);
}

}  // namespace

Expected<PathAnswer> find_path(const IndexedGrid& indexed, const PathQuery& query,
                               const QueryContext& context) {
  if (auto error = check_path_query(indexed.grid(), query)) return *error;
  const Deadline deadline = context.deadline.within(query.timeout_ms);
  if (!is_free_to_choose(query) || query.count)
    return apply_and_run(indexed, query, context, deadline);

  if (!query.movement.zones.empty() && is_short_trip(indexed.grid(), query) &&
      !zones_are_kept(indexed.grid(), query.movement.zones, context.cache)) {
    std::optional<PathAnswer> answer = find_short_trip(indexed.grid(), query, context, deadline);
    if (!answer) answer = lack_of_any_route(indexed, query, context, deadline);
    if (answer) return *std::move(answer);
  }
  if (query.movement.avoid.empty() || !indexed.grid().has_plain_steps()) {
    return apply_and_run(indexed, query, context, deadline);
  }
  for (LazyAvoid lazy(query);;) {
    Expected<PathAnswer> answer = apply_and_run(indexed, lazy.query(), context, deadline);
    if (!answer || lazy.accepts(*answer)) return answer;
  }
}

Work estimate_work(const IndexedGrid& indexed, const PathQuery& query) {
  constexpr double kWorkPerAvoided = 8;
  constexpr double kWorkPerNoStop = 512;
  constexpr double kWorkPerLink = 16;
  // An estimate is set up from all the links, for each leg and each of a few goals.
  const Links* const links = indexed.grid().links();
  const double set_up = links != nullptr ? kWorkPerLink * static_cast<double>(links->size()) : 0;
  double legs =
      set_up + static_cast<double>(query.goals.size() + query.via.size()) * (kWorkPerLeg + set_up) +
      static_cast<double>(query.movement.avoid.size()) * kWorkPerAvoided +
      static_cast<double>(query.no_stop.size()) * kWorkPerNoStop * query.movement.size.width *
          query.movement.size.height;
  // Each of these may search the whole grid without counting it.
  const double pass = work_of_pass(indexed.grid()).total;
  if (query.count) return {(legs + pass) * static_cast<double>(query.goals.size())};
  if (query.prefer == Prefer::fewest_turns)
    legs += 2 * pass * static_cast<double>(query.via.size() + 1);
  if (query.target && query.algorithm == Algorithm::jps) return {Work::kUnbounded};
  if (query.range.value_or(0) == 0) return {legs};
  // The cells on the rim of a range are listed first, and jps then searches for each of them.
  if (query.algorithm == Algorithm::jps) return {Work::kUnbounded};
  constexpr std::int32_t kSmallRange = 16;
  if (*query.range <= kSmallRange) return {legs + legs * *query.range};
  return {std::max(legs, pass)};
}

}  // namespace gridpath
