// Whether a plan's query makes sense on a grid.
#pragma once

#include <optional>

#include "core/query/crowd/plan.hpp"

namespace gridpath::crowds {

std::optional<EngineError> check_plan_query(const Grid& grid, const PlanQuery& query);

}  // namespace gridpath::crowds
