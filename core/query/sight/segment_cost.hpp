// What one segment between two waypoints costs, or why a unit cannot take it.
#pragma once

#include "core/query/game/game_queries.hpp"
#include "core/query/unit/unit_grid.hpp"

namespace gridpath {

struct SegmentVerdict {
  RouteFault fault = RouteFault::none;
  Cost cost = 0;
  std::uint64_t cells = 0;
};

// A leg or, if `smooth`, any clear line. `from` is open.
SegmentVerdict judge_segment(const UnitGrid& unit, Point from, Point to, bool smooth);

}  // namespace gridpath
