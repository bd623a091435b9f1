// A random grid that is edited as a test goes on, and plain answers to check queries against.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

#include "core/index/index.hpp"
#include "core/query/game/game_queries.hpp"
#include "core/query/path/followed_route.hpp"
#include "tests/support/sketch.hpp"

namespace gridpath::test {

using reference::kUnreachable;
using reference::same_cost;

inline double units(Cost cost) { return cost == kNoCost ? kUnreachable : to_units(cost); }
inline int king_steps(Point a, Point b) {
  return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y));
}
inline int squared_gap(Point a, Point b) {
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

inline std::vector<Point> all_cells(const Field& field) {
  std::vector<Point> cells;
  for (int y = 0; y < field.height; ++y) {
    for (int x = 0; x < field.width; ++x) cells.push_back({x, y});
  }
  return cells;
}

// The field with a unit's position in place of each cell.
inline Field sized_field(const Field& field, int size) {
  Field positions = field;
  for (const Point p : all_cells(field)) {
    for (int i = 1; i < size * size && positions[p] != 0; ++i) {
      const double under = field.at(p + Point{i % size, i / size});
      positions[p] = under == 0 ? 0 : std::max(positions[p], under);
    }
  }
  return positions;
}

// The field with `costs` and `avoid` applied, a cell at a time.
inline Field costed_field(const Grid& grid, const Movement& movement,
                          const std::vector<Point>& starts) {
  Field field = field_of(grid);
  for (const Point p : all_cells(field)) {
    for (const Terrain& terrain : movement.costs) {
      if (grid.legend()[grid.terrain(p)].name == terrain.name) field[p] = terrain.weight / 1000.0;
    }
  }
  for (const Point p : movement.avoid) {
    const auto under = [&](Point start) {
      return p.x >= start.x && p.y >= start.y && king_steps(p, start) < movement.size.width;
    };
    if (std::none_of(starts.begin(), starts.end(), under)) field[p] = 0;
  }
  return field;
}

inline Field unit_field(const Grid& grid, const Movement& movement,
                        const std::vector<Point>& starts = {}) {
  return sized_field(costed_field(grid, movement, starts), movement.size.width);
}

// By geometry, with no stepping: the dearest cell that a segment passes through, or 0 if it is not
// clear. A cell is passed through if its corners lie on both sides of the line.
inline double dearest_crossed(const Field& field, Diagonal rule, Point a, Point b) {
  const Point d = b - a;
  const int half_cell = std::abs(d.x) + std::abs(d.y);
  double dearest = 0;
  for (int y = std::min(a.y, b.y); y <= std::max(a.y, b.y); ++y) {
    for (int x = std::min(a.x, b.x); x <= std::max(a.x, b.x); ++x) {
      const int side = 2 * ((x - a.x) * d.y - (y - a.y) * d.x);
      if (std::abs(side) < half_cell || a == b) {
        if (field.at({x, y}) == 0) return 0;
        dearest = std::max(dearest, field.at({x, y}));
      } else if (side == half_cell && rule != Diagonal::always) {
        // It touches this cell's corner, and so that of the cell diagonally across the line.
        const Point across{x - (d.y > 0 ? 1 : -1), y + (d.x > 0 ? 1 : -1)};
        const int open = (field.at({x, y}) != 0 ? 1 : 0) + (field.at(across) != 0 ? 1 : 0);
        if (open < (rule == Diagonal::one_corner ? 1 : 2)) return 0;
      }
    }
  }
  return dearest;
}

// Which methods are tried depends on how long searches have taken. Slow ones earn them all.
inline void earn_every_method(const IndexedGrid& indexed) {
  indexed.lineage()->add_search_time(std::chrono::seconds(1));
  for (const IndexedGridPtr& each : indexed.lineage()->relatives()) earn_every_method(*each);
}

class World {
 public:
  explicit World(std::uint64_t seed, int max_side = 22) : random(seed) {
    const int width = random.between(1, max_side);
    const int height = random.between(2, max_side);
    Field field = random_field(random, width, height, random.percent(35));
    // Most layouts are too tight for a wide unit.
    const int thinning = random.percent(50) ? 60 : 0;
    for (double& cost : field.costs) cost = cost == 0 && random.percent(thinning) ? 1 : cost;
    use(grid_of(field,
                kAllRules[random.percent(60) ? random.between(0, 1) : random.between(0, 3)]));
  }

  const Grid& grid() const { return indexed->grid(); }
  Diagonal rule(const Movement& movement) const {
    return movement.diagonal.value_or(grid().diagonal());
  }
  QueryContext context() { return {.cache = &cache}; }

  void edit() {
    Patch patch;
    for (int n = random.between(1, 2); n > 0; --n) {
      const bool plain = grid().uniform() || random.percent(50);
      const int last = plain ? 1 : static_cast<int>(grid().legend().size()) - 1;
      patch.runs.push_back({cell(), 1, static_cast<TerrainId>(random.between(0, last))});
    }
    use(*grid().patched(patch));
  }

  // Open, most of the time.
  Point cell() {
    Point p;
    for (int tries = 0; tries == 0 || (tries < 3 && !grid().open(p)); ++tries) {
      p = {random.between(0, grid().width() - 1), random.between(0, grid().height() - 1)};
    }
    return p;
  }

  std::vector<Point> cells(int count) {
    std::vector<Point> list(count);
    for (Point& p : list) p = cell();
    return list;
  }

  // From few enough choices that the cache meets the same ones again.
  Movement movement() {
    const std::vector<std::vector<Terrain>> tables{
        {{".", 2500}}, {{"#", 3000}, {"absent", 1000}}, {{".", kWall}, {"#", 1000}}, {{"#", 1000}}};
    Movement chosen;
    if (random.percent(20)) chosen.diagonal = kAllRules[random.between(0, 3)];
    if (random.percent(20)) chosen.costs = tables[random.between(0, 3)];
    if (random.percent(20)) chosen.avoid = cells(random.between(1, 6));
    if (random.percent(25)) chosen.size = random.between(2, 3);
    return chosen;
  }

  Random random;
  IndexedGridPtr indexed;
  QueryCache cache{std::size_t{1} << 20};

 private:
  void use(const GridPtr& next) {
    indexed =
        indexed && random.percent(70) ? indexed->next(next) : std::make_shared<IndexedGrid>(next);
    if (random.percent(40)) indexed->build_indexes();
  }
};

// Runs `check` `rounds` times on each of `worlds` seeded worlds, with edits in between.
template <class Check>
void for_many_worlds(int worlds, int rounds, int max_side, Check check) {
  for (int seed = 0; seed < worlds && !testing::Test::HasFailure(); ++seed) {
    World world(seed, max_side);
    for (int round = 0; round < rounds && !testing::Test::HasFailure(); ++round) {
      if (world.random.percent(20)) world.edit();
      earn_every_method(*world.indexed);
      SCOPED_TRACE("seed " + std::to_string(seed) + ", round " + std::to_string(round));
      check(world);
    }
  }
}

// The kind and location of a refusal, for comparing in one line.
template <class T>
std::pair<std::optional<ErrorKind>, Location> refusal(const Expected<T>& result) {
  if (result) return {};
  return {result.error().kind, result.error().location};
}

// The outcome of a query that is allowed 40 microseconds' work, or nothing if that is too little.
template <class Query, class Answer>
std::optional<Expected<Answer>> within_small_budget(const IndexedGrid& indexed, const Query& query,
                                                    Expected<Answer> (*engine)(const IndexedGrid&,
                                                                               const Query&,
                                                                               const QueryContext&),
                                                    QueryContext context = {}) {
  context.max_work = {40'000, 40'000};
  if (!context.allows(estimate_work(indexed, query))) return std::nullopt;
  Expected<Answer> answer = engine(indexed, query, context);
  if (!answer && answer.error().kind == ErrorKind::over_budget) return std::nullopt;
  return answer;
}

inline QueryContext expired() { return {.deadline = {std::chrono::steady_clock::now()}}; }

inline GridPtr open_grid(int width, int height, Diagonal rule = Diagonal::never) {
  return grid_of({width, height, std::vector<double>(std::size_t{1} * width * height, 1)}, rule);
}

}  // namespace gridpath::test
