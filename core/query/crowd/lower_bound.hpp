// The sum of the fewest steps that each unit would take if it were alone.
#pragma once

#include <cstdint>
#include <span>

#include "core/query/crowd/crowd.hpp"

namespace gridpath::crowds {

// From the crowd's start to `goals`. It is wrong if the crowd's deadline has passed by the end.
std::uint64_t sum_of_fewest_steps(Crowd& crowd, std::span<const GoalId> goals);

}  // namespace gridpath::crowds
