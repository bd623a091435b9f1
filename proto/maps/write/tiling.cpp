// Squares, regular hexagons, and squares that stand on a corner.
#include "proto/maps/write/tiling.hpp"

#include <cmath>
#include <numbers>

namespace gridpath::maps {
namespace {

std::int32_t whole_below(double value) { return static_cast<std::int32_t>(std::floor(value)); }

// The nearest of the numbers that are odd or even as `parity` says.
std::int32_t nearest_with_parity(double value, int parity) {
  return 2 * whole_below((value - parity + 1) / 2) + parity;
}

}  // namespace

Tiling::Tiling(const Lattice& lattice) : lattice_(lattice), floor_(lattice.floor_bounds(0)) {
  constexpr double kHalfHex = std::numbers::inv_sqrt3;
  if (lattice.is_staggered()) reach_ = {1, 1};
  if (lattice.is_hex()) {
    unit_ = lattice.pushes_rows() ? Spot{kHalfHex, 1} : Spot{1, kHalfHex};
    reach_ = lattice.pushes_rows() ? Spot{1, 2.0 / 3} : Spot{2.0 / 3, 1};
  }
  last_ = {floor_.width * (lattice.pushes_rows() ? 2 : 1) - 1.0,
           floor_.height * (lattice.pushes_columns() ? 2 : 1) - 1.0};
  for (int direction = 0; direction < 8; ++direction) {
    const Point heading = lattice.heading(direction);
    step_lengths_[direction] = std::hypot(heading.x * unit_.u, heading.y * unit_.v);
  }
}

Centre Tiling::nearest(Spot spot, std::int32_t floor) const {
  if (lattice_.is_square()) return {whole_below(spot.u + 0.5), whole_below(spot.v + 0.5), floor};
  const bool rows = lattice_.pushes_rows();
  const auto on_line = [&](std::int32_t line) -> Centre {
    const int parity = lattice_.parity({line, line});
    if (rows) return {nearest_with_parity(spot.u, parity), line, floor};
    return {line, nearest_with_parity(spot.v, parity), floor};
  };
  const std::int32_t line = whole_below(rows ? spot.v : spot.u);
  const Centre before = on_line(line);
  const Centre after = on_line(line + 1);
  // Pixels lie exactly on a diamond's edges, and rounding must not fray those.
  constexpr double kTie = 1e-7;
  return squared_distance(spot, before) <= squared_distance(spot, after) + kTie ? before : after;
}

double Tiling::squared_distance(Spot spot, Centre c) const {
  const double x = (spot.u - c.u) * unit_.u;
  const double y = (spot.v - c.v) * unit_.v;
  return x * x + y * y;
}

double Tiling::distance_to_edge(Spot spot, Centre c, int direction) const {
  const Point heading = lattice_.heading(direction);
  const double along = (spot.u - c.u) * heading.x * unit_.u * unit_.u +
                       (spot.v - c.v) * heading.y * unit_.v * unit_.v;
  return step_lengths_[direction] / 2 - along / step_lengths_[direction];
}

}  // namespace gridpath::maps
