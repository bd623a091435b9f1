// The cells at which a route can first come within range of a goal.
#pragma once

#include <cstdint>
#include <initializer_list>

#include "core/search/search.hpp"

namespace gridpath {

// The most cells that are looked at to list the ends of a range.
inline constexpr std::uint64_t kMaxRimCells = std::uint64_t{1} << 20;

// A link can land inside a rim.
template <class Visit>
void for_each_landing(const Links& links, Visit visit) {
  links.for_each([&](const Link& link) {
    visit(link.to);
    if (!link.one_way) visit(link.from);
  });
}

// How many cells lie exactly `range` from the goals, at most.
inline std::uint64_t rim_cells(std::size_t goals, std::int32_t range) {
  return std::uint64_t{8} * goals * std::min(range, kMaxRange);
}

// Calls `visit` for the cells exactly `range` from `goal`, until it returns false. Round a small
// world, it also gets some that are nearer.
template <class Visit>
bool for_each_on_rim(const Lattice& lattice, Point goal, std::int32_t range, Visit visit) {
  if (range == 0) return visit(goal);
  const Centre middle = lattice.centre(goal);
  const Rect floor = lattice.floor_bounds(middle.floor);

  // The rim is a polygon, and its sides are walked together.
  const auto walk = [&](std::initializer_list<Point> corners, std::int32_t steps_per_range) {
    for (std::int32_t along = 0; along < range * steps_per_range; ++along) {
      for (const Point* corner = corners.begin(); corner != corners.end(); ++corner) {
        const Point side = (corner + 1 == corners.end() ? *corners.begin() : corner[1]) - *corner;
        const Point offset =
            *corner * range + Point{side.x / steps_per_range, side.y / steps_per_range} * along;
        Point cell = lattice.place_of({middle.u + offset.x, middle.v + offset.y, middle.floor});
        if (lattice.wraps()) cell = lattice.wrapped(cell, middle.floor);
        if (floor.contains(cell) && !visit(cell)) return false;
      }
    }
    return true;
  };
  if (lattice.is_square()) return walk({{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}, 2);
  if (lattice.is_staggered()) return walk({{0, -2}, {2, 0}, {0, 2}, {-2, 0}}, 2);
  if (lattice.pushes_rows()) return walk({{-2, 0}, {-1, -1}, {1, -1}, {2, 0}, {1, 1}, {-1, 1}}, 1);
  return walk({{0, -2}, {1, -1}, {1, 1}, {0, 2}, {-1, 1}, {-1, -1}}, 1);
}

}  // namespace gridpath
