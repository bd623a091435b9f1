// A picture of a grid and a route, for people: its size, and its floors one below another.
#include <algorithm>
#include <cmath>

#include "proto/maps/write/painter.hpp"
#include "proto/maps/write/png_writer.hpp"
#include "proto/maps/write/write_map.hpp"

namespace gridpath::maps {
namespace {

// In pixels.
struct PictureSize {
  PictureSize(const Tiling& tiling, std::int32_t floors, int scale)
      : width(static_cast<std::int32_t>(std::ceil(tiling.width() * scale))),
        floor_height(static_cast<std::int32_t>(std::ceil(tiling.height() * scale))),
        pitch(floor_height + scale),
        height((floors - 1) * pitch + floor_height) {}

  std::int32_t width;
  std::int32_t floor_height;
  std::int32_t pitch;  // From the top of one floor to that of the next.
  std::int32_t height;
};

Result<int> choose_scale(const PictureSize& smallest, int asked) {
  constexpr int kComfortableSide = 1024;
  constexpr int kLargestScaledSide = 8192;
  const int side = std::max(smallest.width, smallest.height);
  if (asked == 0) return std::clamp(kComfortableSide / side, 1, 32);
  const int most = std::max(1, kLargestScaledSide / side);
  if (asked >= 1 && asked <= most) return asked;
  return Error{Code::bad_request, "scale: expected 1 to " + std::to_string(most) + " for this grid",
               "/scale"};
}

}  // namespace

Result<std::string> draw_png(const Grid& grid, const PathAnswer& route, int scale,
                             const Deadline& deadline) {
  const Tiling tiling(grid.lattice());
  const std::int32_t floors = grid.lattice().floor_count();
  const Result<int> chosen = choose_scale(PictureSize(tiling, floors, 1), scale);
  if (!chosen) return chosen.error();

  const Error late{Code::timeout, "drawing the picture ran out of time"};
  const std::optional<RouteCells> marks = RouteCells::of(route, grid.lattice(), deadline);
  if (!marks) return late;

  const Painter painter(grid, tiling, route.waypoints, *marks, *chosen);
  const PictureSize size(tiling, floors, *chosen);
  PngWriter png(size.width, size.height, Painter::palette());
  std::vector<std::uint8_t> pixels(static_cast<std::size_t>(size.width));
  for (std::int32_t y = 0; y < size.height; ++y) {
    if (y % 16 == 15 && deadline.passed()) return late;
    if (y % size.pitch < size.floor_height) {
      painter.paint_row(y / size.pitch, y % size.pitch, pixels);
    } else {
      std::ranges::fill(pixels, Painter::kBlankInk);
    }
    png.write_row(pixels);
  }
  return png.take();
}

}  // namespace gridpath::maps
