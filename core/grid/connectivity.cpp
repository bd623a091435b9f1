#include "core/grid/connectivity.hpp"

#include "core/grid/disjoint_sets.hpp"
#include "core/grid/tile_regions.hpp"

namespace gridpath {

static_assert(Connectivity::kTileSide == TileRegions::kSide);

// The regions that touch a tile's edge, numbered tile by tile, and the component of each.
struct Connectivity::Joins {
  std::vector<std::uint32_t> first_region;
  std::vector<std::uint32_t> component;
  MemoryCharge charge;
};

Connectivity::Connectivity(const BitPlane& rows, int width, int height, bool corners, MemoryUse use)
    : height_(height),
      tiles_wide_((width + kTileSide - 1) / kTileSide),
      corners_(corners),
      tiles_(tiles_wide_ * ((height + kTileSide - 1) / kTileSide)),
      charge_(use, tiles_.size() * sizeof(tiles_[0])) {
  for (std::uint32_t tile = 0; tile < tiles_.size(); ++tile) label_tile(rows, tile, use);
  join_tiles(use);
}

Connectivity::Connectivity(const Connectivity& base, const BitPlane& rows,
                           std::span<const std::uint32_t> dirty_tiles, MemoryUse use)
    : height_(base.height_),
      tiles_wide_(base.tiles_wide_),
      corners_(base.corners_),
      tiles_(base.tiles_),
      joins_(base.joins_),
      charge_(use, base.charge_.bytes()) {
  bool same_outlines = true;
  for (const std::uint32_t tile : dirty_tiles) {
    label_tile(rows, tile, use);
    same_outlines = same_outlines && tiles_[tile]->outline() == base.tiles_[tile]->outline();
  }
  if (!same_outlines) join_tiles(use);
}

void Connectivity::label_tile(const BitPlane& rows, std::uint32_t tile, MemoryUse use) {
  tiles_[tile] = std::make_shared<const TileRegions>(rows, tile % tiles_wide_, tile / tiles_wide_,
                                                     height_, corners_, use);
}

void Connectivity::join_tiles(MemoryUse use) {
  const std::size_t count = tiles_.size();
  const std::size_t wide = tiles_wide_;
  std::vector<std::uint32_t> first(count + 1);
  for (std::size_t tile = 0; tile < count; ++tile) {
    first[tile + 1] = first[tile] + tiles_[tile]->outline().regions;
  }

  DisjointSets<std::uint32_t> sets(first.back());
  using Edge = TileRegions::Edge;
  const auto join_edges = [&](std::size_t a, const Edge& of_a, std::size_t b, const Edge& of_b) {
    for_each_contact(of_a.open, of_b.open, corners_, [&](int i, int j) {
      sets.unite(first[a] + of_a.region[i], first[b] + of_b.region[j]);
    });
  };
  const auto join_corner = [&](std::size_t above, int i, std::size_t below) {
    const Edge& bottom = tiles_[above]->outline().bottom;
    const Edge& top = tiles_[below]->outline().top;
    const int j = kTileSide - 1 - i;
    if (((bottom.open >> i) & (top.open >> j) & 1) != 0) {
      sets.unite(first[above] + bottom.region[i], first[below] + top.region[j]);
    }
  };
  for (std::size_t tile = 0, x = 0; tile < count; ++tile, x = x + 1 == wide ? 0 : x + 1) {
    const TileRegions::Outline& own = tiles_[tile]->outline();
    const std::size_t below = tile + wide;
    if (x + 1 < wide) join_edges(tile, own.right, tile + 1, tiles_[tile + 1]->outline().left);
    if (below >= count) continue;
    join_edges(tile, own.bottom, below, tiles_[below]->outline().top);
    if (corners_ && x + 1 < wide) join_corner(tile, kTileSide - 1, below + 1);
    if (corners_ && x > 0) join_corner(tile, 0, below - 1);
  }

  MemoryCharge charge(use, (first.size() + first.back()) * sizeof(std::uint32_t));
  joins_ = std::make_shared<const Joins>(
      Joins{std::move(first), std::move(sets).names(), std::move(charge)});
}

std::uint64_t Connectivity::label(Point p) const {
  const std::uint64_t tile = (p.y / kTileSide) * tiles_wide_ + p.x / kTileSide;
  const std::uint32_t region = tiles_[tile]->region(p.x % kTileSide, p.y % kTileSide);
  const std::uint32_t joined = joins_->first_region[tile] + region;
  if (joined < joins_->first_region[tile + 1]) return joins_->component[joined];
  return (tile + 1) << 32 | region;  // Enclosed in its tile.
}

std::size_t Connectivity::memory_bytes() const {
  std::size_t bytes = charge_.bytes() + joins_->charge.bytes();
  for (const auto& tile : tiles_) bytes += tile->memory_bytes();
  return bytes;
}

}  // namespace gridpath
