#include "core/overlay/estimate.hpp"

#include <algorithm>
#include <limits>

namespace gridpath::overlay {
namespace {

struct Port {
  BorderId border = 0;
  int cell = 0;

  Distance value_in(const LandmarkTable& table) const {
    return table.towards() ? table.at(border)[cell] : -table.at(border)[cell];
  }
};

Port nearest_port(const Tiling& tiling, const TileTree& tree) {
  Port nearest;
  Distance least = kUnreached;
  for (int side = 0; side < kSides; ++side) {
    const BorderValues& distances = tree.distances_on(side);
    if (distances.least() >= least || !tiling.has_neighbour(tree.tile(), side)) continue;
    least = distances.least();
    nearest = {tiling.border(tree.tile(), side),
               std::countr_zero(where_less(distances, BorderValues(least + 1)))};
  }
  return nearest;
}

// The most that the table's potential can be at a port, less the way from there to the end.
Distance potential_at(const Tiling& tiling, const LandmarkTable& table, const TileTree& end) {
  BorderValues least(kUnreached);
  for (int side = 0; side < kSides; ++side) {
    if (!tiling.has_neighbour(end.tile(), side)) continue;
    const BorderValues& distances = end.distances_on(side);
    const BorderValues gaps = distances - table.potentials(tiling.border(end.tile(), side));
    least = min(least, if_less(distances, BorderValues(kUnreached), gaps, least));
  }
  return -least.least();
}

}  // namespace

bool Estimate::aim(const Tiles& tiles, const Landmarks& landmarks, const TileTree& start,
                   std::span<const TileTree> ends, Effort& effort) {
  const Tiling& tiling = tiles.tiling();
  const Port from = nearest_port(tiling, start);
  const Port to = nearest_port(tiling, ends.front());
  std::array<Distance, Landmarks::kMost> ranked;
  std::size_t valid = 0;
  for (std::size_t i = 0; i < landmarks.size(); ++i) {
    valid += landmarks.is_valid(i) ? 1 : 0;
    const LandmarkTable& table = landmarks.latest(i);
    ranked[i] = to.value_in(table) - from.value_in(table);
  }

  count_ = 0;
  const std::span candidates = std::span(ranked).first(landmarks.size());
  for (std::size_t left = candidates.size(); left > 0 && count_ < chosen_.size(); --left) {
    const auto best = std::ranges::min_element(candidates);
    const auto index = static_cast<std::size_t>(best - candidates.begin());
    *best = std::numeric_limits<Distance>::max();
    if (!landmarks.is_valid(index)) {
      if (valid >= chosen_.size() && !landmarks.can_afford_repair()) continue;
      ++valid;
    }
    const LandmarkTable* table = landmarks.valid(index, tiles, effort);
    if (table == nullptr) return false;
    Distance at_goal = -kUnreached;
    for (const TileTree& end : ends) at_goal = std::max(at_goal, potential_at(tiling, *table, end));
    chosen_[count_++] = {table, at_goal};
  }
  return true;
}

}  // namespace gridpath::overlay
