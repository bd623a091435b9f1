// Large neighbourhood search (Li and others, "Anytime Multi-Agent Path Finding via Large
// Neighborhood Search", 2021): a late unit and those in its way are planned again, one by one.
#pragma once

#include <cstdint>
#include <vector>

#include "core/query/crowd/crowd.hpp"

namespace gridpath::crowds {

// The tracks end on `goals`. Neither their steps nor their price go up. It stops at `until`, or
// when no unit is late, and returns how many nodes it expanded.
std::uint64_t improve_tracks(const Crowd& crowd, std::span<const GoalId> goals,
                             std::vector<Track>& tracks, Dice& dice, const Deadline& until);

}  // namespace gridpath::crowds
