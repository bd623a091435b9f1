// The connected regions inside one 64x64 tile, stored once per run of open cells.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "core/grid/bit_plane.hpp"

namespace gridpath {

// The first bit of each run of set bits.
constexpr std::uint64_t run_starts(std::uint64_t bits) { return bits & ~(bits << 1); }

class TileRegions {
 public:
  static constexpr int kSide = 64;

  // One edge of the tile, from left to right or from top to bottom.
  struct Edge {
    std::uint64_t open = 0;
    std::array<std::uint8_t, kSide> region{};  // An outline of 252 cells meets fewer regions.

    friend bool operator==(const Edge&, const Edge&) = default;
  };

  // Regions are numbered in the order that the outline meets them, so two tiles that join their
  // edge cells alike have equal outlines. Regions that touch no edge come after.
  struct Outline {
    Edge top, bottom, left, right;
    std::uint16_t regions = 0;

    friend bool operator==(const Outline&, const Outline&) = default;
  };

  TileRegions(const BitPlane& rows, int tile_x, int tile_y, int height, bool corners,
              MemoryUse use);

  // The region of an open cell, by its place in the tile.
  std::uint16_t region(int x, int y) const { return region_of_run_[run_at(x, y)]; }

  const Outline& outline() const { return outline_; }
  std::size_t memory_bytes() const { return charge_.bytes(); }

 private:
  std::uint16_t run_at(int x, int y) const {
    return first_run_[y] + std::popcount(run_starts(open_[y]) << (kSide - 1 - x)) - 1;
  }

  std::vector<std::uint16_t> join_runs(bool corners) const;
  void number_regions(const std::vector<std::uint16_t>& set_of_run);

  std::array<std::uint64_t, kSide> open_{};
  std::array<std::uint16_t, kSide + 1> first_run_{};
  std::vector<std::uint16_t> region_of_run_;
  Outline outline_;
  MemoryCharge charge_;
};

// Calls touch(i, j) for enough pairs of set bits, i of `a` and j of `b`, to join all that touch
// between two adjacent lines.
template <class Touch>
void for_each_contact(std::uint64_t a, std::uint64_t b, bool corners, Touch touch) {
  const auto each = [&](std::uint64_t bits, int shift) {
    for (; bits != 0; bits &= bits - 1) {
      const int at = std::countr_zero(bits);
      touch(at, at + shift);
    }
  };
  each(run_starts(a & b), 0);
  if (!corners) return;
  each(a & ~b & (b >> 1), 1);
  each(a & ~b & (b << 1), -1);
}

}  // namespace gridpath
