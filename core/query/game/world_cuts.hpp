// Where one wall would part two cells, on a grid whose steps are not plain: links and seams make it
// no longer flat, so the parity of walls (cut_finder.hpp) tells nothing.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/query/unit/unit_grid.hpp"

namespace gridpath {

// `route` has every cell of a cheapest route under `rule`, which is never or always, so that no
// wall beside a step can break it. Adds the cells that it looks at to `tries`. Nothing if the
// deadline passed.
std::optional<std::vector<Point>> cuts_in_world(const Grid& positions, Diagonal rule, UnitSize size,
                                                std::span<const Point> route,
                                                const Deadline& deadline, std::uint64_t& tries);

}  // namespace gridpath
