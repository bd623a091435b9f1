// Which unit covers each cell at which ticks.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "core/query/crowd/crowd.hpp"
#include "core/search/cell_table.hpp"

namespace gridpath::crowds {

using Tick = std::int32_t;
inline constexpr Tick kForever = std::numeric_limits<Tick>::max() / 2;

// Ticks from `first` to `last`, both included.
struct Stay {
  Tick first = 0;
  Tick last = 0;
  UnitId unit = kNobody;
};

class Timetable {
 public:
  explicit Timetable(const Grid& grid) : stays_(grid, {}) {}

  void add(UnitId unit, const Ground& ground, const Track& track);
  void remove(const Ground& ground, const Track& track);

  // The stays on a cell that have not ended before `tick`, in order.
  std::span<const Stay> stays_from(Point cell, Tick tick) {
    const std::vector<Stay>& stays = stays_[cell];
    return {first_from(stays, tick), stays.end()};
  }

  UnitId unit_on(Point cell, Tick tick) {
    const std::span<const Stay> stays = stays_from(cell, tick);
    return !stays.empty() && stays[0].first <= tick ? stays[0].unit : kNobody;
  }

  // The first ticks from `tick` on in which nobody is in the way of a unit at `position`. They
  // start at kForever or later if there are none.
  Stay free_from(const Ground& ground, Point position, Tick tick) {
    Stay free{tick, kForever};
    for (Tick tried = -1; tried != free.first && free.first < kForever;) {
      tried = free.first;
      free.last = kForever;
      ground.for_each_cell(position, [&](Point cell) { narrow(free, cell); });
      if (ground.is_one_cell()) break;
    }
    return free;
  }

  // Whether a step that ends at `tick` would swap with a unit, or cut across one.
  bool meets_any(const Ground& ground, Point from, Point to, Move move, Tick tick,
                 bool is_followed);

 private:
  static std::vector<Stay>::const_iterator first_from(const std::vector<Stay>& stays, Tick tick) {
    return std::ranges::lower_bound(stays, tick, {}, &Stay::last);
  }

  void narrow(Stay& free, Point cell) {
    for (const Stay& stay : stays_from(cell, free.first)) {
      if (stay.first > free.first) {
        free.last = std::min(free.last, stay.first - 1);
        return;
      }
      free.first = stay.last + 1;
    }
  }

  CellTable<std::vector<Stay>> stays_;
};

}  // namespace gridpath::crowds
