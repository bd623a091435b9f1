// Finds the open cells nearest to a point without a search, from the bitmap and its labels.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/query/unit/unit_grid.hpp"

namespace gridpath {

enum class Floors : bool { own, any };

// All the open cells that tie for the least straight-line distance to any of `points`, in reading
// order. With `connected_to`, only those that it can reach. Nothing if the deadline passed.
std::optional<std::vector<Point>> nearest_cells(const UnitGrid& unit, std::span<const Point> points,
                                                std::optional<Point> connected_to, Floors floors,
                                                const Deadline& deadline);

}  // namespace gridpath
