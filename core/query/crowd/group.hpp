// A group order: the places round one goal, and which unit takes which.
#pragma once

#include <span>

#include "core/query/crowd/crowd.hpp"

namespace gridpath::crowds {

// Gives each of these units, which are of one kind, a goal and a trip. Their places are the nearest
// to `centre` that cover no cell of `taken`, and are added to it. False if there are too few.
bool place_group(Crowd& crowd, const Goal& centre, std::span<const UnitId> units,
                 CellTable<bool>& taken);

}  // namespace gridpath::crowds
