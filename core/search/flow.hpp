// A flow field: each cell's first step on a cheapest route to the goals.
#pragma once

#include <cstddef>
#include <vector>

#include "core/search/flood.hpp"

namespace gridpath {

// For the cells of `rect`, row by row. Of several equally good moves a cell has the last, so the
// same map gives the same field, however it was made.
struct Flow {
  Rect rect;
  std::vector<Move> moves;
  std::vector<Cost> distances;  // Eight times the size, so empty unless asked for.

  std::size_t index(Point cell) const {
    return static_cast<std::size_t>(cell.y - rect.y) * rect.width + (cell.x - rect.x);
  }
  bool holds(Rect part, bool with_distances) const {
    return rect.overlap(part) == part && !(with_distances && distances.empty());
  }
  std::size_t memory_bytes() const { return moves.size() + distances.size() * sizeof(Cost); }
};

// From a flood towards the goals that has settled every cell of `rect` that can reach one.
template <Topology T>
Flow read_flow(const Flood<T>& flood, Rect rect, bool distances) {
  Flow flow{rect, std::vector(rect.area(), Move::none),
            std::vector(distances ? rect.area() : 0, kNoCost)};
  flood.for_each_stretch(rect, [&](Point first, std::span<const Arrival<T>> arrivals) {
    Move* move = &flow.moves[flow.index(first)];
    Cost* distance = distances ? &flow.distances[flow.index(first)] : nullptr;
    for (const Arrival<T> arrival : arrivals) {
      const bool found = arrival != Arrival<T>::never();
      *move++ = !found ? Move::none : arrival.cost() == 0 ? Move::stay : arrival.move();
      if (distances) *distance++ = found ? arrival.cost() : kNoCost;
    }
  });
  return flow;
}

}  // namespace gridpath
