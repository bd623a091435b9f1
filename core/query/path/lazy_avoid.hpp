// Applies `avoid` only where a route comes near it, so that the work follows the trip and not the
// list. Leaving cells out can only make routes cheaper, so a route that is the cheapest without
// them, and keeps clear of them, is the cheapest with them too. It needs plain steps.
#pragma once

#include <span>
#include <vector>

#include "core/query/path/path.hpp"

namespace gridpath {

class LazyAvoid {
 public:
  // Starts with the cells that decide whether a goal or a via point is blocked, or a target seen.
  explicit LazyAvoid(const PathQuery& query);

  // The query with the cells applied so far, and with `keep_turns`.
  const PathQuery& query() const { return query_; }

  // Whether the answer to query() holds with every cell. If not, more of them are applied.
  bool accepts(const PathAnswer& answer);

 private:
  // Applies the cells that a unit could touch while within `margin` of the box round a and b.
  bool apply_near(Point a, Point b, std::int32_t margin);

  PathQuery query_;
  std::vector<Point> left_out_;
  int rounds_ = 0;
};

}  // namespace gridpath
