#include "core/index/query/older_index.hpp"

#include <algorithm>

#include "core/grid/difference.hpp"
#include "core/grid/square_topology.hpp"
#include "core/index/graph/runs.hpp"
#include "core/index/graph/views.hpp"
#include "core/index/query/sidestep.hpp"
#include "core/index/tables/labels.hpp"

namespace gridpath {
namespace {

constexpr std::size_t kMaxChangedCells = 8192;

// A run is checked a stretch at a time, and cell by cell only if the block round the stretch's
// middle is marked. A dearer cell marks the blocks within kReach, which takes in a diagonal's
// sides.
constexpr std::int32_t kStretch = 8;
constexpr std::int32_t kReach = kStretch / 2;

void mark_blocks_round(const Grid& grid, Point cell, std::vector<bool>& marks) {
  const indexing::Blocks blocks(grid);
  const indexing::Box box = indexing::Box::around(grid, cell, kReach);
  for (const std::int32_t y : {box.low.y, box.high.y}) {
    for (const std::int32_t x : {box.low.x, box.high.x}) marks[blocks.of({x, y})] = true;
  }
}

Cost cost_of(const Grid& grid, std::span<const Point> turns) {
  Cost cost = 0;
  for (std::size_t run = 1; run < turns.size(); ++run) {
    SquareTopology::walk(turns[run - 1], turns[run], [&](Point entered, Move move) {
      cost += step_cost(grid, entered, static_cast<int>(move));
      return true;
    });
  }
  return cost;
}

}  // namespace

std::shared_ptr<const OlderIndex> OlderIndex::make(IndexPtr index, GridPtr grid,
                                                   const OlderIndex* previous) {
  if (!move_alike(*index->grid(), *grid)) return nullptr;
  if (!index->grid()->is_plain() || !grid->is_plain()) {
    auto world = indexing::OlderWorld::make(*index, *grid, kMaxChangedCells);
    if (!world) return nullptr;
    return std::make_shared<const OlderIndex>(std::move(index), std::move(grid), std::move(world));
  }
  if (previous != nullptr && (previous->index_ != index || previous->world_)) previous = nullptr;
  std::vector<bool> near_dearer(indexing::Blocks(*grid).count());
  std::vector<Point> newly_cheaper;
  std::size_t changed = 0;
  std::size_t cheaper = 0;
  // Jump point search is so fast that ruling out many openings loses to it.
  const std::size_t most_cheaper =
      jps_serves(*grid, grid->diagonal()) ? 96 + grid->open_cells() / 1024 : kMaxChangedCells;
  const bool few = for_each_difference(*index->grid(), *grid, [&](Point at, Weight was, Weight is) {
    if (is_cheaper(was, is)) {
      ++cheaper;
      if (previous == nullptr || previous->grid_->weight(at) != is) newly_cheaper.push_back(at);
    } else {
      mark_blocks_round(*grid, at, near_dearer);
    }
    return ++changed <= kMaxChangedCells && cheaper <= most_cheaper &&
           newly_cheaper.size() <= Improvements::kMaxCells;
  });
  if (!few) return nullptr;
  Improvements improvements(*index, *grid, newly_cheaper,
                            previous != nullptr ? &previous->improvements_ : nullptr);
  if (improvements.overflowed()) return nullptr;
  return std::make_shared<const OlderIndex>(std::move(index), std::move(grid),
                                            std::move(near_dearer), std::move(improvements),
                                            cheaper > 0);
}

OlderIndex::OlderIndex(IndexPtr index, GridPtr grid, std::vector<bool> near_dearer,
                       Improvements improvements, bool any_cheaper)
    : index_(std::move(index)),
      grid_(std::move(grid)),
      near_dearer_(std::move(near_dearer)),
      improvements_(std::move(improvements)),
      any_cheaper_(any_cheaper),
      charge_(MemoryUse::indexes, sizeof(*this) + near_dearer_.size() / 8) {}

OlderIndex::OlderIndex(IndexPtr index, GridPtr grid,
                       std::unique_ptr<const indexing::OlderWorld> world)
    : index_(std::move(index)),
      grid_(std::move(grid)),
      world_(std::move(world)),
      charge_(MemoryUse::indexes, sizeof(*this) + world_->memory_bytes()) {}

std::optional<Route> OlderIndex::route(Point start, std::span<const Point> goals,
                                       std::int32_t range, IndexTrace trace,
                                       std::size_t most_queries) const {
  if (world_) return range == 0 ? world_->route(start, goals, trace, most_queries) : std::nullopt;
  std::optional<Route> route;
  if (goals.size() == 1 && range == 0) {
    route = improvements_.route(*index_, *grid_, start, goals[0], trace);
  } else if (!any_cheaper_) {  // Improvements are ruled out for one pair of cells at a time.
    route = index_->route_to_nearest(start, goals, range, trace);
  }
  if (!route || route->outcome != Outcome::found || !mend(*route)) return std::nullopt;
  return route;
}

// Whether a run is still legal, and no dearer than it was.
bool OlderIndex::holds(Point from, Point to) const {
  const Grid& old = *index_->grid();
  const indexing::Blocks blocks(old);
  const Point step = unit_step(to - from);
  for (std::int32_t left = steps_across(to - from); left > 0; left -= kStretch) {
    const std::int32_t steps = std::min(left, kStretch);
    const Point first = to - step * left;
    if (!near_dearer_[blocks.of(first + step * (steps / 2))]) continue;
    for (std::int32_t n = 1; n <= steps; ++n) {
      if (grid_->weight(first + step * n) > old.weight(first + step * n)) return false;
    }
    if (!grid_->open(first) || !indexing::run_is_legal(*grid_, first, first + step * steps))
      return false;
  }
  return true;
}

// Takes the route round what has become dearer, if that can be done at no cost.
bool OlderIndex::mend(Route& route) const {
  std::vector<Point>& turns = route.turns;
  bool moved = false;
  for (std::size_t run = 1; run < turns.size(); ++run) {
    if (holds(turns[run - 1], turns[run])) continue;
    if (!index_->grid()->uniform()) return false;
    const auto last = indexing::sidestep(*grid_, index_->grid()->min_weight(), turns, run);
    if (!last) return false;
    run = *last;
    moved = true;
  }
  // A sidestep may have left a road on which the cost depends.
  return !moved || !any_cheaper_ || grid_->uniform() || cost_of(*grid_, turns) == route.cost;
}

}  // namespace gridpath
