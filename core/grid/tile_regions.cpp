#include "core/grid/tile_regions.hpp"

#include "core/grid/disjoint_sets.hpp"

namespace gridpath {

TileRegions::TileRegions(const BitPlane& rows, int tile_x, int tile_y, int height, bool corners,
                         MemoryUse use)
    : charge_(use) {
  for (int y = 0; y < kSide; ++y) {
    if (tile_y * kSide + y < height) open_[y] = rows.line(tile_y * kSide + y).word(tile_x);
    first_run_[y + 1] = first_run_[y] + std::popcount(run_starts(open_[y]));
  }
  number_regions(join_runs(corners));
  charge_.set(sizeof(*this) + region_of_run_.size() * sizeof(std::uint16_t));
}

std::vector<std::uint16_t> TileRegions::join_runs(bool corners) const {
  DisjointSets<std::uint16_t> sets(first_run_.back());
  for (int y = 1; y < kSide; ++y) {
    for_each_contact(open_[y - 1], open_[y], corners, [&](int above, int below) {
      sets.unite(run_at(above, y - 1), run_at(below, y));
    });
  }
  return std::move(sets).names();
}

void TileRegions::number_regions(const std::vector<std::uint16_t>& set_of_run) {
  constexpr std::uint16_t kUnnumbered = 0xFFFF;
  region_of_run_.assign(set_of_run.size(), kUnnumbered);
  std::uint16_t count = 0;
  const auto number = [&](std::size_t run) {
    std::uint16_t& region = region_of_run_[set_of_run[run]];
    if (region == kUnnumbered) region = count++;
    return region;
  };
  const auto trace = [&](Edge& edge, int x, int y, int step_x, int step_y) {
    std::uint16_t region = kUnnumbered;
    for (int i = 0; i < kSide; ++i, x += step_x, y += step_y) {
      if (((open_[y] >> x) & 1) == 0) {
        region = kUnnumbered;
        continue;
      }
      if (region == kUnnumbered) region = number(run_at(x, y));
      edge.open |= std::uint64_t{1} << i;
      edge.region[i] = static_cast<std::uint8_t>(region);
    }
  };
  trace(outline_.top, 0, 0, 1, 0);
  trace(outline_.bottom, 0, kSide - 1, 1, 0);
  trace(outline_.left, 0, 0, 0, 1);
  trace(outline_.right, kSide - 1, 0, 0, 1);
  outline_.regions = count;
  for (std::size_t run = 0; run < set_of_run.size(); ++run) region_of_run_[run] = number(run);
}

}  // namespace gridpath
