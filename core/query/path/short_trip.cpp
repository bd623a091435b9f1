#include "core/query/path/short_trip.hpp"

#include <algorithm>

#include "core/grid/crop.hpp"
#include "core/query/locate.hpp"
#include "core/query/path/path_run.hpp"
#include "core/query/unit/zones.hpp"

namespace gridpath {
namespace {

constexpr std::int32_t kLongestTrip = 32;
constexpr std::int32_t kWidestCopy = 160;

// Round the start, the via points and every possible end; nothing unless that is small.
std::optional<Rect> cells_of_trip(const Lattice& lattice, const PathQuery& query) {
  const std::int32_t floor = lattice.floor_of(query.start);
  Rect all{query.start.x, query.start.y, 1, 1};
  bool on_one_floor = true;
  const auto add = [&](Rect cells, std::int32_t steps) {
    on_one_floor = on_one_floor && lattice.floor_of({cells.x, cells.y}) == floor;
    all = all.joined(lattice.around(cells, std::min(steps, kWidestCopy)));
  };
  const std::int32_t range = query.range.value_or(0);
  if (query.goal) add({query.goal->x, query.goal->y, 1, 1}, range);
  for (const Point goal : query.goals) add({goal.x, goal.y, 1, 1}, range);
  for (const Point stop : query.via) add({stop.x, stop.y, 1, 1}, 0);
  if (const auto& target = query.target) {
    add(target->rect, Radius(lattice, target->metric, target->within).steps() +
                          std::min(query.movement.size.longest() - 1, kWidestCopy));
  }
  const bool is_small = on_one_floor && std::max(all.width, all.height) <= kLongestTrip;
  return is_small ? std::optional(all) : std::nullopt;
}

// False if nothing of it is left.
bool clip_zone(const Lattice& lattice, Rect window, Zone& zone) {
  if (auto* circle = std::get_if<Circle>(&zone.area))
    return window.overlap(bounds_of(lattice, *circle)).width > 0;
  if (auto* rect = std::get_if<Rect>(&zone.area)) return (*rect = window.overlap(*rect)).width > 0;
  auto& cells = std::get<std::vector<Point>>(zone.area);
  std::erase_if(cells, [&](Point cell) { return !window.contains(cell); });
  return !cells.empty();
}

PathQuery query_in(const Lattice& lattice, Rect window, PathQuery query) {
  const auto is_outside = [&](Point cell) { return !window.contains(cell); };
  std::erase_if(query.no_stop, is_outside);
  std::erase_if(query.movement.avoid, is_outside);
  for (Zone& zone : std::exchange(query.movement.zones, {})) {
    if (clip_zone(lattice, window, zone)) query.movement.zones.push_back(std::move(zone));
  }
  shift_places(query, {-window.x, -window.y});
  query.partial = false;
  return query;
}

std::optional<PathAnswer> answer_in(const Grid& grid, Rect window, const PathQuery& query,
                                    const QueryContext& context, const Deadline& deadline) {
  const IndexedGrid copy(cropped(grid, window));
  const PathQuery local = query_in(grid.lattice(), window, query);
  QueryContext uncached = context;
  uncached.cache = nullptr;
  const auto unit = apply_movement(copy.grid_ptr(), local.movement, {&local.start, 1}, uncached);
  if (!unit) return std::nullopt;
  Expected<PathAnswer> answer = run_path(copy, local, *unit, uncached, deadline);
  if (!answer) return std::nullopt;
  for (std::vector<Point>* cells : {&answer->waypoints, &answer->turns, &answer->trace}) {
    for (Point& cell : *cells) cell = cell + Point{window.x, window.y};
  }
  return *std::move(answer);
}

}  // namespace

bool is_short_trip(const Grid& grid, const PathQuery& query) {
  constexpr std::size_t kMostTerrains = 256;  // The copy has its own legend.
  return grid.links() == nullptr && !grid.lattice().wraps() &&
         grid.legend().size() <= kMostTerrains && cells_of_trip(grid.lattice(), query);
}

std::optional<PathAnswer> find_short_trip(const Grid& grid, const PathQuery& query,
                                          const QueryContext& context, const Deadline& deadline) {
  const Lattice& lattice = grid.lattice();
  const std::optional<Rect> trip = cells_of_trip(lattice, query);

  // Near its edge the copy lacks cells that a unit would stand on, or be near.
  const auto [within, add] = query.movement.clearance;
  const std::int64_t rim = std::int64_t{query.movement.size.longest()} + (add > 0 ? within : 0);
  const Cost out_and_back = 2 * kStraightLength * cheapest_weight(grid, query.movement);
  for (std::int64_t margin = std::max(trip->width, trip->height) + 4;
       2 * (margin + rim) < kWidestCopy;) {
    const Rect window = lattice.around(*trip, static_cast<std::int32_t>(margin + rim));
    std::optional<PathAnswer> answer = answer_in(grid, window, query, context, deadline);
    if (!answer || answer->status == PathStatus::gave_up) return std::nullopt;
    const bool is_blocked = answer->reason == PathReason::start_blocked ||
                            (answer->reason == PathReason::goal_blocked && !query.partial);
    if (is_blocked || answer->cost < out_and_back * margin) return answer;
    margin = answer->cost == kNoCost ? 3 * margin
                                     : static_cast<std::int64_t>(answer->cost / out_and_back) + 1;
  }
  return std::nullopt;
}

}  // namespace gridpath
