// Each unit's intended places for the next few ticks, chosen to meet few of the others' (Arita and
// Okumura, "Local Guidance for Configuration-Based Multi-Agent Pathfinding", 2025). They are only
// wishes: PIBT decides, and keeps the units apart.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/query/crowd/crowd.hpp"
#include "core/search/cell_table.hpp"

namespace gridpath::crowds {

class Lookahead {
 public:
  static constexpr int kLongestWindow = 28;

  Lookahead(const Crowd& crowd, int window, Dice& dice);

  // Where each unit would like to be after this tick; nowhere on the grid if it has no wish. Call
  // it once for each tick, in order. It stops short at `until`.
  std::span<const Point> wishes(const Configuration& now, const Deadline& until);

 private:
  static constexpr int kSlots = kLongestWindow + 1;
  static constexpr std::size_t kBuckets = 256;

  // What a unit adds to a slot. Two slots that hold one unit each are equal if it is the same.
  static std::uint16_t mark_of(UnitId unit) { return static_cast<std::uint16_t>(unit * 32 + 1); }

  struct alignas(64) Cell {
    std::array<std::uint16_t, kSlots> slots{};  // A ring, by tick.
    bool is_rested_on = false;                  // Units at their goals are not in the slots.
    std::uint32_t closed = 0;                   // The depths at which this search has been here.
  };

  struct Intent {
    std::array<Point, kSlots> places;  // A ring, by tick.
    Point at;
    Progress progress;
    int age = 0;  // Ticks since its last search.
    bool is_booked = false;
    bool is_resting = false;
    bool is_direct = false;  // It neither waits nor goes round.
  };

  struct Node {
    Point at;
    std::uint32_t parent = 0;
    std::uint32_t next = 0;  // In its bucket.
    int depth = 0;
    bool is_direct = true;
  };

  void advance(UnitId unit, const Goal& goal, Point at);
  void book(UnitId unit, const Ground& ground, int first, int last, int sign);
  bool needs_search(UnitId unit);
  void extend(Intent& intent, const Goal& goal);
  void search(Intent& intent, const Goal& goal);
  void expand(const Goal& goal, std::uint32_t index, std::size_t loss);
  template <class Visit>
  void for_each_step(const Goal& goal, Point from, int depth, Visit visit);

  const Crowd& crowd_;
  const int window_;
  Dice& dice_;
  std::array<std::uint8_t, kSlots> slot_at_{};  // By depth.
  CellTable<Cell> cells_;
  std::vector<Intent> intents_;
  std::vector<Point> wishes_;
  std::vector<Node> nodes_;
  std::vector<Cell*> touched_;
  std::array<std::uint32_t, kBuckets> buckets_{};
  std::size_t last_bucket_ = 0;
};

}  // namespace gridpath::crowds
