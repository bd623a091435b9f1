// A short trip among zones, found on a small copy of the ground round it. Pricing the zones on the
// grid itself would take time that follows the grid's size.
//
// A route that leaves the copy must go out to its edge and back. So one that costs less than that
// could, at the cheapest weight of the whole grid, is a cheapest route of the whole grid too.
#pragma once

#include <optional>

#include "core/query/path/path.hpp"

namespace gridpath {

// The query has been checked.
bool is_short_trip(const Grid& grid, const PathQuery& query);

// For such a query, if any cheapest route will do. Nothing if a small copy cannot settle it.
std::optional<PathAnswer> find_short_trip(const Grid& grid, const PathQuery& query,
                                          const QueryContext& context, const Deadline& deadline);

}  // namespace gridpath
