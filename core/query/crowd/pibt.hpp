// One tick for all units, by priority inheritance with backtracking (Okumura and others, 2022):
// each in turn takes its best step, and first has any unit that stands there make way.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/query/crowd/crowd.hpp"
#include "core/search/cell_table.hpp"

namespace gridpath::crowds {

// A legal step, or a wait, that a unit must take.
struct Forced {
  UnitId unit = 0;
  Point to;
  Move move = Move::stay;
};

class Pibt {
 public:
  Pibt(const Crowd& crowd, Dice& dice) : crowd_(crowd), dice_(dice), cells_(crowd.grid, {}) {}

  // False if it finds no tick that has the forced steps. With none, it always finds one.
  bool tick(const Configuration& now, std::span<const Forced> forced, Configuration& next);

  // From now on, each unit tries this place first, if it is a step away and no corridor forbids.
  void wish(std::span<const Point> places) { wishes_ = places; }

  // By unit. Whatever they hold, a tick is legal.
  std::vector<Habit>& habits() { return habits_; }

  // After a tick that failed: how many of the forced steps do not collide with earlier ones.
  std::size_t forced_taken() const { return forced_taken_; }

 private:
  // A chain of units that make way for each other is cut here, as it takes stack.
  static constexpr int kLongestChain = 1000;

  enum class Turn : std::uint8_t { to_come, taken, forced };

  // Who covers a cell at this tick, and who at the next.
  struct Cell {
    UnitId now = kNobody;
    UnitId next = kNobody;
  };

  struct Option {
    std::uint64_t rank = 0;  // The lowest is tried first.
    Point to;
    Move move = Move::stay;
    bool is_downhill = false;
  };

  // The ways on from a cell of a corridor.
  struct Exits {
    int count = 0;
    Point any;
  };

  const Goal& goal_of(UnitId unit) const { return crowd_.goals[next_->goals[unit]]; }
  const Ground& ground_of(UnitId unit) const { return *goal_of(unit).ground; }
  Point place_of(UnitId unit) const { return now_->places[unit]; }
  bool is_at_goal(UnitId unit) const { return place_of(unit) == goal_of(unit).cell; }

  bool is_vacant(Point cell) {
    const UnitId there = cells_[cell].now;
    return there == kNobody || turns_[there] != Turn::to_come;
  }
  Cell& written(Point cell) { return *written_.emplace_back(&cells_[cell]); }

  // pibt.cpp
  bool decide_all(std::span<const Forced> forced);
  bool stride(UnitId unit);
  std::optional<Forced> way_round(UnitId unit, Moves downhill);
  bool move(UnitId unit, int chain);
  bool list_options(UnitId unit);
  void rank_hindrance(UnitId unit, std::span<Option> options);
  bool try_option(UnitId unit, Option option, int chain);
  bool is_free(UnitId unit, Point to, Move move);
  void claim(UnitId unit, Point to, Turn turn);
  void release(UnitId unit);
  void stand(UnitId unit);
  bool trade_places(UnitId unit, UnitId other);
  void reorder();

  // sidesteps.cpp
  bool waits_for(UnitId unit, UnitId other, Move move);
  void go_on_aside(UnitId unit, std::span<Option> options);

  // corridors.cpp
  UnitId partner_for_swap(UnitId unit, Point best);
  bool wants(UnitId unit, Point from, Point to) const;
  Exits exits(const Ground& ground, Point at, Point behind);
  bool must_swap(UnitId pusher, UnitId pushed, Point from, Point to);
  bool can_back_out(const Ground& ground, Point at, Point ahead);
  void pull(UnitId partner, Point to);

  const Crowd& crowd_;
  Dice& dice_;
  CellTable<Cell> cells_;
  std::vector<Cell*> written_;
  const Configuration* now_ = nullptr;
  Configuration* next_ = nullptr;
  std::span<const Point> wishes_;
  std::vector<Habit> habits_;
  std::vector<Turn> turns_;
  std::vector<Option> options_;  // A stack: those of each unit in the chain.
  std::vector<UnitId> moved_;    // What to take back if a large unit finds only part of its room.
  std::vector<UnitId> arrived_;
  std::size_t forced_taken_ = 0;
  bool failed_ = false;
};

}  // namespace gridpath::crowds
