// A route over its map, in characters.
#pragma once

#include <iosfwd>

#include "core/query/path/path.hpp"

namespace gridpath::cli {

// Draws each floor that the query or its route is on, and then says what characters cannot show.
void draw_route(const Grid& grid, const PathQuery& query, const PathAnswer& answer, bool colour,
                std::ostream& out);

}  // namespace gridpath::cli
