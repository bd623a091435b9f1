// Swaps the legs of a cheapest route for others, as cheap, that look as the query prefers.
#pragma once

#include <span>
#include <vector>

#include "core/query/path/leg_finder.hpp"

namespace gridpath {

struct FoundLeg {
  std::vector<Point> turns;  // After `straight`, every cell.
  Cost cost = 0;
  const Target* target = nullptr;  // If any of its ends would do, and not just the one found.
};

// The outcome is `found`, or that of a budget which left some legs as they were.
Route prefer_legs(Prefer prefer, const UnitGrid& unit, const LegFinder& finder, SearchLimits limits,
                  std::span<FoundLeg> legs);

}  // namespace gridpath
