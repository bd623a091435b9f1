#include "core/query/crowd/plan_checks.hpp"

#include <string>

#include "core/query/checks.hpp"
#include "core/query/unit/footprint.hpp"

namespace gridpath::crowds {
namespace {

std::optional<EngineError> check_unit(const Grid& grid, const PlanQuery& query,
                                      const PlanUnit& unit) {
  if (auto error = check_inside(grid, unit.start, "start")) return error;
  if (unit.size) {
    if (auto error = check_movement(grid, {.size = *unit.size})) return error;
  }
  if (unit.goal) return check_inside(grid, *unit.goal, "goal");
  if (query.goal) return std::nullopt;
  return bad_field("goal", "a unit needs a goal, unless the request has one for all to share");
}

std::optional<EngineError> check_units(const Grid& grid, const PlanQuery& query) {
  if (query.units.empty()) return bad_field("units", "units needs at least one unit");
  if (auto error = check_length(query.units.size(), PlanQuery::kMostUnits, "units")) return error;
  std::int64_t covered = 0;
  for (std::size_t i = 0; i < query.units.size(); ++i) {
    if (auto error = check_unit(grid, query, query.units[i])) return error->within({"units", i});
    covered += cells_under(grid.lattice(), query.units[i].size.value_or(query.movement.size));
  }
  if (covered <= PlanQuery::kMostCovered) return std::nullopt;
  return EngineError{
      ErrorKind::too_large,
      "units cover at most " + std::to_string(PlanQuery::kMostCovered) + " cells in all",
      {"units"}};
}

std::optional<EngineError> check_times(const PlanQuery& query) {
  if (!(query.improve_ms.value_or(0) >= 0))
    return bad_field("improve_ms", "improve_ms must be 0 or more");
  if (!(query.timeout_ms.value_or(0) >= 0))
    return bad_field("timeout_ms", "timeout_ms must be 0 or more");
  if (!query.horizon) {
    if (query.state.empty()) return std::nullopt;
    return bad_field("state", "state needs horizon: a whole plan starts afresh");
  }
  if (*query.horizon < 1 || *query.horizon > PlanQuery::kLongestHorizon) {
    return bad_field("horizon",
                     "horizon is from 1 to " + std::to_string(PlanQuery::kLongestHorizon));
  }
  if (query.improve_ms.value_or(0) == 0) return std::nullopt;
  return bad_field("improve_ms",
                   "improve_ms cannot go with horizon, as only a whole plan is improved; drop one");
}

}  // namespace

std::optional<EngineError> check_plan_query(const Grid& grid, const PlanQuery& query) {
  if (auto error = check_times(query)) return error;
  if (auto error = check_movement(grid, query.movement)) return error;
  if (query.goal) {
    if (auto error = check_inside(grid, *query.goal, "goal")) return error;
  }
  return check_units(grid, query);
}

}  // namespace gridpath::crowds
