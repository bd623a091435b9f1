// Seeded maps for property tests, and the way between the oracle's fields and real grids.
#pragma once

#include <array>
#include <cstdint>
#include <iosfwd>
#include <random>
#include <span>
#include <string>
#include <vector>

#include "core/grid/grid.hpp"
#include "tests/support/reference.hpp"

namespace gridpath {

void PrintTo(Point p, std::ostream* out);

namespace test {

using reference::Field;

inline constexpr std::array<Diagonal, 4> kAllRules{Diagonal::never, Diagonal::no_corners,
                                                   Diagonal::one_corner, Diagonal::always};

// The same numbers for the same seed, on any standard library.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  int between(int low, int high) { return low + static_cast<int>(engine_() % (high - low + 1)); }
  bool percent(int chance) { return between(0, 99) < chance; }
  Point cell(const Field& field) {
    return {between(0, field.width - 1), between(0, field.height - 1)};
  }
  // Every field from random_field() has an open cell.
  Point open_cell(const Field& field);

 private:
  std::mt19937_64 engine_;
};

enum class Layout : std::uint8_t { noise, blocks, maze, rooms, islands };

// With `weighted`, open cells get patches of costs, at times from both ends of the allowed range.
Field random_field(Random& random, int width, int height, Layout layout, bool weighted);

// The same, in a random layout.
Field random_field(Random& random, int width, int height, bool weighted);

// Paints small boxes with any of the costs, and now and then a large one. A cell stays open.
void paint_boxes(Field& field, Random& random, std::span<const double> costs, int boxes);

// Cost 1 becomes the terrain ".", walls "#", and any other cost a terrain named by its number.
GridPtr grid_of(const Field& field, Diagonal rule = Diagonal::never);
Field field_of(const Grid& grid);

// The field as text, with the waypoints as stars.
std::string draw(const Field& field, const std::vector<Point>& waypoints = {});

}  // namespace test
}  // namespace gridpath
