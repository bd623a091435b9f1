// `auto` with no diagonal steps and no index, against the A* of libtcod, the roguelike library.
// Links: tcod
#include <libtcod/fov.h>
#include <libtcod/path.h>

#include <memory>

#include "core/query/path/path.hpp"
#include "tests/bench/rig/bench.hpp"

namespace gridpath::bench {
namespace {

Figure time_ours(const Map& map, std::span<const Scenario> trips) {
  GridData data = map.data;
  data.diagonal = Diagonal::never;
  const IndexedGrid indexed(make_grid(data));
  return time_queries(trips, [&](const Scenario& trip) {
    return to_units(find_path(indexed, {.start = trip.start, .goal = trip.goal})->cost);
  });
}

Figure time_libtcod(const Grid& grid, std::span<const Scenario> trips) {
  const std::unique_ptr<TCOD_Map, void (*)(TCOD_Map*)> map(
      TCOD_map_new(grid.width(), grid.height()), TCOD_map_delete);
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x) {
      TCOD_map_set_properties(map.get(), x, y, true, grid.open({x, y}));
    }
  }
  constexpr float kNoDiagonals = 0;
  const std::unique_ptr<TCOD_Path, void (*)(TCOD_Path*)> path(
      TCOD_path_new_using_map(map.get(), kNoDiagonals), TCOD_path_delete);
  // It keeps its route as steps; making cells of them is left out of its time.
  return time_queries(trips, [&](const Scenario& trip) {
    const bool found =
        TCOD_path_compute(path.get(), trip.start.x, trip.start.y, trip.goal.x, trip.goal.y);
    return found ? TCOD_path_size(path.get()) : -1;
  });
}

}  // namespace

void run() {
  const std::string work = "auto, never, cells, no index";
  for (const Map& map : maps()) {
    const std::vector<Scenario> trips = rescored(*map.grid, Diagonal::never, map.sample);
    report({work, map.name, time_ours(map, trips), "libtcod A*", time_libtcod(*map.grid, trips),
            faster(0)});
  }
  report_mean(work, faster(5));
}

}  // namespace gridpath::bench
