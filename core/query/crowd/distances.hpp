// How far each cell is from one goal: in steps where the ground has no costs, and by cost
// elsewhere. Only the cells near those asked about are worked out, and more when they are needed,
// so an answer does not depend on what the cache had.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "core/query/crowd/field_cache.hpp"
#include "core/query/crowd/ground.hpp"

namespace gridpath::crowds {

class Distances {
 public:
  // The rise to a cell from which no route leads to the goal.
  static constexpr std::int64_t kLost = std::int64_t{1} << 62;
  static constexpr std::uint32_t kUsualSlack = 6;

  // Once the deadline has passed, its answers may be wrong.
  Distances(Ground& ground, Point goal, const Deadline& deadline)
      : ground_(&ground), goal_(goal), deadline_(deadline) {}

  // Starts from what the cache has, and keeps there all that it works out.
  void keep_in(FieldCache& cache);

  // Works out, in one search, these cells and some `slack` steps round them. Each has a route.
  void cover(std::span<const Point> cells, std::uint32_t slack = kUsualSlack);

  // The same, sooner, for a lone unit's trip. Off its shortest routes, distances may be too high
  // until forget_sketch().
  void sketch(Point start);
  void forget_sketch();

  bool knows(Point cell) const { return known(cell) != 0; }

  // The distances round one cell, which has a route.
  class Slope {
   public:
    // How much further from the goal a cell is that lies one step on.
    std::int64_t rise_to(Point next) const {
      if (!of_->ground_->counts_steps()) return of_->cost_rise(height_, next);
      return rise_between(static_cast<unsigned>(height_), of_->residue(next)) *
             static_cast<std::int64_t>(of_->ground_->tick_price());
    }

    // The directions that start a cheapest route. Links are not among them.
    Moves downhill() const {
      const Ground& ground = *of_->ground_;
      if (!ground.is_plain() || height_ == 0) return downhill_anywhere();
      return of_->with_residue(at_, ground.moves_from(at_),
                               height_ == 1 ? 3 : static_cast<unsigned>(height_) - 1);
    }

   private:
    friend Distances;
    Slope(Distances& of, Point at, Cost height) : of_(&of), at_(at), height_(height) {}

    Moves downhill_anywhere() const;

    Distances* of_;
    Point at_;
    Cost height_;
  };

  Slope slope_at(Point cell) {
    const Cost height = known(cell);
    return {*this, cell, height != 0 ? height : learn(cell)};
  }

  // The next cell on a cheapest route, a straight step if one will do; or the goal.
  Point downhill_from(Point cell);

  // The price of that route, and its steps. Where there are costs, those past `enough` go
  // uncounted.
  Cost price_from(Point cell);
  std::uint32_t steps_from(Point cell, std::uint32_t enough = UINT32_MAX);

 private:
  unsigned residue(Point cell) const { return steps_ != nullptr ? residue_in(*steps_, cell) : 0; }

  // Which of these steps from a known cell lead to a residue. Most stay in its tile.
  Moves with_residue(Point cell, Moves moves, unsigned wanted) const {
    const int place = place_in_tile(cell);
    Moves found = steps_->find(tile_of(cell))->round(place, wanted) & ~kLeavingTile[place];
    for_each_direction(moves & kLeavingTile[place], [&](int direction) {
      found |= static_cast<unsigned>(residue(cell + kSteps[direction]) == wanted) << direction;
    });
    return found & moves;
  }

  // A residue, or one more than a cost; 0 if it is unknown.
  Cost known(Point cell) const {
    if (costs_ == nullptr) return residue(cell);
    const auto* const tile = costs_->find(tile_of(cell));
    return tile != nullptr ? (*tile)[place_in_tile(cell)] : 0;
  }

  std::uint32_t steps_down_from(Point cell, std::uint32_t most = UINT32_MAX);
  Cost learn(Point cell);
  std::int64_t cost_rise(Cost height, Point next);
  std::optional<CostField> cost_field(std::span<const Point> cells) const;
  static std::shared_ptr<Field> field_of(std::optional<Waves::Spread> spread);
  void use(std::shared_ptr<const Field> field);

  Ground* ground_;
  const StepField* steps_ = nullptr;
  const CostField* costs_ = nullptr;
  Point goal_;
  std::uint32_t slack_ = kUsualSlack;
  Deadline deadline_;
  std::shared_ptr<const Field> field_;
  FieldCache* cache_ = nullptr;
  bool is_sketch_ = false;
};

}  // namespace gridpath::crowds
