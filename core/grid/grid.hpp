// An immutable snapshot of a map, safe to read from any thread. patched() makes the next one,
// which shares all that the patch did not touch.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "core/grid/bit_plane.hpp"
#include "core/grid/connectivity.hpp"
#include "core/grid/legend.hpp"
#include "core/grid/types.hpp"

namespace gridpath {

// What a grid is made from. `cells` holds width * height ids of `legend`, row by row.
struct GridData {
  std::int32_t width = 0;
  std::int32_t height = 0;
  Diagonal diagonal = Diagonal::never;
  Legend legend;
  std::vector<TerrainId> cells;
};

// `length` cells of one row become `terrain`.
struct CellRun {
  Point at;
  std::int32_t length = 1;
  TerrainId terrain = 0;
};

// The difference between two versions. Runs apply in order.
struct Patch {
  std::shared_ptr<const Legend> legend;  // The whole new legend, or null if it stays.
  std::vector<CellRun> runs;
};

class Grid;
using GridPtr = std::shared_ptr<const Grid>;

class Grid {
  struct Key {};

 public:
  // Fails if the size, the number of cells or a terrain id is wrong.
  static Expected<GridPtr> create(const GridData& data, MemoryUse use = MemoryUse::grids);

  // Fails if a run is outside the grid or the legend, or if the legend shrinks. Time and new memory
  // follow the cells written, unless the legend turns a terrain in use into a wall or back.
  Expected<GridPtr> patched(const Patch& patch, MemoryUse use = MemoryUse::grids) const;

  std::int32_t width() const { return width_; }
  std::int32_t height() const { return height_; }
  Diagonal diagonal() const { return diagonal_; }
  const Legend& legend() const { return palette_->legend; }

  // No two snapshots in a process have the same serial, so it can key a cache.
  std::uint64_t serial() const { return serial_; }

  // The serials of the last few snapshots that were patched to make this one, the nearest first.
  std::span<const std::uint64_t> ancestors() const {
    return {ancestors_.begin(), std::ranges::find(ancestors_, 0)};
  }

  Rect bounds() const { return {0, 0, width_, height_}; }
  bool contains(Point p) const { return p.x >= 0 && p.y >= 0 && p.x < width_ && p.y < height_; }

  // `p` may be up to one cell outside, where all is wall.
  bool open(Point p) const { return rows_.line(p.y).test(p.x); }
  TerrainId terrain(Point p) const { return terrain_.row(p.y)[p.x]; }
  Weight weight(Point p) const { return palette_->weights[terrain(p)]; }

  std::span<const TerrainId> terrain_row(std::int32_t y) const {
    return {terrain_.row(y), static_cast<std::size_t>(width_)};
  }
  std::span<const Weight> weights() const { return palette_->weights; }  // By terrain id.
  const BitPlane& rows() const { return rows_; }                         // Line y, position x.
  const BitPlane& columns() const { return columns_; }                   // Line x, position y.

  std::uint64_t cells_of(TerrainId id) const { return counts_[id]; }
  std::uint64_t open_cells() const { return open_cells_; }

  // Over the open cells that the grid really has; kUnitWeight if there are none.
  Weight min_weight() const { return min_weight_; }
  Weight max_weight() const { return max_weight_; }
  bool uniform() const { return min_weight_ == max_weight_; }

  // Labels for the rule. Those that the grid's own rule does not need are made on first use.
  const Connectivity& connectivity(Diagonal rule) const;

  // Whether connectivity(rule) would return at once.
  bool has_connectivity(Diagonal rule) const;

  // Whether both cells are open and have the same label.
  bool connected(Point a, Point b, Diagonal rule) const;

  // What this snapshot would take if it shared nothing.
  std::size_t memory_bytes() const;

  Grid(Key, const GridData& data, MemoryUse use);
  Grid(Key, const Grid& base, const Patch& patch, MemoryUse use);

 private:
  struct Palette {
    Palette(Legend from, MemoryUse use);
    Legend legend;
    std::vector<Weight> weights;
    MemoryCharge charge;
  };

  struct Labels {
    std::mutex mutex;
    std::atomic<bool> ready = false;
    std::unique_ptr<const Connectivity> value;
  };

  void write(const CellRun& run, std::vector<std::uint32_t>& dirty_tiles);
  void draw_bits();
  void summarise();

  std::int32_t width_;
  std::int32_t height_;
  Diagonal diagonal_;
  MemoryUse use_;
  std::uint64_t serial_;
  std::array<std::uint64_t, 16> ancestors_{};
  std::shared_ptr<const Palette> palette_;
  SharedRows<TerrainId> terrain_;
  BitPlane rows_;
  BitPlane columns_;
  std::vector<std::uint32_t> counts_;
  std::uint64_t open_cells_ = 0;
  Weight min_weight_ = kUnitWeight;
  Weight max_weight_ = kUnitWeight;
  MemoryCharge charge_;
  mutable Labels labels_[2];  // Joined by edges, and by corners too.
};

}  // namespace gridpath
