// Seeded worlds for the benchmarks.
#pragma once

#include <random>
#include <vector>

#include "core/grid/edit.hpp"
#include "tests/bench/index_maps.hpp"

namespace gridpath::bench {

inline GridPtr with_passages(const GridPtr& grid, PassageEdits passages) {
  return apply_edits(*grid, *grid, {.passages = std::move(passages)})->grid;
}

// Half of the links are stairs to the floor above. The rest are portals between any two cells, and
// half of those are one-way.
inline GridPtr tower_of(GridData data, int floors, int links) {
  const std::vector<TerrainId> floor = data.cells;
  while (data.cells.size() < floors * floor.size())
    data.cells.insert(data.cells.end(), floor.begin(), floor.end());
  data.geometry.floors = floors;
  const GridPtr grid = make_grid(data);
  std::mt19937 random(3);
  const auto below = [&](int bound) { return static_cast<int>(random() % bound); };
  const auto open_cell = [&] {
    Point p{below(data.width), below(data.height)};
    while (!grid->open(p)) p = {below(data.width), below(data.height)};
    return p;
  };
  PassageEdits passages;
  for (int i = 0; i < links; ++i) {
    const Point at = open_cell();
    const bool stairs = i % 2 == 0;
    const int from = below(stairs ? floors - 1 : floors);
    const Point to = stairs ? address_on(from + 1, at) : address_on(below(floors), open_cell());
    passages.links.push_back(
        {std::to_string(i), address_on(from, at), to, (1 + below(5)) * kUnitWeight, i % 4 == 1});
  }
  return with_passages(grid, std::move(passages));
}

// Cells between two walls.
inline std::vector<Point> some_doors(const Grid& grid, std::size_t count) {
  std::mt19937 random(4);
  std::vector<Point> doors;
  while (doors.size() < count) {
    const Point p{static_cast<int>(random() % grid.width()),
                  static_cast<int>(random() % grid.height())};
    const auto is_walled = [&](Point side) { return !grid.open(p + side) && !grid.open(p - side); };
    if (grid.open(p) && is_walled({1, 0}) != is_walled({0, 1})) doors.push_back(p);
  }
  return doors;
}

inline GridPtr as_hexes(GridData data) {
  data.diagonal = Diagonal::never;
  data.geometry.layout = CellLayout::hex_odd_r;
  return make_grid(data);
}

// The top of the index suite's countryside, wrapped from east to west.
inline GridPtr hex_globe(int width, int height) {
  GridData data = countryside(width, Diagonal::never);
  data.height = height;
  data.cells.resize(std::size_t{1} * width * height);
  data.geometry.wrap = Wrap::x;
  return as_hexes(std::move(data));
}

// Open floor, split again and again into rooms of 4 to 16 cells a side. A wall has a door for each
// 12 cells or so, and one door in four is one-way.
inline GridPtr house_plan(int side) {
  std::mt19937 random(5);
  const auto below = [&](int bound) { return static_cast<int>(random() % bound); };
  PassageEdits passages;
  for (std::vector<Rect> rooms{{0, 0, side, side}}; !rooms.empty();) {
    const Rect room = rooms.back();
    rooms.pop_back();
    const bool upright = room.width >= room.height;
    const int across = upright ? room.width : room.height;
    const int along = upright ? room.height : room.width;
    if (across <= 16) continue;
    const int split = 4 + below(across - 7);
    const int sure_door = below(along);
    for (int i = 0; i < along; ++i) {
      const Point behind = Point{room.x, room.y} + (upright ? Point{split, i} : Point{i, split});
      Barrier wall{behind - (upright ? Point{1, 0} : Point{0, 1}), behind,
                   i == sure_door || below(12) == 0};
      if (below(2) == 0) std::swap(wall.from, wall.to);
      if (!wall.one_way || below(4) == 0) passages.barriers.push_back(wall);
    }
    rooms.push_back({room.x, room.y, upright ? split : along, upright ? along : split});
    rooms.push_back(upright ? Rect{room.x + split, room.y, across - split, along}
                            : Rect{room.x, room.y + split, along, across - split});
  }
  return with_passages(make_grid(Painter(side, Diagonal::no_corners).data()), std::move(passages));
}

}  // namespace gridpath::bench
