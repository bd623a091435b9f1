#include "core/index/graph/runs.hpp"

#include <bit>

namespace gridpath::indexing {
namespace {

bool all_open(BitLine line, int a, int b) {
  const int last = std::max(a, b);
  for (int at = std::min(a, b); at <= last; at += BitLine::kSpan) {
    const int needed = std::min(BitLine::kSpan, last - at + 1);
    if (std::countr_one(line.from(at)) < needed) return false;
  }
  return true;
}

}  // namespace

bool run_is_legal(const Grid& grid, Point from, Point to) {
  if (from.y == to.y) return all_open(grid.rows().line(from.y), from.x, to.x);
  if (from.x == to.x) return all_open(grid.columns().line(from.x), from.y, to.y);
  const Point step = unit_step(to - from);
  const Diagonal rule = grid.diagonal();
  for (Point at = from; at != to; at = at + step) {
    const bool passes =
        passes_corner(rule, grid.open({at.x + step.x, at.y}), grid.open({at.x, at.y + step.y}));
    if (!passes || !grid.open(at + step)) return false;
  }
  return true;
}

}  // namespace gridpath::indexing
