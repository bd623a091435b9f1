#include "core/grid/lattice.hpp"

#include <bit>
#include <cmath>

namespace gridpath {
namespace {

constexpr Moves kUpright = 0b0000'0011;
constexpr Moves kLevel = 0b0000'1100;
constexpr Moves kSlanted = 0b1111'0000;

std::int32_t modulo(std::int32_t value, std::int32_t period) {
  if (value >= 0 && value < period) return value;
  const std::int32_t rest = value % period;
  return rest < 0 ? rest + period : rest;
}

// Widens a stretch of an axis. One that would cross the seam takes the whole axis.
void widen(std::int32_t& first, std::int32_t& count, std::int32_t by, std::int32_t low,
           std::int32_t size, bool wraps) {
  std::int32_t end = first + count + by;
  first -= by;
  const bool whole = wraps && (first < low || end > low + size);
  first = whole ? low : std::max(first, low);
  end = whole ? low + size : std::min(end, low + size);
  count = end - first;
}

}  // namespace

Lattice::Lattice(const Geometry& geometry, std::int32_t width, std::int32_t height)
    : geometry_(geometry),
      width_(width),
      height_(height),
      pitch_((height + 3) & ~1),
      is_sheet_(is_square() && !wraps() && geometry.floors <= 1),
      headings_(kSteps) {
  edges_ = kUpright | kLevel;
  corners_ = kSlanted;
  if (!is_square()) {
    const int variant =
        (static_cast<int>(geometry.layout) - 1) % 4;  // Odd-r, even-r, odd-q, even-q.
    doubled_ = variant < 2 ? Point{1, 0} : Point{0, 1};
    flip_ = (variant + (pushes_rows() ? geometry.top_left.y : geometry.top_left.x)) & 1;
    for (int direction = 0; direction < 4; ++direction)
      headings_[direction] = kSteps[direction] * 2;
    edges_ = kSlanted | (!is_hex() ? 0 : pushes_rows() ? kLevel : kUpright);
    corners_ = is_hex() ? 0 : kUpright | kLevel;
    if (is_hex()) stretch_ = pushes_rows() ? Point{1, 3} : Point{3, 1};
  }
  for (int pushed = 0; pushed < 2; ++pushed) {
    for (int direction = 0; direction < 8; ++direction) {
      offsets_[pushed][direction] = offset(pushed, headings_[direction]);
    }
  }
  period_ = {wraps_x() ? width << doubled_.x : kEndless,
             wraps_y() ? height << doubled_.y : kEndless};
  const Point margin{wraps_x() ? 2 : 0, wraps_y() ? 2 : 0};
  unwrapped_ = {margin.x, margin.y, std::max(width - 2 * margin.x, 0),
                std::max(height - 2 * margin.y, 0)};
  step_norm_ = norm(1, 1);
}

bool Lattice::matches(const Lattice& other) const {
  Geometry priced = other.geometry_;
  priced.diagonal_cost = geometry_.diagonal_cost;
  return priced == geometry_ && width_ == other.width_ && height_ == other.height_;
}

std::optional<Point> Lattice::cell_at(Point address) const {
  const std::int32_t floor = floor_of_address(address);
  const Point p = without_floor(address);
  const Rect own{geometry_.top_left.x, geometry_.top_left.y, width_, height_};
  if (floor < 0 || floor >= floor_count() || !own.contains(p)) return std::nullopt;
  return Point{p.x - own.x, p.y - own.y + floor * pitch_};
}

std::optional<Rect> Lattice::cells_at(Point address, std::int64_t width,
                                      std::int64_t height) const {
  const std::optional<Point> at = cell_at(address);
  if (!at || width > width_ - at->x || height > height_ - at->y % pitch_) return std::nullopt;
  return Rect{at->x, at->y, static_cast<std::int32_t>(width), static_cast<std::int32_t>(height)};
}

Point Lattice::address_of(Point cell) const {
  const std::int32_t floor = floor_of(cell);
  return address_on(floor, Point{cell.x, cell.y - floor * pitch_} + geometry_.top_left);
}

std::string Lattice::describe() const {
  std::string words = std::to_string(width_) + "x" + std::to_string(height_) + " grid";
  if (geometry_.floors > 0) {
    words +=
        " of " + std::to_string(geometry_.floors) + (geometry_.floors > 1 ? " floors" : " floor");
  }
  if (geometry_.top_left != Point{}) {
    words += " whose top_left is " + describe_address(geometry_.top_left);
  }
  return words;
}

Point Lattice::wrapped(Point p, std::int32_t floor) const {
  const std::int32_t top = floor * pitch_;
  return {wraps_x() ? modulo(p.x, width_) : p.x,
          wraps_y() ? top + modulo(p.y - top, height_) : p.y};
}

CentreBox Lattice::box_of(Rect cells) const {
  const Centre first = centre({cells.x, cells.y});
  const Centre last = centre({cells.x + cells.width - 1, cells.y + cells.height - 1});
  if (cells.area() == 1) return {first, first};
  return {{first.u & ~doubled_.x, first.v & ~doubled_.y, first.floor},
          {last.u | doubled_.x, last.v | doubled_.y, last.floor}};
}

Point Lattice::way(Centre from, Centre to) const {
  const auto shorter = [](std::int32_t delta, std::int32_t period) {
    return 2 * std::abs(delta) <= period ? delta : delta > 0 ? delta - period : delta + period;
  };
  return {shorter(to.u - from.u, period_.x), shorter(to.v - from.v, period_.y)};
}

double Lattice::length(Point heading) const {
  const Point step = headings_[std::countr_zero(edges_)];
  return std::sqrt(static_cast<double>(dot(heading, heading)) /
                   static_cast<double>(dot(step, step)));
}

Norm Lattice::norm(Cost straight, Cost diagonal) const {
  if (is_square()) {
    const Cost sideways = diagonal - straight;
    return {{2 * straight, 2 * sideways}, {2 * sideways, 2 * straight}};
  }
  if (is_staggered()) {
    const Cost saved = 2 * straight - diagonal;
    return {{diagonal, saved}, {saved, diagonal}};
  }
  const std::array<Cost, 2> along{straight, 0};
  const std::array<Cost, 2> across{straight, 2 * straight};
  return pushes_rows() ? Norm{along, across} : Norm{across, along};
}

std::optional<Run> Lattice::run(Point from, Point to) const {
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

Rect Lattice::around(Rect cells, std::int32_t steps) const {
  // A corner step of a diamond passes over a line.
  const Point reach =
      Point{1, 1} * steps + (is_staggered() ? Point{doubled_.y, doubled_.x} * steps : Point{});
  const Rect floor = floor_bounds(floor_of({cells.x, cells.y}));
  widen(cells.x, cells.width, reach.x, 0, width_, wraps_x());
  widen(cells.y, cells.height, reach.y, floor.y, height_, wraps_y());
  return cells;
}

}  // namespace gridpath
