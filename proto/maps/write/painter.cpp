// Cells by their terrain, and over them the route, barriers and the ends of links.
#include "proto/maps/write/painter.hpp"

#include <algorithm>
#include <cmath>

namespace gridpath::maps {
namespace {

// The shades of ground, from cheapest to dearest, come last.
constexpr std::uint8_t kWallInk = 1;
constexpr std::uint8_t kRouteInk = 2;
constexpr std::uint8_t kStartInk = 3;
constexpr std::uint8_t kGoalInk = 4;
constexpr std::uint8_t kLinkInk = 5;
constexpr std::uint8_t kLedgeInk = 6;
constexpr std::uint8_t kOutlineInk = 7;
constexpr std::uint8_t kGroundInk = 8;
constexpr unsigned kGroundShades = 32;

constexpr int kLeastScaleForDetail = 4;
constexpr int kLeastScaleForOutlines = 8;

// By terrain id. Shades follow the logarithm, since costs may span seven powers of ten.
std::vector<std::uint8_t> terrain_inks(const Grid& grid) {
  const auto depth = [&](Weight weight) {
    return std::log(static_cast<double>(weight) / grid.min_weight());
  };
  std::vector<std::uint8_t> inks;
  for (const Weight weight : grid.weights()) {
    const Weight held = std::clamp(weight, grid.min_weight(), grid.max_weight());
    const double share = grid.uniform() ? 0 : depth(held) / depth(grid.max_weight());
    const auto shade = static_cast<std::uint8_t>(std::ceil(share * (kGroundShades - 1)));
    inks.push_back(weight == kWall ? kWallInk : static_cast<std::uint8_t>(kGroundInk + shade));
  }
  return inks;
}

}  // namespace

std::vector<Colour> Painter::palette() {
  std::vector<Colour> colours{0x8A909C, 0x20242C, 0xE5392E, 0x1A9E4B,
                              0x1F6FEB, 0x9B30D9, 0xF59E0B, 0xC9CDD4};
  for (unsigned shade = 0; shade < kGroundShades; ++shade) {
    colours.push_back((255 - 2 * shade) << 16 | (255 - 3 * shade) << 8 | (255 - 5 * shade));
  }
  return colours;
}

Painter::Painter(const Grid& grid, const Tiling& tiling, std::span<const Point> waypoints,
                 const RouteCells& route, int scale)
    : grid_(grid),
      tiling_(tiling),
      waypoints_(waypoints),
      route_(route),
      scale_(scale),
      shows_detail_(scale >= kLeastScaleForDetail && !grid.has_plain_steps()),
      terrain_inks_(terrain_inks(grid)) {}

void Painter::paint_row(std::int32_t floor, std::int32_t y, std::span<std::uint8_t> pixels) const {
  if (shows_detail_ || !grid_.lattice().is_square()) {
    for (std::size_t x = 0; x < pixels.size(); ++x) {
      const Spot spot =
          tiling_.spot_at((static_cast<double>(x) + 0.5) / scale_, (y + 0.5) / scale_);
      pixels[x] = ink_at(spot, floor);
    }
  } else if (y % scale_ == 0) {
    Point cell{0, grid_.lattice().floor_bounds(floor).y + y / scale_};
    for (auto out = pixels.begin(); out != pixels.end(); ++cell.x) {
      out = std::fill_n(out, scale_, cell_ink(cell));
    }
  }
}

bool Painter::is_link_end(Point cell) const {
  return grid_.links() != nullptr && grid_.links()->has_end(cell);
}

std::uint8_t Painter::cell_ink(Point cell) const {
  if (route_.contains(cell)) {
    if (cell == waypoints_.front()) return kStartInk;
    return cell == waypoints_.back() ? kGoalInk : kRouteInk;
  }
  const bool fills_with_link = !shows_detail_ && is_link_end(cell) && grid_.open(cell);
  return fills_with_link ? kLinkInk : terrain_inks_[grid_.terrain(cell)];
}

std::uint8_t Painter::ink_at(Spot spot, std::int32_t floor) const {
  const Centre centre = tiling_.nearest(spot, floor);
  if (!tiling_.is_on_floor(centre)) return kBlankInk;
  const std::uint8_t ground = cell_ink(grid_.lattice().place_of(centre));
  return shows_detail_ ? detail_ink(spot, centre, ground) : ground;
}

// A barrier is drawn within each cell that it keeps a unit in, so a ledge has a side.
std::uint8_t Painter::detail_ink(Spot spot, Centre centre, std::uint8_t ground) const {
  const Lattice& lattice = grid_.lattice();
  const Point cell = lattice.place_of(centre);
  constexpr double kDotRadius = 0.25;
  if (is_link_end(cell) && tiling_.squared_distance(spot, centre) < kDotRadius * kDotRadius) {
    return kLinkInk;
  }
  if (const Barriers* const barriers = grid_.barriers()) {
    const double thickness = std::max(1, scale_ / 12);
    if (const Moves near = edges_near(spot, centre, barriers->barred(cell), thickness)) {
      const int direction = std::countr_zero(near);
      const Moves back = barriers->barred(lattice.neighbour(cell, direction));
      return (back >> opposite(direction) & 1) != 0 ? kWallInk : kLedgeInk;
    }
  }
  const bool outlined = !lattice.is_square() && scale_ >= kLeastScaleForOutlines;
  return outlined && edges_near(spot, centre, lattice.edges(), 0.5) != 0 ? kOutlineInk : ground;
}

Moves Painter::edges_near(Spot spot, Centre centre, Moves among, double pixels) const {
  Moves near = 0;
  for_each_direction(among, [&](int direction) {
    if (tiling_.distance_to_edge(spot, centre, direction) * scale_ < pixels)
      near |= 1U << direction;
  });
  return near;
}

}  // namespace gridpath::maps
