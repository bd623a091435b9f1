// How a cell-by-cell search reached each cell: at what cost, and by which step.
#pragma once

#include <cstdint>
#include <vector>

#include "core/search/cell_table.hpp"

namespace gridpath {

// One word: costs stay below 2^61, which leaves three bits for the direction.
class Arrival {
 public:
  Arrival() = default;
  constexpr Arrival(Cost cost, int direction) : bits_(cost << 3 | static_cast<Cost>(direction)) {}

  static constexpr Arrival never() { return {kNoCost, 7}; }

  constexpr Cost cost() const { return bits_ >> 3; }
  constexpr int direction() const { return static_cast<int>(bits_ & 7); }

  friend constexpr bool operator==(Arrival, Arrival) = default;

 private:
  std::uint64_t bits_;
};

using Arrivals = CellTable<Arrival>;

// A point in 32 bits.
constexpr std::uint32_t pack_point(Point p) { return static_cast<std::uint32_t>(p.y << 16 | p.x); }
constexpr Point unpack_point(std::uint32_t bits) {
  return {static_cast<std::int32_t>(bits & 0xFFFF), static_cast<std::int32_t>(bits >> 16)};
}

// The turns of the route to `end` from the cell that was reached at no cost.
std::vector<Point> turns_to(Arrivals& arrivals, Point end);

}  // namespace gridpath
