// The colours of a picture of a grid and a route, a row of pixels at a time.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "proto/maps/image/pixels.hpp"
#include "proto/maps/write/route_cells.hpp"
#include "proto/maps/write/tiling.hpp"

namespace gridpath::maps {

// What it is given must outlive it.
class Painter {
 public:
  // A pixel is an index of the palette. This one is for where there is no cell.
  static constexpr std::uint8_t kBlankInk = 0;
  static std::vector<Colour> palette();

  // `scale` is the pixels to one of the tiling's lines.
  Painter(const Grid& grid, const Tiling& tiling, std::span<const Point> waypoints,
          const RouteCells& route, int scale);

  // Call it for a floor's rows in order, with the same pixels, which it leaves if they still hold.
  void paint_row(std::int32_t floor, std::int32_t y, std::span<std::uint8_t> pixels) const;

 private:
  bool is_link_end(Point cell) const;
  std::uint8_t cell_ink(Point cell) const;
  std::uint8_t ink_at(Spot spot, std::int32_t floor) const;
  std::uint8_t detail_ink(Spot spot, Centre centre, std::uint8_t ground) const;
  Moves edges_near(Spot spot, Centre centre, Moves among, double pixels) const;

  const Grid& grid_;
  const Tiling& tiling_;
  std::span<const Point> waypoints_;
  const RouteCells& route_;
  int scale_;
  bool shows_detail_;                       // Whether anything is drawn within a cell.
  std::vector<std::uint8_t> terrain_inks_;  // By terrain id.
};

}  // namespace gridpath::maps
