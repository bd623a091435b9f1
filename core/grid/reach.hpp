// Which cells can be reached from which, where steps may be one-way or long.
//
// Each 64x64 tile labels the regions that two-way steps join inside it. The other steps and the
// links are arcs between regions, and Tarjan's algorithm (1972) finds that small graph's strongly
// connected components. A later snapshot labels only the tiles that edits have touched.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/grid/lattice.hpp"
#include "core/grid/memory_meter.hpp"
#include "core/grid/strong_components.hpp"

namespace gridpath {

class Grid;

class Reach {
 public:
  // The labels of an earlier snapshot, if there are any, and the tiles for which they are wrong.
  class Stale {
   public:
    Stale() = default;
    explicit Stale(std::shared_ptr<const Reach> labels);

    // Notes that the cells, or their barriers, have changed.
    void touch(const Lattice& lattice, Rect cells);
    std::uint64_t cells_to_label(const Grid& grid) const;

   private:
    friend class Reach;

    std::shared_ptr<const Reach> labels_;
    std::vector<bool> dirty_;
    std::uint32_t dirty_count_ = 0;
  };

  using Memo = StrongComponents::Memo;

  Reach(const Grid& grid, Diagonal rule, const Stale& stale, MemoryUse use);

  // Cells are open. A memo serves one Reach.
  bool leads(Point from, Point to, Memo* memo = nullptr) const {
    return components_.leads(node_of(from), node_of(to), memo);
  }

  // Equal for cells that steps join, whichever way those point.
  std::uint64_t island(Point p) const { return components_.island(node_of(p)); }

  std::size_t memory_bytes() const;

 private:
  struct Regions;
  struct Arcs;

  std::uint32_t tile_of(Point p) const;
  std::uint32_t node_of(Point p) const;
  std::shared_ptr<const Arcs> arcs_from(std::uint32_t tile, MemoryUse use) const;
  void join(const Grid& grid);

  std::int32_t tiles_wide_;
  std::vector<std::shared_ptr<const Regions>> regions_;  // By tile.
  std::vector<std::shared_ptr<const Arcs>> arcs_;
  std::vector<std::uint32_t> first_node_;
  StrongComponents components_;
  MemoryCharge charge_;
};

}  // namespace gridpath
