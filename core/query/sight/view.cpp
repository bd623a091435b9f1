// On plain squares this is shadowcasting with exact slopes. A segment to a later line passes
// through a cell just if its slope lies between those of the cell's corners, so each line of walls
// takes ranges out of the slopes that are still lit. Other worlds follow a segment to each cell.
#include "core/query/sight/view.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include "core/query/sight/segment.hpp"
#include "core/search/scratch.hpp"

namespace gridpath {
namespace {

// Cells aside for each line ahead. It is not reduced, so that it names one corner.
struct Slope {
  std::int64_t aside;
  std::int64_t ahead;

  // Its sign is that of a - b.
  friend std::int64_t operator-(Slope a, Slope b) { return a.aside * b.ahead - b.aside * a.ahead; }
};

struct Lit {
  Slope low;
  Slope high;
};

struct LitRanges {
  std::vector<Lit> now;
  std::vector<Lit> next;
};

// One of the four directions, with all slopes between the two diagonals.
class Quadrant {
 public:
  Quadrant(const Grid& grid, Diagonal rule, Point from, Point forward, Rect ignored, CellMarks out)
      : upright_(forward.x == 0),
        plane_(upright_ ? grid.rows() : grid.columns()),
        rule_(rule),
        open_ends_(rule < Diagonal::one_corner),
        from_(turned(from)),
        forward_(forward.x + forward.y),
        floor_(turned(grid.lattice().floor_bounds(grid.lattice().floor_of(from)))),
        ignored_(turned(ignored)),
        origin_(&out.marks[out.window.index_of(from)]),
        strides_(turned(Point{1, out.window.width})),
        mark_(out.mark) {}

  void cast(const Radius& radius, LitRanges& lit) const {
    lit.now.assign(1, {{-1, 1}, {1, 1}});
    const std::int32_t lines = std::min(
        radius.steps(), forward_ < 0 ? from_.y - floor_.y : floor_.y + floor_.height - 1 - from_.y);
    for (std::int32_t ahead = 1; ahead <= lines && !lit.now.empty(); ++ahead) {
      const std::int32_t reach = std::min(ahead, radius.reach_along(ahead));
      const std::int32_t least = std::max(-reach, floor_.x - from_.x);
      const std::int32_t most = std::min(reach, floor_.x + floor_.width - 1 - from_.x);
      lit.next.clear();
      for (const Lit range : lit.now) {
        const std::int32_t first = first_after(range.low, ahead);
        const std::int32_t last = -first_after({-range.high.aside, range.high.ahead}, ahead);
        mark(ahead, std::max({first, least, 1 - ahead}), std::min({last, most, ahead - 1}));
        // A wall's shadow reaches up to a cell beyond its centre.
        shade(range, ahead, std::max(first - 2, least), std::min(last + 2, most), lit.next);
      }
      lit.now.swap(lit.next);
    }
  }

 private:
  // So that x runs along a line, and y counts lines.
  Point turned(Point p) const { return upright_ ? p : Point{p.y, p.x}; }
  Rect turned(Rect r) const { return upright_ ? r : Rect{r.y, r.x, r.height, r.width}; }

  // The first cell of a line whose centre is lit, for a range that starts at this slope.
  std::int32_t first_after(Slope slope, std::int32_t ahead) const {
    const auto raised = static_cast<std::uint64_t>((slope.aside + 2 * slope.ahead) * ahead);
    return static_cast<std::int32_t>((raised + slope.ahead - (open_ends_ ? 0 : 1)) / slope.ahead) -
           2 * ahead;
  }

  void mark(std::int32_t ahead, std::int32_t first, std::int32_t last) const {
    char* const line = origin_ + std::ptrdiff_t{strides_.y} * forward_ * ahead;
    for (std::ptrdiff_t aside = first; aside <= last; ++aside) line[aside * strides_.x] = mark_;
  }

  // Bit 0 is the cell `at` of the line, and there are up to `count`.
  std::uint64_t walls(std::int32_t line, std::int32_t at, std::int32_t count) const {
    const auto lowest = [](std::int32_t bits) {
      return (std::uint64_t{1} << std::clamp(bits, 0, BitLine::kSpan)) - 1;
    };
    const std::uint64_t found = ~plane_.line(line).from(at) & lowest(count);
    if (!ignored_.contains({ignored_.x, line})) return found;
    return found & (~lowest(ignored_.x + ignored_.width - at) | lowest(ignored_.x - at));
  }

  // Appends what the walls from `first` to `last` leave of a range.
  void shade(Lit range, std::int32_t ahead, std::int32_t first, std::int32_t last,
             std::vector<Lit>& left) const {
    const std::int32_t line = from_.y + forward_ * ahead;
    for (; first <= last; first += BitLine::kSpan) {
      for (std::uint64_t bits = walls(line, from_.x + first, last - first + 1); bits != 0;) {
        const int skipped = std::countr_zero(bits);
        const std::int32_t begin = first + skipped;
        const std::int32_t end = begin + std::countr_one(bits >> skipped) - 1;
        bits &= bits + (bits & -bits);
        const Slope low{2 * begin - 1, 2 * ahead + (begin > 0 ? 1 : -1)};
        const Slope high{2 * end + 1, 2 * ahead + (end < 0 ? 1 : -1)};
        keep({range.low, low - range.high <= 0 ? low : range.high}, left);
        if (high - range.low >= 0) range.low = high;
      }
    }
    keep(range, left);
  }

  // A single slope is lit if the rule lets it past the corners that it touches. It touches one
  // corner from both sides if its ends are the same fraction.
  void keep(Lit range, std::vector<Lit>& lit) const {
    const std::int64_t width = range.high - range.low;
    const bool squeezed = range.high.ahead == range.low.ahead && rule_ == Diagonal::one_corner;
    if (width > 0 || (width == 0 && !open_ends_ && !squeezed)) lit.push_back(range);
  }

  bool upright_;
  const BitPlane& plane_;
  Diagonal rule_;
  bool open_ends_;  // Whether touching a wall's corner stops a segment.
  Point from_;
  std::int32_t forward_;
  Rect floor_;
  Rect ignored_;
  char* origin_;
  Point strides_;
  char mark_;
};

void mark_diagonal(const Grid& grid, Diagonal rule, Point from, Point step, const Radius& radius,
                   Rect ignored, CellMarks out) {
  const auto is_open = [&](Point p) { return grid.open(p) || ignored.contains(p); };
  Point at = from;
  for (std::int32_t ahead = 1; ahead <= radius.steps() && ahead <= radius.reach_along(ahead);
       ++ahead) {
    const Point next = at + step;
    if (!out.window.contains(next) ||
        !passes_corner(corner_rule(rule), is_open({next.x, at.y}), is_open({at.x, next.y}))) {
      return;
    }
    out.marks[out.window.index_of(at = next)] = out.mark;
    if (!is_open(at)) return;
  }
}

bool mark_by_segments(const Grid& grid, Diagonal rule, Point from, const Radius& radius,
                      Rect ignored, CellMarks out, const Deadline& deadline) {
  const Lattice& lattice = grid.lattice();
  const Rect near = lattice.unwrapped_around({from.x, from.y, 1, 1}, radius.steps());
  for (std::int32_t y = near.y; y < near.y + near.height; ++y) {
    if (near.width > 64 && deadline.passed()) return false;
    lattice.for_each_on({near.x, y, near.width, 1}, lattice.floor_of(from), [&](Point cell) {
      char& mark = out.marks[out.window.index_of(cell)];
      if (mark == out.mark || !radius.holds(from, cell)) return;
      const Passing passing{.is_sight = true, .ignored = {ignored, {cell.x, cell.y, 1, 1}}};
      if (!follow_segment(grid, rule, passing, from, cell, [](Point) { return true; }))
        mark = out.mark;
    });
  }
  return true;
}

}  // namespace

bool mark_view(const Grid& grid, Diagonal rule, Point from, const Radius& radius, Rect ignored,
               CellMarks out, const Deadline& deadline) {
  if (!has_plain_segments(grid))
    return mark_by_segments(grid, rule, from, radius, ignored, out, deadline);
  out.marks[out.window.index_of(from)] = out.mark;
  LitRanges& lit = PerThread<LitRanges>::get();
  for (int direction = 0; direction < 4; ++direction) {
    Quadrant(grid, rule, from, kSteps[direction], ignored, out).cast(radius, lit);
    mark_diagonal(grid, rule, from, kSteps[4 + direction], radius, ignored, out);
  }
  return true;
}

double work_of_view(const Grid& grid, const Radius& radius) {
  const double across = 2.0 * radius.steps() + 1;
  const double cells = std::min(2 * across * across, static_cast<double>(grid.bounds().area()));
  const double longest = std::min<double>(radius.steps(), grid.width() + grid.height());
  return 512 + cells * (has_plain_segments(grid) ? 2 : 16 + 16 * longest);
}

}  // namespace gridpath
