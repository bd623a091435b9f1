// Makes a crowd out of a checked query, or finds the units that cannot have a plan.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "core/query/crowd/crowd.hpp"
#include "core/query/crowd/plan.hpp"

namespace gridpath::crowds {

struct Fault {
  PlanReason reason = PlanReason::none;
  std::vector<std::size_t> units;
};

// The fault has no reason if the crowd is ready.
Expected<Fault> muster(const IndexedGrid& indexed, const PlanQuery& query,
                       const QueryContext& context, Crowd& crowd);

}  // namespace gridpath::crowds
