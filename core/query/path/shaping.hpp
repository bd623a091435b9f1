// From a route's turns to its waypoints in the shape asked for, and the jumps among them.
#pragma once

#include <span>

#include "core/query/path/path.hpp"
#include "core/query/unit/unit_grid.hpp"

namespace gridpath {

// The jumps of a route that is given by its turns, or by its cells.
std::vector<RouteJump> jumps_along(const UnitGrid& unit, std::span<const Point> waypoints);

// Sets the waypoints and the jumps, for the shapes `cells` and `turns`. There are `count`.
void lay_out_route(const UnitGrid& unit, Shape shape, std::vector<Point> turns, std::size_t count,
                   PathAnswer& answer);

// Smooths an answer that has been laid out in cells. The waypoints at `stops`, which are in order,
// stay. No segment costs more than the stretch that it replaces; but `fixed` waypoints are chosen
// without prices wherever the whole then costs no more. False if the deadline passed.
bool smooth_answer(const UnitGrid& unit, std::span<const std::size_t> stops, bool fixed,
                   const Deadline& deadline, PathAnswer& answer);

// Whether the segments of a smooth answer with turns are still allowed, on this ground.
bool stays_smooth(const UnitGrid& unit, const PathAnswer& answer);

}  // namespace gridpath
