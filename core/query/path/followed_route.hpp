// A route that a unit is following: whether it still holds on a later snapshot, and what is left of
// it as the unit moves. The answer is one that the query gave with `keep_turns`.
#pragma once

#include <optional>

#include "core/query/path/path.hpp"

namespace gridpath {

// Whether the route is still legal on `indexed` at the same cost and by the same links, its
// smooth segments are still allowed, and its target is in sight. False if it has no route, or if
// that cannot be told. The only error is over_budget.
Expected<bool> route_holds(const IndexedGrid& indexed, const PathQuery& query,
                           const PathAnswer& answer, const QueryContext& context = {});

// Makes `start` the query's, and drops the via points that a unit there has passed. If it is on a
// route that was found, is not smooth and is still legal from there, cuts the answer down to the
// rest and returns true. The only error is over_budget.
Expected<bool> advance_along(const IndexedGrid& indexed, Point start, PathQuery& query,
                             PathAnswer& answer, const QueryContext& context = {});

}  // namespace gridpath
