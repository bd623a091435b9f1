// Finding the improved areas, and what they mean for a route. proof.hpp has the argument.
#include "core/index/query/improvements.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <unordered_set>

#include "core/index/query/proof.hpp"
#include "core/index/query/route.hpp"
#include "core/search/turns.hpp"

namespace gridpath {
namespace {

// The old routes to and from a crossing, and a new one across. Nothing if none is as cheap as the
// bound that the proof took for it.
std::optional<Route> route_by(const Index& index, const Grid& grid, Point start, Point goal,
                              const indexing::Crossing& crossing) {
  if (!grid.open(crossing.from)) return std::nullopt;
  const Route across = astar(grid, grid.diagonal(), crossing.from, {.goals = {&crossing.to, 1}},
                             {.max_cost = crossing.cost});
  if (across.outcome != Outcome::found) return std::nullopt;
  Route route = index.route(start, crossing.from);
  const Route rest = index.route(crossing.to, goal);
  for (const Route* part : {&across, &rest}) {
    route.cost += part->cost;
    route.expanded += part->expanded;
    for (const Point turn : part->turns) append_turn(route.turns, turn);
  }
  return route;
}

}  // namespace

Improvements::Improvements(const Index& index, const Grid& grid, std::span<const Point> cells,
                           const Improvements* previous)
    : overflowed_(previous != nullptr && previous->overflowed_) {
  if (overflowed_) return;
  std::vector<Point> seeds(cells.begin(), cells.end());
  if (previous != nullptr) {
    for (const auto& area : previous->areas_) {
      if (area->is_same_on(grid)) {
        areas_.push_back(area);
      } else {
        seeds.insert(seeds.end(), area->cells.begin(), area->cells.end());
      }
    }
  }
  overflowed_ = !add_areas(index, grid, seeds);
  if (overflowed_) areas_.clear();
  std::ranges::stable_sort(areas_, std::greater(), [](const auto& area) { return area->gain; });
}

// Floods from each seed. An area that the floods run into is replaced.
bool Improvements::add_areas(const Index& index, const Grid& grid, std::span<const Point> seeds) {
  using namespace indexing;
  const Grid& before = *index.grid();
  std::unordered_set<std::uint64_t> flooded;
  const auto claim = [&](Point p) {
    return can_stand(grid, p) && (!before.open(p) || grid.weight(p) < before.weight(p)) &&
           flooded.insert(std::bit_cast<std::uint64_t>(p)).second;
  };
  std::vector<std::vector<Point>> found;
  for (const Point seed : seeds) {
    if (!claim(seed)) continue;
    std::vector<Point>& cells = found.emplace_back(1, seed);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (flooded.size() > kMaxCells) return false;
      for (const Point step : kSteps) {
        if (claim(cells[i] + step)) cells.push_back(cells[i] + step);
      }
    }
  }
  std::erase_if(areas_, [&](const auto& area) {
    return flooded.contains(std::bit_cast<std::uint64_t>(area->cells[0]));
  });
  if (areas_.size() + found.size() > kMaxAreas) return false;
  for (std::vector<Point>& cells : found)
    areas_.push_back(std::make_shared<ImprovedArea>(index, grid, std::move(cells)));
  return true;
}

std::optional<Route> Improvements::route(const Index& index, const Grid& grid, Point start,
                                         Point goal, IndexTrace trace) const {
  if (overflowed_) return std::nullopt;
  Route old = index.route(start, goal, trace);
  std::optional<indexing::Crossing> crossing;
  if (!prove_cheapest(index, areas_, start, goal, old.cost, crossing)) return std::nullopt;
  if (crossing) return route_by(index, grid, start, goal, *crossing);
  return old;
}

}  // namespace gridpath
