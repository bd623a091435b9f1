#include "core/grid/reach.hpp"

#include <algorithm>
#include <tuple>

#include "core/grid/disjoint_sets.hpp"
#include "core/grid/world_topology.hpp"

namespace gridpath {
namespace {

constexpr std::int32_t kRegionTileSide = 64;
constexpr std::size_t kRegionTileCells = std::size_t{kRegionTileSide} * kRegionTileSide;

std::int32_t tiles_across(std::int32_t cells) { return (cells - 1) / kRegionTileSide + 1; }

std::uint16_t place_in_tile(Point p) {
  return static_cast<std::uint16_t>(p.y % kRegionTileSide * kRegionTileSide +
                                    p.x % kRegionTileSide);
}

template <class Visit>
void for_each_open(const Grid& grid, Rect cells, Visit visit) {
  for (Point p{cells.x, cells.y}; p.y < cells.y + cells.height; ++p.y) {
    for (p.x = cells.x; p.x < cells.x + cells.width; ++p.x) {
      if (grid.open(p)) visit(p);
    }
  }
}

}  // namespace

struct Reach::Regions {
  // A step that joins no cells into a region: it is one-way, or leaves the tile.
  struct Exit {
    std::uint16_t region;
    std::uint16_t x;
    std::uint16_t y;
  };

  Regions(const WorldTopology& topology, Rect cells, MemoryUse use) : charge(use) {
    const Grid& grid = topology.grid();
    std::array<Moves, kRegionTileCells> moves{};
    for_each_open(grid, cells, [&](Point p) { moves[place_in_tile(p)] = topology.moves_from(p); });

    DisjointSets<std::uint16_t> sets(kRegionTileCells);
    for_each_open(grid, cells, [&](Point p) {
      const std::uint16_t place = place_in_tile(p);
      for_each_direction(moves[place], [&](int direction) {
        const Point next = grid.lattice().neighbour(p, direction);
        if (!cells.contains(next) || (moves[place_in_tile(next)] >> opposite(direction) & 1) == 0) {
          exits.push_back(
              {place, static_cast<std::uint16_t>(next.x), static_cast<std::uint16_t>(next.y)});
        } else if (place_in_tile(next) < place) {
          sets.unite(place, place_in_tile(next));
        }
      });
    });

    // A set is named by its first cell, which has thus been numbered before the rest.
    of_cell = std::move(sets).names();
    for_each_open(grid, cells, [&](Point p) {
      std::uint16_t& own = of_cell[place_in_tile(p)];
      own = own == place_in_tile(p) ? count++ : of_cell[own];
    });
    for (Exit& exit : exits) exit.region = of_cell[exit.region];
    std::erase_if(exits, [&](Exit exit) {
      return cells.contains({exit.x, exit.y}) && of({exit.x, exit.y}) == exit.region;
    });
    exits.shrink_to_fit();
    if (count <= 1) std::vector<std::uint16_t>().swap(of_cell);
    charge.set(sizeof(*this) + of_cell.size() * sizeof(of_cell[0]) + exits.size() * sizeof(Exit));
  }

  std::uint16_t of(Point p) const { return count <= 1 ? 0 : of_cell[place_in_tile(p)]; }

  std::uint16_t count = 0;
  std::vector<std::uint16_t> of_cell;
  std::vector<Exit> exits;
  MemoryCharge charge;
};

// A tile's exits, by the regions that they lead to, each once.
struct Reach::Arcs {
  using Arc = std::tuple<std::uint32_t, std::uint16_t, std::uint16_t>;  // Tile, its region, ours.

  std::vector<Arc> all;
  MemoryCharge charge;
};

Reach::Stale::Stale(std::shared_ptr<const Reach> labels)
    : labels_(std::move(labels)), dirty_(labels_->regions_.size()) {}

void Reach::Stale::touch(const Lattice& lattice, Rect cells) {
  if (!labels_) return;
  const Rect near = lattice.around(cells, 1);
  const Point last{near.x + near.width - 1, near.y + near.height - 1};
  for (std::int32_t y = near.y / kRegionTileSide; y <= last.y / kRegionTileSide; ++y) {
    for (std::int32_t x = near.x / kRegionTileSide; x <= last.x / kRegionTileSide; ++x) {
      const std::size_t tile = y * labels_->tiles_wide_ + x;
      dirty_count_ += dirty_[tile] ? 0 : 1;
      dirty_[tile] = true;
    }
  }
}

std::uint64_t Reach::Stale::cells_to_label(const Grid& grid) const {
  if (!labels_) return grid.bounds().area();
  constexpr std::uint64_t kCellsPerTileJoined = 8;
  const std::uint64_t links = grid.links() != nullptr ? grid.links()->size() : 0;
  return dirty_count_ * kRegionTileCells + dirty_.size() * kCellsPerTileJoined +
         labels_->first_node_.back() + 2 * links;
}

Reach::Reach(const Grid& grid, Diagonal rule, const Stale& stale, MemoryUse use)
    : tiles_wide_(tiles_across(grid.width())),
      regions_(static_cast<std::size_t>(tiles_wide_) * tiles_across(grid.height())),
      arcs_(regions_.size()),
      first_node_(regions_.size() + 1),
      charge_(use) {
  const WorldTopology topology(grid, rule);
  const auto is_dirty = [&](std::uint32_t tile) { return !stale.labels_ || stale.dirty_[tile]; };
  for (std::uint32_t tile = 0; tile < regions_.size(); ++tile) {
    const Point first =
        Point{static_cast<int>(tile) % tiles_wide_, static_cast<int>(tile) / tiles_wide_} *
        kRegionTileSide;
    const Rect cells = grid.bounds().overlap({first.x, first.y, kRegionTileSide, kRegionTileSide});
    regions_[tile] = is_dirty(tile) ? std::make_shared<const Regions>(topology, cells, use)
                                    : stale.labels_->regions_[tile];
    first_node_[tile + 1] = first_node_[tile] + regions_[tile]->count;
  }
  const auto leads_to_dirty = [&](const Arcs::Arc& arc) { return is_dirty(std::get<0>(arc)); };
  for (std::uint32_t tile = 0; tile < regions_.size(); ++tile) {
    const bool holds =
        !is_dirty(tile) && std::ranges::none_of(stale.labels_->arcs_[tile]->all, leads_to_dirty);
    arcs_[tile] = holds ? stale.labels_->arcs_[tile] : arcs_from(tile, use);
  }
  join(grid);
  charge_.set(sizeof(*this) + components_.memory_bytes() +
              regions_.size() * (sizeof(regions_[0]) + sizeof(arcs_[0]) + sizeof(first_node_[0])));
}

std::uint32_t Reach::tile_of(Point p) const {
  return p.y / kRegionTileSide * tiles_wide_ + p.x / kRegionTileSide;
}

std::uint32_t Reach::node_of(Point p) const {
  const std::uint32_t tile = tile_of(p);
  return first_node_[tile] + regions_[tile]->of(p);
}

std::shared_ptr<const Reach::Arcs> Reach::arcs_from(std::uint32_t tile, MemoryUse use) const {
  std::vector<Arcs::Arc> all;
  for (const Regions::Exit exit : regions_[tile]->exits) {
    const Point to{exit.x, exit.y};
    const Arcs::Arc arc{tile_of(to), regions_[tile_of(to)]->of(to), exit.region};
    if (all.empty() || all.back() != arc) all.push_back(arc);
  }
  std::ranges::sort(all);
  all.erase(std::unique(all.begin(), all.end()), all.end());
  all.shrink_to_fit();
  MemoryCharge charge(use, sizeof(Arcs) + all.size() * sizeof(Arcs::Arc));
  return std::make_shared<const Arcs>(Arcs{std::move(all), std::move(charge)});
}

void Reach::join(const Grid& grid) {
  std::vector<StrongComponents::Arc> arcs;
  for (std::uint32_t tile = 0; tile < arcs_.size(); ++tile) {
    for (const auto& [other, theirs, ours] : arcs_[tile]->all) {
      arcs.emplace_back(first_node_[tile] + ours, first_node_[other] + theirs);
    }
  }
  if (grid.links() != nullptr) {
    grid.links()->for_each([&](const Link& link) {
      if (!grid.open(link.from) || !grid.open(link.to)) return;
      if (link.cost_under(grid.weights()) == kNoCost) return;
      arcs.emplace_back(node_of(link.from), node_of(link.to));
      if (!link.one_way) arcs.emplace_back(node_of(link.to), node_of(link.from));
    });
  }
  components_ = StrongComponents(first_node_.back(), std::move(arcs));
}

std::size_t Reach::memory_bytes() const {
  std::size_t bytes = charge_.bytes();
  for (const auto& each : regions_) bytes += each->charge.bytes();
  for (const auto& each : arcs_) bytes += each->charge.bytes();
  return bytes;
}

}  // namespace gridpath
