// The positions at which some cell of a unit would be on one of a list.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/query/unit/footprint.hpp"
#include "core/search/search.hpp"

namespace gridpath {

class NoStop final : public CellSet {
 public:
  NoStop(const Lattice& lattice, std::span<const Point> cells, UnitSize size)
      : lattice_(lattice), cells_(cells.begin(), cells.end()), size_(size) {
    std::ranges::sort(cells_, reads_before);
  }

  // It goes through the unit's cells or the list, whichever is shorter.
  bool contains(Point position) const override {
    const auto is_listed = [&](Point cell) {
      return std::ranges::binary_search(cells_, cell, reads_before);
    };
    if (size_ == 1) return is_listed(position);
    if (std::int64_t{size_.width} * size_.height > std::ssize(cells_)) {
      return std::ranges::any_of(
          cells_, [&](Point cell) { return covers(lattice_, position, size_, cell); });
    }
    bool found = false;
    for_each_covered(lattice_, position, size_,
                     [&](Point cell) { found = found || is_listed(cell); });
    return found;
  }

 private:
  const Lattice& lattice_;
  std::vector<Point> cells_;
  UnitSize size_;
};

}  // namespace gridpath
