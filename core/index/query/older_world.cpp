#include "core/index/query/older_world.hpp"

#include "core/grid/difference.hpp"
#include "core/index/graph/views.hpp"
#include "core/search/turns.hpp"

namespace gridpath::indexing {
namespace {

// A leg is sampled along the line between its ends, from which a run strays by a cell at most.
constexpr std::int32_t kSampleEvery = 8;
constexpr std::int32_t kMarkWithin = kSampleEvery / 2 + 2;

}  // namespace

std::unique_ptr<const OlderWorld> OlderWorld::make(const Index& index, const Grid& grid,
                                                   std::size_t most_changes) {
  const Grid& old = *index.grid();
  std::vector<Point> dearer;
  std::vector<Point> cheaper;
  const auto is_few = [&] {
    return dearer.size() <= most_changes && cheaper.size() <= NewSteps::kMostEnds;
  };
  const auto note = [&](Point at, Weight was, Weight is) {
    (is_cheaper(was, is) ? cheaper : dearer).push_back(at);
    return is_few();
  };
  if (!for_each_difference(old, grid, note)) return nullptr;
  for (const auto& [at, barred] : barrier_changes(old, grid)) {
    if ((barred & ~barred_at(old, at)) != 0) dearer.push_back(at);
    if ((~barred & barred_at(old, at)) != 0) cheaper.push_back(at);
  }
  for_each_link_difference(old, grid, [&](const Link* was, const Link* is) {
    if (was != nullptr) dearer.insert(dearer.end(), {was->from, was->to});
    if (is != nullptr && is->cost_under(grid.weights()) != kNoCost) cheaper.push_back(is->from);
  });
  std::optional<NewSteps> steps = is_few() ? NewSteps::find(index, grid, cheaper) : std::nullopt;
  return steps ? std::make_unique<const OlderWorld>(index, grid, dearer, *std::move(steps))
               : nullptr;
}

OlderWorld::OlderWorld(const Index& index, const Grid& grid, std::span<const Point> dearer,
                       NewSteps new_steps)
    : index_(index),
      grid_(grid),
      near_dearer_(Blocks(grid).count()),
      new_steps_(std::move(new_steps)) {
  if (new_steps_.empty()) detours_ = Detours::find(index, grid, dearer);
  const Blocks blocks(grid);
  const WorldTopology topology(*index.grid(), grid.diagonal());
  for (const Point changed : dearer) {
    topology.dependents(changed, [&](Point cell) {
      const Box near = Box::around(grid, cell, kMarkWithin);
      all_near_.add(near);
      for (std::int32_t y = near.low.y & ~7; y <= near.high.y; y += 8) {
        for (std::int32_t x = near.low.x & ~7; x <= near.high.x; x += 8) {
          near_dearer_[blocks.of({x, y})] = true;
        }
      }
    });
  }
}

std::optional<Route> OlderWorld::route(Point start, std::span<const Point> goals, IndexTrace trace,
                                       std::size_t most_queries) const {
  if (std::ranges::find(goals, start) != goals.end()) return Route{Outcome::found, 0, 0, {start}};
  if (new_steps_.ends() * (1 + goals.size()) > most_queries) return Route{Outcome::max_expanded};
  Route route = goals.size() == 1 ? index_.route(start, goals[0], trace)
                                  : index_.route_to_nearest(start, goals, 0, trace);
  if (!new_steps_.empty()) {
    if (const auto way = new_steps_.cheaper_way(index_, start, goals, route.cost))
      return follow(*way);
  }
  if (route.outcome != Outcome::found) return std::nullopt;
  if (holds(route.turns)) return route;
  if (!detours_ || goals.size() > 1) return std::nullopt;
  return detours_->route(index_, grid_, start, goals[0], most_queries);
}

std::optional<Route> OlderWorld::follow(const NewSteps::Way& way) const {
  const WorldTopology topology(grid_, grid_.diagonal());
  Route route{Outcome::found, way.cost, 0, {way.parts.front().from}};
  for (const NewSteps::Part& part : way.parts) {
    const bool is_old = !part.is_new && part.from != part.to;
    const Route piece = is_old ? index_.route(part.from, part.to) : Route{.turns = {part.to}};
    if (!holds(piece.turns)) return std::nullopt;
    for (const Point turn : piece.turns) append_turn(topology, route.turns, turn);
    route.expanded += piece.expanded;
  }
  return route;
}

bool OlderWorld::is_near_a_change(Point from, Point to) const {
  Box leg = Box::of(from);
  leg.add(Box::of(to));
  if (!leg.overlaps(all_near_)) return false;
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
