// Turns a grid route into any-angle segments.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/query/unit/unit_grid.hpp"

namespace gridpath {

// Whether a segment must cost no more than the stretch that it replaces.
enum class Pricing : bool { ignored, kept };

// Some of `cells`, the ends among them. Each segment is clear and crosses nothing dearer than the
// dearest cell of the stretch that it replaces, and no waypoint's neighbours could be joined so.
// The route has no jumps. Nothing if the deadline passed.
std::optional<std::vector<Point>> smooth_route(const UnitGrid& unit, std::span<const Point> cells,
                                               Pricing pricing, const Deadline& deadline);

// Whether such a segment, at any price, joins the first of `cells` to the last.
bool can_replace(const UnitGrid& unit, std::span<const Point> cells);

// What validate_route() makes of clear segments.
Cost smooth_cost(const UnitGrid& unit, std::span<const Point> waypoints);

// Whether no clear segment is dearer than any route between its ends.
bool lines_are_cheapest(const UnitGrid& unit);

}  // namespace gridpath
