#include "core/query/unit/clearance.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "core/grid/movement.hpp"

namespace gridpath {
namespace {

// In the order of their twins.
std::vector<Weight> open_weights(const Grid& grid) {
  std::vector<Weight> weights(grid.weights().begin(), grid.weights().end());
  std::erase(weights, kWall);
  std::ranges::sort(weights);
  weights.erase(std::unique(weights.begin(), weights.end()), weights.end());
  return weights;
}

template <class Visit>
void for_each_neighbour(const Lattice& lattice, Point p, Visit visit) {
  for_each_direction(lattice.edges() | lattice.corners(), [&](int direction) {
    const Point next = lattice.neighbour(p, direction);
    if (lattice.contains(next)) visit(next);
  });
}

bool touches_a_wall(const Grid& grid, Point p) {
  constexpr unsigned kAllOpen = 511;
  const Lattice& lattice = grid.lattice();
  if (!lattice.is_staggered() && neighbourhood(grid, p) == kAllOpen) return false;
  bool touches = false;
  for_each_neighbour(lattice, p, [&](Point next) { touches |= !grid.open(next); });
  return touches;
}

// Ring by ring, from the walls outwards.
std::vector<bool> near_walls(const Grid& grid, Rect window, std::int32_t within) {
  std::vector<bool> near(window.area());
  std::vector<Point> ring;
  const auto add = [&](Point p, std::int32_t steps) {
    near[window.index_of(p)] = true;
    if (steps < within) ring.push_back(p);
  };
  for_each_in(window, [&](Point p) {
    if (grid.open(p) && touches_a_wall(grid, p)) add(p, 1);
  });
  for (std::int32_t steps = 2; !ring.empty(); ++steps) {
    for (const Point p : std::exchange(ring, {})) {
      for_each_neighbour(grid.lattice(), p, [&](Point next) {
        if (window.contains(next) && !near[window.index_of(next)] && grid.open(next))
          add(next, steps);
      });
    }
  }
  return near;
}

}  // namespace

Expected<Legend> legend_with_clearance(const Grid& source, Clearance clearance) {
  Legend legend = source.legend();
  for (const Weight weight : open_weights(source)) {
    const Weight dearer = std::min(weight + clearance.add, kMaxWeight);
    const auto id = legend.set(Legend::hidden_name('c', weight), dearer);
    if (!id) return id.error().within({"clearance"});
  }
  return legend;
}

void price_near_walls(const Grid& source, Clearance clearance, Rect area,
                      std::span<TerrainId> cells) {
  const std::vector<Weight> weights = open_weights(source);
  std::vector<TerrainId> twins;
  for (const Weight weight : source.weights()) {
    const auto place = std::ranges::lower_bound(weights, weight) - weights.begin();
    twins.push_back(static_cast<TerrainId>(source.weights().size() + place));
  }
  const Rect window = source.lattice().around(area, clearance.within);
  const std::vector<bool> near = near_walls(source, window, clearance.within);
  auto cell = cells.begin();
  for_each_in(area, [&](Point p) {
    if (near[window.index_of(p)]) *cell = twins[*cell];
    ++cell;
  });
}

}  // namespace gridpath
