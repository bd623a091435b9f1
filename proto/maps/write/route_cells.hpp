// The cells to mark when drawing a route of any shape.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/grid/deadline.hpp"
#include "core/grid/types.hpp"

namespace gridpath::maps {

// A bit for each cell of a grid, however long the route is.
class RouteCells {
 public:
  // The waypoints, which are inside `bounds`, with the cells nearest to the straight lines between
  // them. Nothing if the deadline passed.
  static std::optional<RouteCells> of(std::span<const Point> waypoints, Rect bounds,
                                      const Deadline& deadline = {});

  bool contains(Point p) const { return !marks_.empty() && marks_[index_of(p)]; }

 private:
  std::size_t index_of(Point p) const { return static_cast<std::size_t>(p.y) * width_ + p.x; }
  void mark_line(Point from, Point to);

  std::int32_t width_ = 0;
  std::vector<bool> marks_;
};

}  // namespace gridpath::maps
