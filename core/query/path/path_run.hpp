// One run of one checked path query: from its legs to waypoints in the shape asked for.
#pragma once

#include "core/query/path/path.hpp"
#include "core/query/unit/unit_grid.hpp"

namespace gridpath {

// `deadline` is the context's, or the query's own if that is sooner. It ignores `count`.
Expected<PathAnswer> run_path(const IndexedGrid& indexed, const PathQuery& query,
                              const UnitGrid& unit, const QueryContext& context,
                              const Deadline& deadline);

}  // namespace gridpath
