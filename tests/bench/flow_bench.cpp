// Flow fields that do less than a flood of the whole map: for a small rect, and after one tower.
#include <algorithm>
#include <array>
#include <memory>
#include <random>
#include <stdexcept>

#include "core/index/index.hpp"
#include "core/query/game/game_queries.hpp"
#include "tests/bench/rig/bench.hpp"

namespace gridpath::bench {
namespace {

Point random_open_cell(const Grid& grid, std::mt19937_64& random) {
  for (;;) {
    const Point p{static_cast<std::int32_t>(random() % grid.width()),
                  static_cast<std::int32_t>(random() % grid.height())};
    if (grid.open(p)) return p;
  }
}

Point goal_of(const Map& map, std::size_t i, std::size_t count) {
  return map.scenarios[i * map.scenarios.size() / count].goal;
}

Figure time_whole_fields(const Map& map) {
  constexpr std::size_t kGoals = 10;
  const IndexedGrid indexed(map.grid);
  std::vector<double> seconds;
  for (std::size_t i = 0; i < kGoals; ++i) {
    seconds.push_back(seconds_of([&] { keep(flow_field(indexed, {{goal_of(map, i, kGoals)}})); }));
  }
  return summarise(seconds);
}

Figure time_rects(const Map& map, const IndexedGrid& indexed) {
  constexpr std::size_t kGoals = 200;
  constexpr std::int32_t kSide = 32;
  std::vector<double> seconds;
  for (std::size_t i = 0; i < kGoals; ++i) {
    const Point goal = goal_of(map, i, kGoals);
    const Rect rect{std::clamp(goal.x - kSide / 2, 0, map.grid->width() - kSide),
                    std::clamp(goal.y - kSide / 2, 0, map.grid->height() - kSide), kSide, kSide};
    seconds.push_back(seconds_of([&] { keep(flow_field(indexed, {{goal}, rect})); }));
  }
  return summarise(seconds);
}

// Towers of 3x3 at random open cells, one after another. Some are walls, and as many take the last
// one away, lay mud (3) or lay a road (0.5).
Figure time_repairs(const Map& map) {
  constexpr std::size_t kGoals = 10;
  constexpr int kTowers = 20;
  auto legend = std::make_shared<Legend>(map.grid->legend());
  const std::array terrains{*legend->resolve("wall"), *legend->resolve("open"),
                            *legend->set("mud", 3000), *legend->set("road", 500)};
  std::mt19937_64 random(1);
  QueryCache cache(std::size_t{64} << 20);
  std::vector<double> seconds;
  for (std::size_t i = 0; i < kGoals; ++i) {
    const FlowFieldQuery query{{goal_of(map, i, kGoals)}};
    GridPtr grid = map.grid;
    std::vector<Move> moves = flow_field(IndexedGrid(grid), query, {.cache = &cache})->moves;
    Rect site;
    for (int tower = 0; tower < kTowers; ++tower) {
      const std::size_t kind = tower % terrains.size();
      const Point at = random_open_cell(*grid, random);
      if (kind != 1) site = grid->bounds().overlap({at.x, at.y, 3, 3});
      Patch patch{legend};
      for (int y = 0; y < site.height; ++y) {
        patch.runs.push_back({{site.x, site.y + y}, site.width, terrains[kind]});
      }
      grid = *grid->patched(patch);
      const IndexedGrid indexed(grid);
      seconds.push_back(seconds_of(
          [&] { moves = std::move(flow_field(indexed, query, {.cache = &cache})->moves); }));
    }
    if (moves != flow_field(IndexedGrid(grid), query)->moves) {
      throw std::runtime_error("wrong repaired flow field");
    }
  }
  return summarise(seconds);
}

}  // namespace

void run() {
  const std::string rects = "flow field, 32×32 rect round the goal";
  const std::string repairs = "whole flow field after one tower";
  for (const std::string_view name : {"TheFrozenSea", "Aftershock"}) {
    const Map* map = find_map(name);
    if (map == nullptr) continue;
    // The targets are for a map of 1024x1024. A smaller one's whole field leaves less to save.
    const double judged = map->grid->width() >= 1024 ? 1 : 0;
    const Figure whole = time_whole_fields(*map);
    const IndexedGrid indexed(map->grid);
    report({rects + ", no index", map->name, time_rects(*map, indexed), "the whole map's", whole,
            faster(50 * judged)});
    indexed.attach({Index::build(map->grid)});
    report({rects + ", indexed", map->name, time_rects(*map, indexed), "the whole map's", whole,
            faster(50 * judged)});
    report({repairs, map->name, time_repairs(*map), "a fresh one", whole, faster(10 * judged)});
  }
}

}  // namespace gridpath::bench
