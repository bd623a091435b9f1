// A* over the overlay.
#pragma once

#include <span>

#include "core/overlay/landmarks.hpp"

namespace gridpath::overlay {

Route search(const Tiles& tiles, const Landmarks& landmarks, Point start,
             std::span<const Point> ends, const SearchLimits& limits);

}  // namespace gridpath::overlay
