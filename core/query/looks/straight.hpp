// Redraws a cheapest route, at the same cost, so that it follows straight lines.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/query/unit/unit_grid.hpp"

namespace gridpath {

// Every cell of the new route. Nothing if the deadline passed.
std::optional<std::vector<Point>> straightened(const UnitGrid& unit, std::span<const Point> turns,
                                               const Deadline& deadline);

}  // namespace gridpath
