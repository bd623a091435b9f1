// Marks clumps of walls with parities, and reads them around a block.
#include "core/query/game/cut_finder.hpp"

#include <algorithm>
#include <queue>

#include "core/grid/movement.hpp"

namespace gridpath {

CutFinder::CutFinder(const UnitGrid& unit, Point from, Point to)
    : grid_(unit.grid()),
      ends_{from, to},
      wall_directions_(unit.rule() == Diagonal::always ? 4 : 8),
      stride_(grid_.width() + 2),
      marks_(stride_ * (grid_.height() + 2)) {}

bool CutFinder::cuts(Rect block) {
  const Point last{block.x + block.width - 1, block.y + block.height - 1};
  for (const Point end : ends_) {
    if (end.x >= block.x && end.x <= last.x && end.y >= block.y && end.y <= last.y) return true;
  }

  touched_.clear();
  const int corner = wall_directions_ == 8 ? 1 : 0;
  for (std::int32_t x = block.x - corner; x <= last.x + corner; ++x) {
    touch(block, {x, block.y - 1});
    touch(block, {x, last.y + 1});
  }
  for (std::int32_t y = block.y; y <= last.y; ++y) {
    touch(block, {block.x - 1, y});
    touch(block, {last.x + 1, y});
  }
  std::ranges::sort(touched_);
  const auto both_parities = [](Mark a, Mark b) { return (a ^ b) == 1; };
  return std::ranges::adjacent_find(touched_, both_parities) != touched_.end();
}

// The parity of the rays crossed between two neighbours, or along one row. A ray runs just to the
// right of its cell's centre.
CutFinder::Mark CutFinder::crossings(Point a, Point b) const {
  if (a.x > b.x) std::swap(a, b);
  Mark parity = 0;
  for (const Point end : ends_) parity ^= Mark{a.x <= end.x && end.x < b.x && a.y < end.y};
  return parity;
}

void CutFinder::mark_clump(Point first) {
  mark(first) = 2 * ++last_clump_;
  std::queue<Point> frontier({first});
  for (; !frontier.empty(); frontier.pop()) {
    const Point wall = frontier.front();
    for (int direction = 0; direction < wall_directions_; ++direction) {
      const Point next = wall + kSteps[direction];
      if (next.x < -1 || next.y < -1 || next.x > grid_.width() || next.y > grid_.height()) continue;
      if (mark(next) != 0 || grid_.open(next)) continue;
      mark(next) = mark(wall) ^ crossings(wall, next);
      frontier.push(next);
    }
  }
}

// Notes the mark that `wall`, a neighbour of the block, would give the block's left edge.
void CutFinder::touch(Rect block, Point wall) {
  if (grid_.open(wall)) return;
  if (mark(wall) == 0) mark_clump(wall);
  const Point inside{std::clamp(wall.x, block.x, block.x + block.width - 1),
                     std::clamp(wall.y, block.y, block.y + block.height - 1)};
  touched_.push_back(mark(wall) ^ crossings(wall, inside) ^ crossings(inside, {block.x, inside.y}));
}

}  // namespace gridpath
