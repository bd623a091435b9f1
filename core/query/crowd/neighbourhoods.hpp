// Large neighbourhood search (Li and others, "Anytime Multi-Agent Path Finding via Large
// Neighborhood Search", 2021): a late unit and those in its way are planned again, one by one.
#pragma once

#include <vector>

#include "core/query/crowd/crowd.hpp"

namespace gridpath::crowds {

// As improve_tracks().
void search_neighbourhoods(const Crowd& crowd, std::span<const GoalId> goals,
                           std::vector<Track>& tracks, Dice& dice, const Deadline& until);

}  // namespace gridpath::crowds
