// In so small a graph, a first-in first-out queue that may take a cell twice beats an ordered one.
#include "core/overlay/tile_tree.hpp"

#include "core/grid/topology.hpp"
#include "core/search/cpu.hpp"

namespace gridpath::overlay {

TileTree::TileTree(const Grid& grid, const Tiling& tiling, TileId tile,
                   std::span<const Point> roots, bool towards_roots)
    : tile_(tile) {
  const Point origin = tiling.origin(tile);
  std::array<std::uint8_t, 2 * kTileCells> ring;
  std::array<bool, kTileCells> queued{};
  std::size_t tail = 0;
  const auto offer = [&](Point p, Distance distance, int parent) {
    if (!in_tile(p - origin)) return;
    const int cell = cell_number(p - origin);
    if (distance >= distances_[cell]) return;
    distances_[cell] = distance;
    parents_[cell] = parent;
    ring[tail % ring.size()] = cell;
    tail += std::exchange(queued[cell], true) ? 0 : 1;
  };

  distances_.fill(kUnreached);
  for (const Point root : roots) offer(root, 0, cell_number(root - origin));
  with_topology(grid, grid.diagonal(), [&](const auto& topology) {
    for (std::size_t head = 0; head != tail; ++head) {
      const int cell = ring[head % ring.size()];
      queued[cell] = false;
      const auto visit = [&, so_far = distances_[cell]](Point other, Cost cost, Move /*move*/) {
        offer(other, so_far + static_cast<Distance>(cost), cell);
      };
      if (towards_roots) {
        topology.predecessors(origin + cell_offset(cell), visit);
      } else {
        topology.successors(origin + cell_offset(cell), visit);
      }
    }
  });
  for (int port = 0; port < kPorts; ++port) {
    at_ports_[port / kTileSide].set(port % kTileSide, distances_[cell_of_port(port)]);
  }
}

}  // namespace gridpath::overlay
