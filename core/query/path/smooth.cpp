// String pulling. Trying every cell in turn from each waypoint would be quadratic in a segment's
// length, so the next waypoint is found by doubling and halving.
#include "core/query/path/smooth.hpp"

#include <algorithm>

#include "core/query/segment.hpp"

namespace gridpath {
namespace {

bool can_join(const UnitGrid& unit, std::span<const Point> cells, std::size_t from,
              std::size_t to) {
  const Grid& grid = unit.grid();
  if (grid.uniform()) {
    return !follow_segment(grid, unit.rule(), Passing::walk, cells[from], cells[to],
                           [](Point) { return true; });
  }
  // The stretch is read only as far as is needed to find a cell as dear as the one being crossed.
  Weight dearest = 0;
  std::size_t next = from;
  return !follow_segment(grid, unit.rule(), Passing::walk, cells[from], cells[to], [&](Point at) {
    const Weight crossed = grid.weight(at);
    while (dearest < crossed && next <= to) dearest = std::max(dearest, grid.weight(cells[next++]));
    return crossed <= dearest;
  });
}

// A later cell that `from` can be joined to, while the one after that cannot.
std::size_t far_joinable(const UnitGrid& unit, std::span<const Point> cells, std::size_t from) {
  std::size_t good = from + 1;
  std::size_t bad = cells.size();
  while (good + 1 < bad) {
    const bool bracketed = bad < cells.size();
    const std::size_t probe = bracketed ? (good + bad) / 2 : std::min(2 * good - from, bad - 1);
    (can_join(unit, cells, from, probe) ? good : bad) = probe;
  }
  return good;
}

}  // namespace

std::optional<std::vector<Point>> smooth_route(const UnitGrid& unit, std::span<const Point> cells,
                                               const Deadline& deadline) {
  std::vector<std::size_t> kept{0};
  while (kept.back() + 1 < cells.size()) {
    if (deadline.passed()) return std::nullopt;
    const std::size_t next = far_joinable(unit, cells, kept.back());
    // Sight is not monotonic along a route: an earlier waypoint may see this one too.
    while (kept.size() > 1 && can_join(unit, cells, kept[kept.size() - 2], next)) kept.pop_back();
    kept.push_back(next);
  }

  std::vector<Point> waypoints;
  waypoints.reserve(kept.size());
  for (const std::size_t index : kept) waypoints.push_back(cells[index]);
  return waypoints;
}

bool can_replace(const UnitGrid& unit, std::span<const Point> cells) {
  return can_join(unit, cells, 0, cells.size() - 1);
}

}  // namespace gridpath
