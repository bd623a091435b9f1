// A picture of a grid and a route, for people.
#include <algorithm>
#include <cmath>

#include "proto/maps/write/png_writer.hpp"
#include "proto/maps/write/route_cells.hpp"
#include "proto/maps/write/write_map.hpp"

namespace gridpath::maps {
namespace {

// Indices of the palette. The shades of ground, from cheapest to dearest, come last.
constexpr std::uint8_t kWallInk = 0;
constexpr std::uint8_t kRouteInk = 1;
constexpr std::uint8_t kStartInk = 2;
constexpr std::uint8_t kGoalInk = 3;
constexpr std::uint8_t kGroundInk = 4;
constexpr unsigned kGroundShades = 32;

std::vector<Colour> picture_palette() {
  std::vector<Colour> palette{0x20242C, 0xE5392E, 0x1A9E4B, 0x1F6FEB};
  for (unsigned shade = 0; shade < kGroundShades; ++shade) {
    palette.push_back((255 - 2 * shade) << 16 | (255 - 3 * shade) << 8 | (255 - 5 * shade));
  }
  return palette;
}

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

std::uint8_t route_ink(std::span<const Point> route, Point at) {
  if (at == route.front()) return kStartInk;
  return at == route.back() ? kGoalInk : kRouteInk;
}

}  // namespace

Result<std::string> draw_png(const Grid& grid, std::span<const Point> route, int scale,
                             const Deadline& deadline) {
  constexpr int kComfortableSide = 1024;
  constexpr int kLargestScaledSide = 8192;
  const int side = std::max(grid.width(), grid.height());
  if (scale == 0) scale = std::clamp(kComfortableSide / side, 1, 32);
  const int most = std::max(1, kLargestScaledSide / side);
  if (scale < 1 || scale > most) {
    return Error{Code::bad_request,
                 "scale: expected 1 to " + std::to_string(most) + " for this grid", "/scale"};
  }

  const Error late{Code::timeout, "drawing the picture ran out of time"};
  const std::optional<RouteCells> marks = RouteCells::of(route, grid.bounds(), deadline);
  if (!marks) return late;

  const std::vector<std::uint8_t> inks = terrain_inks(grid);
  PngWriter png(grid.width() * scale, grid.height() * scale, picture_palette());
  std::vector<std::uint8_t> pixels(static_cast<std::size_t>(grid.width() * scale));
  const auto paint = [&](std::int32_t x, std::uint8_t ink) {
    std::fill_n(pixels.begin() + std::ptrdiff_t{x} * scale, scale, ink);
  };
  for (std::int32_t y = 0; y < grid.height(); ++y) {
    if (y % 16 == 15 && deadline.passed()) return late;
    Point at{0, y};
    for (const TerrainId terrain : grid.terrain_row(y)) {
      paint(at.x, marks->contains(at) ? route_ink(route, at) : inks[terrain]);
      ++at.x;
    }
    for (int copy = 0; copy < scale; ++copy) png.write_row(pixels);
  }
  return png.take();
}

}  // namespace gridpath::maps
