// Spends time on a better plan than the first.
#pragma once

#include <chrono>
#include <vector>

#include "core/query/crowd/crowd.hpp"

namespace gridpath::crowds {

// The tracks end on `goals`, and took `first_took` to find. Neither their steps nor their price go
// up. It stops at `until`, or when no unit is late.
void improve_tracks(const Crowd& crowd, std::span<const GoalId> goals, std::vector<Track>& tracks,
                    Dice& dice, std::chrono::nanoseconds first_took, const Deadline& until);

}  // namespace gridpath::crowds
