#include "core/overlay/estimate.hpp"

#include <vector>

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
  std::array<std::pair<Distance, std::size_t>, 64> ranked;
  for (std::size_t i = 0; i < landmarks.size(); ++i) {
    const LandmarkTable& table = landmarks.latest(i);
    ranked[i] = {to.value_in(table) - from.value_in(table), i};
  }
  const std::size_t count = std::min<std::size_t>(knob("K", 4), landmarks.size());
  std::partial_sort(ranked.begin(), ranked.begin() + count, ranked.begin() + landmarks.size());

  for (count_ = 0; count_ < count; ++count_) {
    const LandmarkTable* table = landmarks.valid(ranked[count_].second, tiles, effort);
    if (table == nullptr) return false;
    Distance at_goal = -kUnreached;
    for (const TileTree& end : ends) at_goal = std::max(at_goal, potential_at(tiling, *table, end));
    chosen_[count_] = {table, at_goal};
  }
  return true;
}

}  // namespace gridpath::overlay
