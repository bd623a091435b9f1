// Seeded worlds and edits of them, and a description that shows any difference between two.
#pragma once

#include <sstream>
#include <string>

#include "core/grid/edit.hpp"
#include "tests/support/fields.hpp"

namespace gridpath::test::stored {

inline Geometry random_geometry(Random& random) {
  Geometry geometry{static_cast<CellLayout>(random.between(0, kCellLayouts - 1)),
                    static_cast<Wrap>(random.between(0, kWraps - 1))};
  if (!is_hex(geometry.layout) && random.percent(50)) {
    geometry.diagonal_cost = random.between(kUnitDiagonalCost, 2 * kUnitDiagonalCost);
  }
  if (random.percent(50)) {
    geometry.top_left = {random.between(-kMaxTopLeft, kMaxTopLeft), random.between(-9, 9)};
  }
  geometry.floors = random.between(0, 3);
  return geometry;
}

inline Point random_cell(Random& random, const Lattice& lattice) {
  const Rect floor = lattice.floor_bounds(random.between(0, lattice.floor_count() - 1));
  return {random.between(0, floor.width - 1), floor.y + random.between(0, floor.height - 1)};
}

inline void add_random_link(Random& random, const Lattice& lattice, std::string id,
                            std::vector<LinkEdit>& links) {
  LinkEdit link{std::move(id), lattice.address_of(random_cell(random, lattice)),
                lattice.address_of(random_cell(random, lattice)),
                static_cast<Weight>(random.between(1, Link::kDearestWithTerrain)),
                random.percent(30)};
  if (random.percent(40)) link.terrain = random.percent(50) ? "." : "door " + link.id;
  if (link.from != link.to) links.push_back(std::move(link));
}

inline void add_random_barrier(Random& random, const Lattice& lattice,
                               std::vector<Barrier>& barriers) {
  const Point from = random_cell(random, lattice);
  const int direction = random.between(0, 7);
  const Point to = lattice.neighbour(from, direction);
  if ((lattice.edges() >> direction & 1) == 0 || !lattice.contains(to)) return;
  barriers.push_back({lattice.address_of(from), lattice.address_of(to), random.percent(30)});
}

// Any mix of cells, links and barriers that the grid accepts.
inline EditList random_edits(Random& random, const Grid& grid) {
  const Lattice& lattice = grid.lattice();
  EditList list;
  if (random.percent(50)) {
    const Point at = lattice.address_of(random_cell(random, lattice));
    list.edits.push_back({{at.x, at.y, 1, 1}, std::to_string(random.between(0, 5))});
  }
  PassageEdits& passages = list.passages;
  for (int number = 0; number < 8; ++number) {
    const std::string id = "é" + std::to_string(number);
    const bool exists = grid.links() != nullptr && grid.links()->find(id) != nullptr;
    if (exists && random.percent(20)) passages.remove_links.push_back(id);
    if (random.percent(15)) add_random_link(random, lattice, id, passages.links);
    if (random.percent(50)) add_random_barrier(random, lattice, passages.remove_barriers);
    if (random.percent(30)) add_random_barrier(random, lattice, passages.barriers);
  }
  return list;
}

// Its sides are even, so that any layout can wrap.
inline GridPtr random_world(Random& random) {
  GridData data{2 * random.between(1, 6), 2 * random.between(1, 6)};
  data.geometry = random_geometry(random);
  if (!is_hex(data.geometry.layout)) data.diagonal = kAllRules[random.between(0, 3)];
  data.cells.resize(data.width * data.height * std::max(data.geometry.floors, 1));
  for (TerrainId& cell : data.cells) cell = random.percent(20) ? 1 : 0;
  GridPtr grid = *Grid::create(data);
  for (int left = random.between(0, 4); left > 0; --left) {
    grid = apply_edits(*grid, *grid, random_edits(random, *grid))->grid;
  }
  return grid;
}

// All that a store must keep of a grid.
inline std::string describe(const Grid& grid) {
  const Geometry& geometry = grid.geometry();
  std::ostringstream out;
  out << name_of(geometry.layout) << ' ' << name_of(geometry.wrap) << ' ' << geometry.diagonal_cost
      << ' ' << describe_address(geometry.top_left) << ' ' << geometry.floors << ' '
      << static_cast<int>(grid.diagonal()) << '\n';
  for (const Terrain& each : grid.legend().terrains())
    out << each.name << '=' << each.weight << ' ';
  for (Point p; p.y < grid.height(); ++p.y) {
    out << '\n';
    for (p.x = 0; p.x < grid.width() && !grid.lattice().is_gap(p.y); ++p.x) {
      out << grid.terrain(p) << '/' << (grid.barriers() ? grid.barriers()->barred(p) : 0) << ' ';
    }
  }
  if (grid.links() == nullptr) return out.str();
  for (const Link* link : grid.links()->sorted()) {
    out << '\n'
        << link->id << describe_address(link->from) << (link->one_way ? ">" : "=")
        << describe_address(link->to) << link->cost << ' ' << (link->terrain ? *link->terrain : -1);
  }
  return out.str();
}

}  // namespace gridpath::test::stored
