// Which open cells touch, directly or through others. Each 64x64 tile labels its own regions, and a
// small table joins regions across tile borders. An edit labels its tiles again and, only if their
// borders changed, rebuilds the table: its cost never depends on how far round the map a detour
// goes.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/grid/bit_plane.hpp"
#include "core/grid/types.hpp"

namespace gridpath {

class TileRegions;

class Connectivity {
 public:
  static constexpr int kTileSide = 64;

  // With `corners`, cells that touch only at a corner are joined.
  Connectivity(const BitPlane& rows, int width, int height, bool corners, MemoryUse use);

  // `dirty_tiles` are the tiles, numbered row by row, in which `rows` differs from the base's.
  Connectivity(const Connectivity& base, const BitPlane& rows,
               std::span<const std::uint32_t> dirty_tiles, MemoryUse use);

  // `p` must be open. Where steps are plain, a route joins two cells exactly if their labels are
  // equal.
  std::uint64_t label(Point p) const;

  std::size_t memory_bytes() const;

 private:
  struct Joins;

  void label_tile(const BitPlane& rows, std::uint32_t tile, MemoryUse use);
  void join_tiles(MemoryUse use);

  int height_;
  int tiles_wide_;
  bool corners_;
  std::vector<std::shared_ptr<const TileRegions>> tiles_;
  std::shared_ptr<const Joins> joins_;
  MemoryCharge charge_;
};

}  // namespace gridpath
