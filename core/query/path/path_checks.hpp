// Whether a path query makes sense, and lies inside its grid.
#pragma once

#include <optional>

#include "core/query/path/path.hpp"

namespace gridpath {

std::optional<EngineError> check_path_query(const Grid& grid, const PathQuery& query);

}  // namespace gridpath
