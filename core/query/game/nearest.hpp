// Finds the open cells nearest to a point without a search, from the bitmap and its labels.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/query/unit/unit_grid.hpp"

namespace gridpath {

enum class Floors : bool { own, any };

// Which open cells count.
struct Candidates {
  std::optional<Point> connected_to;  // Only those that it can reach.
  Floors floors = Floors::own;
  const CellSet* left_out = nullptr;
};

// All that tie for the least straight-line distance to any of `points`, in reading order. Nothing
// if the deadline passed.
std::optional<std::vector<Point>> nearest_cells(const UnitGrid& unit, std::span<const Point> points,
                                                const Candidates& candidates,
                                                const Deadline& deadline);

}  // namespace gridpath
