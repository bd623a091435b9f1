// An exact method for any ground that is cheap to build and to keep up with edits: A* from tile to
// tile, over each tile's clique and guided by landmarks. docs/changing-maps.md has the method. Any
// number of threads may query it.
#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <span>

#include "core/overlay/landmarks.hpp"

namespace gridpath {

class Overlay;
using OverlayPtr = std::shared_ptr<const Overlay>;

class Overlay {
 public:
  // A step must join two of the eight cells round it, or it could skip a tile's border.
  static bool serves(const Grid& grid) {
    return grid.links() == nullptr && !grid.lattice().wraps() && !grid.lattice().is_staggered();
  }

  // Null if it does not serve the grid, or if the cliques and a few landmarks do not fit the memory
  // or the time.
  static OverlayPtr build(GridPtr grid, std::size_t memory_budget, const Deadline& deadline = {});

  static std::chrono::microseconds estimate_build_time(const Grid& grid) {
    return std::chrono::microseconds(serves(grid) ? grid.open_cells() / 2 : 0);
  }

  // The overlay of another snapshot that it serves, and on which units move alike. It takes time in
  // line with the difference, and leaves the repairs to the searches that need them.
  Overlay(const Overlay& base, GridPtr grid);

  const GridPtr& grid() const { return tiles_.grid(); }

  // As it was built.
  std::size_t memory_bytes() const { return memory_bytes_; }

  // How many tiles it has, and how many of them differ from those of the base.
  std::size_t tile_count() const { return tiles_.tiling().tile_count(); }
  std::size_t changed_tiles() const { return tiles_.changed(); }

  // A cheapest route from an open cell to any of some open cells. It keeps to `max_cost` and the
  // budgets, and `expanded` counts tiles. It gives no partial route.
  Route route(Point start, std::span<const Point> ends, const SearchLimits& limits = {}) const;

  // Use build().
  Overlay(overlay::Tiles tiles, std::size_t landmarks, std::size_t bytes, const Deadline& deadline);

 private:
  overlay::Tiles tiles_;
  overlay::Landmarks landmarks_;
  std::size_t memory_bytes_;
};

}  // namespace gridpath
