// Generated maps for the index's benchmarks.
#pragma once

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

#include "tests/bench/rig/maps.hpp"

namespace gridpath::bench {

// Paints seeded shapes on a square of plain ground.
class Painter {
 public:
  static constexpr TerrainId kWallId = 1;

  Painter(int side, Diagonal rule)
      : data_{side, side, rule, Legend(), std::vector<TerrainId>(std::size_t{1} * side * side)} {}

  const GridData& data() const { return data_; }
  TerrainId terrain(const char* name, Weight weight) { return *data_.legend.set(name, weight); }
  void fill(TerrainId terrain) { std::ranges::fill(data_.cells, terrain); }

  // One disc for each `cells_each` cells of the map.
  void discs(int cells_each, int max_radius, TerrainId terrain) {
    for (std::size_t i = 0; i < data_.cells.size() / cells_each; ++i) {
      const Point centre = anywhere();
      disc(centre, 1 + below(max_radius), terrain);
    }
  }

  void roads(int count, TerrainId terrain) {
    for (int i = 0; i < count; ++i) {
      const Point from = anywhere();
      const Point delta = anywhere() - from;
      const int steps = std::max({std::abs(delta.x), std::abs(delta.y), 1});
      for (int step = 0; step <= steps; ++step) {
        disc(from + Point{delta.x * step / steps, delta.y * step / steps}, 1, terrain);
      }
    }
  }

 private:
  int below(int bound) { return static_cast<int>(random_() % bound); }
  Point anywhere() { return {below(data_.width), below(data_.height)}; }

  void disc(Point centre, int radius, TerrainId terrain) {
    const int last = data_.width - 1;
    for (int y = std::max(centre.y - radius, 0); y <= std::min(centre.y + radius, last); ++y) {
      for (int x = std::max(centre.x - radius, 0); x <= std::min(centre.x + radius, last); ++x) {
        if (std::hypot(x - centre.x, y - centre.y) > radius + 0.5) continue;
        data_.cells[y * data_.width + x] = terrain;
      }
    }
  }

  GridData data_;
  std::mt19937 random_{1};
};

// Grass at cost 2 with swamps at 5, rocks, and roads at 1.
inline GridData countryside(int side, Diagonal rule) {
  Painter painter(side, rule);
  painter.fill(painter.terrain("g", 2 * kUnitWeight));
  painter.discs(2'000, 24, painter.terrain("s", 5 * kUnitWeight));
  painter.discs(2'000, 8, Painter::kWallId);
  painter.roads(side / 24, 0);
  return painter.data();
}

// Open ground with round obstacles, as dense at any size.
inline GridData boulders(int side, Diagonal rule) {
  Painter painter(side, rule);
  painter.discs(4'000, 32, Painter::kWallId);
  return painter.data();
}

// Seeded pairs of connected cells, without costs.
inline std::vector<Scenario> random_trips(const Grid& grid, std::size_t count) {
  std::mt19937 random(2);
  const auto cell = [&] {
    return Point{static_cast<int>(random() % grid.width()),
                 static_cast<int>(random() % grid.height())};
  };
  std::vector<Scenario> trips;
  while (trips.size() < count) {
    const Scenario trip{cell(), cell()};
    if (grid.connected(trip.start, trip.goal, grid.diagonal())) trips.push_back(trip);
  }
  return trips;
}

}  // namespace gridpath::bench
