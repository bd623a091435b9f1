#include "core/index/query/older_index.hpp"

#include <algorithm>

#include "core/grid/difference.hpp"
#include "core/grid/square_topology.hpp"
#include "core/index/graph/runs.hpp"
#include "core/index/query/sidestep.hpp"

namespace gridpath {
namespace {

constexpr std::size_t kMaxChangedCells = 8192;
constexpr std::size_t kMaxBoxes = 512;

// Grows a box that the cell touches, or starts one. Cells come in reading order, so the boxes that
// are still growing are kept last.
void add_to_boxes(std::vector<Rect>& boxes, Point cell) {
  for (auto box = boxes.rbegin(); box != boxes.rend() && box->y + box->height >= cell.y; ++box) {
    if (cell.x < box->x - 1 || cell.x > box->x + box->width) continue;
    const std::int32_t left = std::min(box->x, cell.x);
    *box = {left, box->y, std::max(box->x + box->width, cell.x + 1) - left, cell.y + 1 - box->y};
    std::rotate(boxes.rbegin(), box, box + 1);
    return;
  }
  boxes.push_back({cell.x, cell.y, 1, 1});
}

// Whether a run enters the box, or passes a corner of one of its cells.
bool comes_by(Point from, Point to, Rect box) {
  const Point last{box.x + box.width - 1, box.y + box.height - 1};
  if (std::max(from.x, to.x) < box.x || std::min(from.x, to.x) > last.x ||
      std::max(from.y, to.y) < box.y || std::min(from.y, to.y) > last.y) {
    return false;
  }
  const Point step = unit_step(to - from);
  if (step.x == 0 || step.y == 0) return true;
  // Along a diagonal, x - y or x + y stays the same, and it is one off at the cells beside it.
  const bool falling = step.x == step.y;
  const std::int32_t line = falling ? from.x - from.y : from.x + from.y;
  return line >= (falling ? box.x - last.y : box.x + box.y) - 1 &&
         line <= (falling ? last.x - box.y : last.x + last.y) + 1;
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
  if (previous != nullptr && previous->index_ != index) previous = nullptr;
  std::vector<Rect> dearer;
  std::vector<Point> newly_cheaper;
  std::size_t changed = 0;
  bool any_cheaper = false;
  const bool few = for_each_difference(*index->grid(), *grid, [&](Point at, Weight was, Weight is) {
    if (is_cheaper(was, is)) {
      any_cheaper = true;
      if (previous == nullptr || previous->grid_->weight(at) != is) newly_cheaper.push_back(at);
    } else {
      add_to_boxes(dearer, at);
    }
    return ++changed <= kMaxChangedCells && dearer.size() <= kMaxBoxes;
  });
  if (!few) return nullptr;
  Improvements improvements(*index, *grid, newly_cheaper,
                            previous != nullptr ? &previous->improvements_ : nullptr);
  if (improvements.overflowed()) return nullptr;
  return std::make_shared<const OlderIndex>(std::move(index), std::move(grid), std::move(dearer),
                                            std::move(improvements), any_cheaper);
}

OlderIndex::OlderIndex(IndexPtr index, GridPtr grid, std::vector<Rect> dearer,
                       Improvements improvements, bool any_cheaper)
    : index_(std::move(index)),
      grid_(std::move(grid)),
      dearer_(std::move(dearer)),
      improvements_(std::move(improvements)),
      any_cheaper_(any_cheaper),
      charge_(MemoryUse::indexes, sizeof(*this) + dearer_.capacity() * sizeof(Rect)) {}

std::optional<Route> OlderIndex::route(Point start, std::span<const Point> goals,
                                       std::int32_t range, IndexTrace trace) const {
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
  const auto near = [&](Rect box) { return comes_by(from, to, box); };
  if (std::ranges::none_of(dearer_, near)) return true;
  const Grid& old = *index_->grid();
  const Point step = unit_step(to - from);
  for (Point at = from; at != to;) {
    at = at + step;
    if (grid_->weight(at) > old.weight(at)) return false;
  }
  return grid_->open(from) && indexing::run_is_legal(*grid_, from, to);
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
