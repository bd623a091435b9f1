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

// Keeps a stretch of an axis to the floor or, round a seam, to one turn.
void clip(std::int32_t& first, std::int32_t& count, std::int32_t low, std::int32_t size,
          bool wraps) {
  if (wraps && count < size) return;
  const std::int32_t end = wraps ? low + size : std::min(first + count, low + size);
  first = wraps ? low : std::max(first, low);
  count = std::max(end - first, 0);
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

Rect Lattice::unwrapped_around(Rect cells, std::int32_t steps) const {
  // A corner step of a diamond passes over a line.
  const Point reach =
      Point{1, 1} * steps + (is_staggered() ? Point{doubled_.y, doubled_.x} * steps : Point{});
  Rect near{cells.x - reach.x, cells.y - reach.y, cells.width + 2 * reach.x,
            cells.height + 2 * reach.y};
  clip(near.x, near.width, 0, width_, wraps_x());
  clip(near.y, near.height, floor_of({cells.x, cells.y}) * pitch_, height_, wraps_y());
  return near;
}

Rect Lattice::around(Rect cells, std::int32_t steps) const {
  const Rect floor = floor_bounds(floor_of({cells.x, cells.y}));
  Rect near = unwrapped_around(cells, steps);
  if (near.x < 0 || near.x + near.width > width_) near = {0, near.y, width_, near.height};
  const bool crosses = near.y < floor.y || near.y + near.height > floor.y + height_;
  return crosses ? Rect{near.x, floor.y, near.width, height_} : near;
}

}  // namespace gridpath
