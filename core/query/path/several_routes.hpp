// Routes to the cheapest few of many goals.
#pragma once

#include "core/query/path/path_run.hpp"

namespace gridpath {

// As run_path(), for a query that has a `count`.
Expected<PathAnswer> run_for_count(const IndexedGrid& indexed, const PathQuery& query,
                                   const UnitGrid& unit, const QueryContext& context,
                                   const Deadline& deadline);

}  // namespace gridpath
