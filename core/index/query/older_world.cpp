#include "core/index/query/older_world.hpp"

#include "core/grid/difference.hpp"
#include "core/index/graph/views.hpp"
#include "core/search/turns.hpp"

namespace gridpath::indexing {
namespace {

// A leg is sampled along the line between its ends, from which a run strays by a cell at most.
constexpr std::int32_t kSampleEvery = 8;
constexpr std::int32_t kMarkWithin = kSampleEvery / 2 + 2;

// Whether `is` offers nothing that `was` did not, as cheaply. Either may be null.
bool is_no_better(const Grid& before, const Link* was, const Grid& after, const Link* is) {
  const Cost cost = is != nullptr ? is->cost_under(after.weights()) : kNoCost;
  return cost == kNoCost ||
         (was != nullptr && was->from == is->from && was->to == is->to &&
          (is->one_way || !was->one_way) && was->cost_under(before.weights()) <= cost);
}

}  // namespace

std::unique_ptr<const OlderWorld> OlderWorld::make(const Index& index, const Grid& grid,
                                                   std::size_t most_changes) {
  const Grid& old = *index.grid();
  std::vector<Point> dearer;
  bool serves = for_each_difference(old, grid, [&](Point at, Weight was, Weight is) {
    dearer.push_back(at);
    return !is_cheaper(was, is) && dearer.size() <= most_changes;
  });
  if (!serves) return nullptr;
  for (const auto& [at, barred] : barrier_changes(old, grid)) {
    dearer.push_back(at);
    serves = serves && (barred_at(old, at) & ~barred) == 0;
  }
  for_each_link_difference(old, grid, [&](const Link* was, const Link* is) {
    serves = serves && is_no_better(old, was, grid, is);
    if (was != nullptr) dearer.insert(dearer.end(), {was->from, was->to});
  });
  if (!serves || dearer.size() > most_changes) return nullptr;
  return std::make_unique<const OlderWorld>(index, grid, dearer);
}

OlderWorld::OlderWorld(const Index& index, const Grid& grid, std::span<const Point> dearer)
    : index_(index), grid_(grid), near_dearer_(Blocks(grid).count()) {
  const Blocks blocks(grid);
  const WorldTopology topology(*index.grid(), grid.diagonal());
  for (const Point changed : dearer) {
    topology.dependents(changed, [&](Point cell) {
      const Rect near = grid.bounds().overlap(Rect{cell.x, cell.y, 1, 1}.widened(kMarkWithin));
      for (std::int32_t y = near.y & ~7; y < near.y + near.height; y += 8) {
        for (std::int32_t x = near.x & ~7; x < near.x + near.width; x += 8) {
          near_dearer_[blocks.of({x, y})] = true;
        }
      }
    });
  }
}

std::optional<Route> OlderWorld::route(Point start, std::span<const Point> goals,
                                       IndexTrace trace) const {
  Route route = goals.size() == 1 ? index_.route(start, goals[0], trace)
                                  : index_.route_to_nearest(start, goals, 0, trace);
  if (route.outcome != Outcome::found || !holds(route.turns)) return std::nullopt;
  return route;
}

bool OlderWorld::is_near_a_change(Point from, Point to) const {
  const Blocks blocks(grid_);
  const Point way = to - from;
  const std::int32_t parts = steps_across(way) / kSampleEvery + 1;
  for (std::int32_t part = 1; part < parts; ++part) {
    const Point sample = from + Point{way.x * part / parts, way.y * part / parts};
    if (near_dearer_[blocks.of(sample)]) return true;
  }
  return near_dearer_[blocks.of(from)] || near_dearer_[blocks.of(to)];
}

bool OlderWorld::holds(std::span<const Point> turns) const {
  const WorldTopology was(*index_.grid(), grid_.diagonal());
  const WorldTopology is(grid_, grid_.diagonal());
  for (std::size_t leg = 1; leg < turns.size(); ++leg) {
    const Point from = turns[leg - 1];
    const Point to = turns[leg];
    if (is_near_a_change(from, to) && leg_cost(is, from, to) != leg_cost(was, from, to))
      return false;
  }
  return true;
}

}  // namespace gridpath::indexing
