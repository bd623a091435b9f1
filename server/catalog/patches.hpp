// Patches that span several versions: joined from those of each, or found between two snapshots.
#pragma once

#include <cstddef>
#include <optional>

#include "core/grid/grid.hpp"

namespace gridpath::service {

inline std::size_t link_count_of(const Grid& grid) {
  return grid.links() != nullptr ? grid.links()->size() : 0;
}

inline std::size_t barrier_count_of(const Grid& grid) {
  return grid.barriers() != nullptr ? grid.barriers()->size() : 0;
}

// Makes `whole` do what `next` does as well, afterwards.
void extend(Patch& whole, Patch next);

// What the patch holds; and a guess at what a snapshot made with it does not share with `grid`.
std::size_t memory_bytes_of(const Patch& patch);
std::size_t bytes_to_patch(const Grid& grid, const Patch& patch);

// What makes `to` from another version of the same upload, or nothing if a snapshot would be
// smaller.
std::optional<Patch> patch_between(const Grid& from, const Grid& to);

}  // namespace gridpath::service
