#include "core/query/crowd/distances.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/search/flood.hpp"

namespace gridpath::crowds {
namespace {

// A flood can aim only at cells of one floor.
std::optional<Rect> focus_on(const Lattice& lattice, std::span<const Point> cells) {
  Rect box{cells[0].x, cells[0].y, 1, 1};
  for (const Point cell : cells) {
    if (lattice.floor_of(cell) != lattice.floor_of(cells[0])) return std::nullopt;
    box = box.joined({cell.x, cell.y, 1, 1});
  }
  return box;
}

// Calls visit(cell, cost) for all that a flood has settled.
template <class T, class Visit>
void for_each_settled(const Flood<T>& flood, Rect bounds, Visit visit) {
  flood.for_each_stretch(bounds, [&](Point cell, std::span<const Arrival<T>> arrivals) {
    for (const Arrival<T> arrival : arrivals) {
      if (arrival != Arrival<T>::never() && flood.is_final(cell)) visit(cell, arrival.cost());
      ++cell.x;
    }
  });
}

}  // namespace

void Distances::keep_in(FieldCache& cache) {
  cache_ = &cache;
  if (auto kept = cache.find(goal_, ground_->counts_steps())) use(std::move(kept));
}

void Distances::use(std::shared_ptr<const Field> field) {
  field_ = std::move(field);
  is_sketch_ = false;
  steps_ = field_ ? field_->steps.get() : nullptr;
  costs_ = field_ && field_->costs ? &*field_->costs : nullptr;
}

std::shared_ptr<Field> Distances::field_of(std::optional<Waves::Spread> spread) {
  if (!spread) return nullptr;
  auto field = std::make_shared<Field>();
  field->steps = std::make_shared<const StepField>(std::move(spread->field));
  field->counted = Field::Counted{pack_point(spread->furthest), spread->steps};
  return field;
}

void Distances::sketch(Point start) {
  if (ground_->is_plain())
    use(field_of(ground_->waves().spread_in_box(goal_, start, slack_, deadline_)));
  is_sketch_ = field_ != nullptr;
  cover({&start, 1});
}

void Distances::forget_sketch() {
  if (is_sketch_) use(nullptr);
}

void Distances::cover(std::span<const Point> cells, std::uint32_t slack) {
  if (std::ranges::all_of(cells, [&](Point cell) { return knows(cell); })) return;
  if (deadline_.passed()) return;
  slack_ = slack;
  std::shared_ptr<Field> field;
  if (ground_->counts_steps()) {
    field = field_of(ground_->waves().spread(goal_, cells, slack, deadline_));
  } else if (std::optional<CostField> costs = cost_field(cells)) {
    field = std::make_shared<Field>();
    field->costs = std::move(costs);
  }
  if (!field) return;
  if (cache_ != nullptr) cache_->put(goal_, field);
  use(std::move(field));
}

// The slack doubles, so a unit that is driven far off its way searches only a few times.
Cost Distances::learn(Point cell) {
  cover({&cell, 1}, std::min<std::uint32_t>(2 * slack_, kMaxCells));
  return known(cell);
}

std::int64_t Distances::cost_rise(Cost height, Point next) {
  Cost there = known(next);
  if (there == 0) {
    if (!ground_->is_reversible() && !ground_->connected(next, goal_)) return kLost;
    there = learn(next);
  }
  return static_cast<std::int64_t>(there - height);
}

std::optional<CostField> Distances::cost_field(std::span<const Point> cells) const {
  const Grid& grid = ground_->grid();
  return with_topology(
      grid, ground_->rule(), [&](const auto& topology) -> std::optional<CostField> {
        Flood flood(topology, std::span(&goal_, 1),
                    {.way = FloodWay::to_seeds,
                     .deadline = deadline_,
                     .focus = focus_on(grid.lattice(), cells)});
        if (!std::ranges::all_of(cells, [&](Point cell) { return flood.settle(cell); })) return {};
        const std::uint64_t more = (flood.settled() / 32 + std::uint64_t{4} * slack_) * slack_;
        if (!flood.settle_all(flood.settled() + more)) return {};

        std::vector<Point> tiles;
        for_each_settled(flood, grid.bounds(), [&](Point cell, Cost) {
          if (tiles.empty() || tiles.back() != tile_of(cell)) tiles.push_back(tile_of(cell));
        });
        CostField field(tiles, {});
        for_each_settled(flood, grid.bounds(), [&](Point cell, Cost cost) {
          field[tile_of(cell)][place_in_tile(cell)] = cost + 1;
        });
        return field;
      });
}

Moves Distances::Slope::downhill_anywhere() const {
  Moves moves = 0;
  of_->ground_->successors(at_, [&](Point to, Cost price, Move move) {
    if (move < Move::stay && rise_to(to) == -static_cast<std::int64_t>(price)) {
      moves |= 1U << static_cast<int>(move);
    }
  });
  return moves;
}

Point Distances::downhill_from(Point cell) {
  const Slope slope = slope_at(cell);
  if (const Moves moves = slope.downhill(); moves != 0) {
    return ground_->neighbour(cell, std::countr_zero(ground_->straightest(moves)));
  }
  Point next = goal_;
  ground_->successors(cell, [&](Point to, Cost price, Move) {
    if (slope.rise_to(to) == -static_cast<std::int64_t>(price)) next = to;
  });
  return next;
}

Cost Distances::price_from(Point cell) {
  if (ground_->counts_steps()) return steps_from(cell) * ground_->tick_price();
  return slope_at(cell).height_ - 1;
}

std::uint32_t Distances::steps_from(Point cell, std::uint32_t enough) {
  if (!ground_->counts_steps()) return steps_down_from(cell, enough);
  if (!knows(cell)) return steps_down_from(cell);
  const Field::Counted last = field_->counted.load(std::memory_order_relaxed);
  const Point near = unpack_point(last.cell);
  const std::uint32_t steps = ground_->passage(near, cell).move != Move::none
                                  ? last.steps + rise_between(residue(near), residue(cell))
                                  : steps_down_from(cell);
  field_->counted.store({pack_point(cell), steps}, std::memory_order_relaxed);
  return steps;
}

std::uint32_t Distances::steps_down_from(Point cell, std::uint32_t most) {
  std::uint32_t steps = 0;
  for (; cell != goal_ && steps < most; ++steps) cell = downhill_from(cell);
  return steps;
}

}  // namespace gridpath::crowds
