// The cells to mark when drawing a route of any shape.
#pragma once

#include <optional>
#include <vector>

#include "core/grid/deadline.hpp"
#include "core/query/path/path.hpp"

namespace gridpath::maps {

// A bit for each cell of a grid, however long the route is.
class RouteCells {
 public:
  // The waypoints, with the cells nearest to the straight lines between them. No line follows a
  // link or crosses a seam. Nothing if the deadline passed.
  static std::optional<RouteCells> of(const PathAnswer& route, const Lattice& lattice,
                                      const Deadline& deadline = {});

  bool contains(Point p) const { return !marks_.empty() && marks_[index_of(p)]; }

 private:
  std::size_t index_of(Point p) const { return static_cast<std::size_t>(p.y) * width_ + p.x; }

  std::int32_t width_ = 0;
  std::vector<bool> marks_;
};

}  // namespace gridpath::maps
