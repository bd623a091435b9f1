// A stretch of a route that heads only two neighbouring ways is as short with its steps in any
// other order. That nearly always gets it past a building on open ground.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "core/grid/grid.hpp"

namespace gridpath::indexing {

// Reorders the steps of the longest such stretch round the run that ends at turns[run], so that it
// is legal and enters nothing dearer than `weight`. Returns the index of the turn up to which the
// route is now sound, if it was before that run. Nothing if no such order was soon found.
std::optional<std::size_t> sidestep(const Grid& grid, Weight weight, std::vector<Point>& turns,
                                    std::size_t run);

}  // namespace gridpath::indexing
