// Where a grid's cells lie, whatever they hold: neighbours, distances, floors and addresses.
//
// Cells count from [0,0] at the top left. Floors are stacked in y, with a gap of rows between them
// that are never open, so that a search needs to know nothing of floors.
//
// Distances are between centres, in doubled coordinates: on the axis along which a layout pushes
// every other line by half a cell, a cell is two units long. A direction then has one heading
// everywhere.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <optional>

#include "core/grid/geometry.hpp"
#include "core/grid/move.hpp"

namespace gridpath {

// A cell's centre, or the distance between two on each axis.
struct Centre {
  std::int32_t u = 0;
  std::int32_t v = 0;
  std::int32_t floor = 0;
};

struct CentreBox {
  Centre low;
  Centre high;

  void add(Centre c) {
    low = {std::min(low.u, c.u), std::min(low.v, c.v), std::min(low.floor, c.floor)};
    high = {std::max(high.u, c.u), std::max(high.v, c.v), std::max(high.floor, c.floor)};
  }
};

// The least that steps over open ground can cost to cover a gap, floors apart. On every layout it
// is the larger of two linear forms.
struct Norm {
  std::array<Cost, 2> per_u{};
  std::array<Cost, 2> per_v{};

  Cost operator()(Centre gap) const {
    const auto u = static_cast<std::uint32_t>(gap.u);
    const auto v = static_cast<std::uint32_t>(gap.v);
    return std::max(per_u[0] * u + per_v[0] * v, per_u[1] * u + per_v[1] * v) / 2;
  }
};

// Steps in one direction.
struct Run {
  int direction = 0;
  std::int32_t steps = 0;
};

class Lattice {
 public:
  // `height` is that of one floor.
  Lattice(const Geometry& geometry, std::int32_t width, std::int32_t height);

  const Geometry& geometry() const { return geometry_; }
  bool is_square() const { return geometry_.layout == CellLayout::square; }
  bool is_hex() const { return gridpath::is_hex(geometry_.layout); }
  bool is_staggered() const { return !is_square() && !is_hex(); }
  bool pushes_rows() const { return doubled_.x != 0; }
  bool pushes_columns() const { return doubled_.y != 0; }
  bool wraps() const { return geometry_.wrap != Wrap::none; }
  bool wraps_x() const { return geometry_.wrap == Wrap::x || geometry_.wrap == Wrap::xy; }
  bool wraps_y() const { return geometry_.wrap >= Wrap::y; }

  // Whether it is one sheet of squares, on which distances are simply those of x and y.
  bool is_sheet() const { return is_sheet_; }

  // Whether a cell has the same place and neighbours in both.
  bool matches(const Lattice& other) const;

  std::int32_t width() const { return width_; }
  std::int32_t floor_height() const { return height_; }
  std::int32_t floor_count() const { return std::max(geometry_.floors, 1); }
  std::int32_t floor_of(Point p) const { return geometry_.floors > 1 ? p.y / pitch_ : 0; }
  Rect floor_bounds(std::int32_t floor) const { return {0, floor * pitch_, width_, height_}; }
  Rect bounds() const { return {0, 0, width_, (floor_count() - 1) * pitch_ + height_}; }

  // For a row of bounds().
  bool is_gap(std::int32_t y) const { return geometry_.floors > 1 && y % pitch_ >= height_; }
  bool contains(Point p) const { return bounds().contains(p) && !is_gap(p.y); }

  // Whether every address is its own cell.
  bool addresses_are_cells() const {
    return geometry_.floors == 0 && geometry_.top_left == Point{};
  }
  std::optional<Point> cell_at(Point address) const;
  std::optional<Rect> cells_at(Point address, std::int64_t width, std::int64_t height) const;
  Point address_of(Point cell) const;

  // "8x6 grid", with its floors and top left if it has them.
  std::string describe() const;

  // The directions that lead across an edge, and those that lead across a corner.
  Moves edges() const { return edges_; }
  Moves corners() const { return corners_; }

  // The two edge directions that add up to a corner's.
  std::array<int, 2> sides_of(int corner) const { return kSidesOf[corner]; }

  // 1 if the cell's line is pushed.
  int parity(Point p) const { return ((p.y & doubled_.x) | (p.x & doubled_.y)) ^ flip_; }

  // From a cell to its neighbour, if the seam is not between them.
  Point offset(int parity, int direction) const { return offsets_[parity][direction]; }
  Point offset(int parity, Point heading) const {
    const Point to = heading + doubled_ * parity;
    return {to.x >> doubled_.x, to.y >> doubled_.y};
  }
  Point heading(int direction) const { return headings_[direction]; }

  // Whether all neighbours of the cell are offset() away.
  bool is_clear_of_seams(Point p) const {
    return unwrapped_.contains({p.x, wraps_y() ? p.y - floor_of(p) * pitch_ : 0});
  }

  // The next place from a cell, or from a place next to one. It may be outside, or in a gap.
  Point neighbour(Point p, int direction) const {
    const Point next = p + offset(parity(p), direction);
    return wraps() ? wrapped(next, floor_of(p)) : next;
  }

  // Brings a place that has left the floor across a seam back onto it.
  Point wrapped(Point p, std::int32_t floor) const;

  Centre centre(Point p) const {
    const std::int32_t floor = floor_of(p);
    const int pushed = parity(p);
    return {(p.x << doubled_.x) + (pushed & doubled_.x),
            ((p.y - floor * pitch_) << doubled_.y) + (pushed & doubled_.y), floor};
  }

  // The place at a centre, which may be off its floor.
  Point place_of(Centre c) const {
    return {c.u >> doubled_.x, (c.v >> doubled_.y) + c.floor * pitch_};
  }

  // Round the centres of some cells of one floor.
  CentreBox box_of(Rect cells) const;

  // How far it is round the world on each axis: further than any grid, if that does not wrap.
  Point period() const { return period_; }

  // The shorter way round, on each axis.
  Centre gap(Centre from, const CentreBox& to) const {
    return {gap_on(from.u, to.low.u, to.high.u, period_.x),
            gap_on(from.v, to.low.v, to.high.v, period_.y),
            std::max({to.low.floor - from.floor, from.floor - to.high.floor, 0})};
  }
  Centre gap(Centre from, Centre to) const { return gap(from, {to, to}); }

  // The same with its sign, as a heading. At half way round it stays off the seam.
  Point way(Centre from, Centre to) const;

  // What `range` counts: on squares, the larger of dx and dy. Another floor is beyond any range.
  std::int32_t steps(Centre gap) const {
    return gap.floor != 0 ? kBeyond : static_cast<std::int32_t>(step_norm_(gap));
  }
  std::int32_t steps_between(Point a, Point b) const {
    return is_sheet_ ? steps_across(b - a) : steps(gap(centre(a), centre(b)));
  }

  // Rises with the straight line: on squares, its square. A floor counts for more than any.
  std::int64_t spread(Centre gap) const {
    return dot({gap.u, gap.v}, {gap.u, gap.v}) + (std::int64_t{gap.floor} << 40);
  }
  std::int64_t spread_between(Point a, Point b) const {
    return is_sheet_ ? squared_length(b - a) : spread(gap(centre(a), centre(b)));
  }
  std::int64_t dot(Point a, Point b) const {
    return std::int64_t{a.x} * b.x * stretch_.x + std::int64_t{a.y} * b.y * stretch_.y;
  }

  // Of a heading, where a straight step is 1.
  double length(Point heading) const;

  // Without diagonal steps, `diagonal` is twice `straight`.
  Norm norm(Cost straight, Cost diagonal) const;

  // The run that joins two different cells without crossing a seam.
  std::optional<Run> run(Point from, Point to) const {
    const Centre a = centre(from);
    const Centre b = centre(to);
    const Point delta{b.u - a.u, b.v - a.v};
    const Point size{std::abs(delta.x), std::abs(delta.y)};
    const bool slanted = size.x != 0 && size.y != 0;
    if (a.floor != b.floor || from == to || (slanted && size.x != size.y)) return std::nullopt;
    const int direction = direction_of(unit_step(delta));
    if (((edges_ | corners_) >> direction & 1) == 0) return std::nullopt;
    return Run{direction, std::max(size.x, size.y) >> (slanted || is_square() ? 0 : 1)};
  }

  // Cells of the same floor, among them all that are within `steps` of `cells`.
  Rect around(Rect cells, std::int32_t steps) const;

  // The same, but it reaches on past a seam where around() would take in the whole axis.
  Rect unwrapped_around(Rect cells, std::int32_t steps) const;

  // Calls visit(cell) once for each cell that such places stand for.
  template <class Visit>
  void for_each_on(Rect places, std::int32_t floor, Visit visit) const {
    for_each_in(places, [&](Point p) { visit(wraps() ? wrapped(p, floor) : p); });
  }

 private:
  static constexpr std::int32_t kBeyond = 1 << 30;
  static constexpr std::int32_t kEndless = 1 << 28;  // The period of an axis that does not wrap.
  static constexpr std::array<std::array<int, 2>, 8> kSidesOf{
      {{4, 5}, {6, 7}, {4, 6}, {5, 7}, {2, 0}, {3, 0}, {2, 1}, {3, 1}}};

  static std::int32_t gap_on(std::int32_t at, std::int32_t low, std::int32_t high,
                             std::int32_t period) {
    const std::int32_t direct = std::max({low - at, at - high, 0});
    return std::max(std::min(direct, period - (high - low) - direct), 0);
  }

  Geometry geometry_;
  std::int32_t width_;
  std::int32_t height_;
  std::int32_t pitch_;  // Even, so that a row has the same parity on every floor.
  Point doubled_;       // 1 on the axis along which lines are pushed.
  int flip_ = 0;
  Point period_;
  Point stretch_{1, 1};  // The square of a unit's length on each axis, up to a factor.
  Rect unwrapped_;
  Moves edges_ = 0;
  Moves corners_ = 0;
  bool is_sheet_;
  std::array<Point, 8> headings_;
  std::array<std::array<Point, 8>, 2> offsets_;
  Norm step_norm_;
};

}  // namespace gridpath
