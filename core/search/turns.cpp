#include "core/search/turns.hpp"

namespace gridpath {

std::vector<Point> cells_along(std::span<const Point> turns) {
  if (turns.empty()) return {};
  std::size_t count = 1;
  for (std::size_t i = 1; i < turns.size(); ++i) count += steps_across(turns[i] - turns[i - 1]);

  std::vector<Point> cells(count);
  Point* out = cells.data();
  for (std::size_t i = 1; i < turns.size(); ++i) {
    const Point delta = turns[i] - turns[i - 1];
    const Point step = unit_step(delta);
    Point at = turns[i - 1];
    for (std::int32_t left = steps_across(delta); left > 0; --left, at = at + step) *out++ = at;
  }
  *out = turns.back();
  return cells;
}

}  // namespace gridpath
