// One unit's track past all those in a timetable, by A* over the intervals in which cells are free
// (Phillips and Likhachev, "Safe Interval Path Planning", 2011).
#pragma once

#include <cstdint>
#include <vector>

#include "core/query/crowd/timetable.hpp"

namespace gridpath::crowds {

struct Trip {
  Point start;
  const Goal* goal = nullptr;
  Cost least = 0;  // Its price if the unit were alone.
};

// A wait has a price too, until the unit has arrived for good.
struct PricedTrack {
  Track track;
  Cost price = 0;
};

class Sipp {
 public:
  Sipp(const Grid& grid, Timetable& timetable, const Deadline& until)
      : timetable_(timetable), until_(until), visits_(grid, {}) {}

  // False if it finds none for `most` or less. It gives up on a search that spreads far.
  bool find(const Trip& trip, Cost most, std::uint64_t salt, PricedTrack& found);

 private:
  static constexpr std::uint32_t kNoNode = 0;

  struct Node {
    Point at;
    Tick tick = 0;        // When it arrives.
    Tick free_until = 0;  // The last at which it may still be there.
    Cost price = 0;
    Cost rest = 0;  // From here to the goal, if it were alone.
    std::uint32_t parent = kNoNode;
    std::uint32_t sibling = kNoNode;  // Another at the same place.
    bool came_diagonally = false;
    bool is_outdone = false;
    bool has_gone_downhill = false;
  };

  struct Queued {
    Cost bound = 0;
    std::uint32_t tie = 0;
    std::uint32_t node = 0;

    friend bool operator>(const Queued& a, const Queued& b) {
      return std::tie(a.bound, a.tie, b.node) > std::tie(b.bound, b.tie, a.node);
    }
  };

  struct Visit {
    std::uint32_t search = 0;
    std::uint32_t node = kNoNode;
  };

  Cost bound_of(Tick tick, Cost price, Cost rest) const;
  void expand(std::uint32_t index);
  void step(std::uint32_t parent, Point to, Move move, Cost price, Cost rest);
  void offer(Node node);
  void enqueue(std::uint32_t index, Cost bound);
  void trace(std::uint32_t index, PricedTrack& found) const;

  Timetable& timetable_;
  const Deadline& until_;
  CellTable<Visit> visits_;
  std::vector<Node> nodes_;
  std::vector<Queued> queue_;
  const Goal* goal_ = nullptr;
  Cost wait_ = 0;
  Cost most_ = 0;
  Tick goal_is_free_ = 0;  // For good, from this tick on.
  Dice dice_{0};
  std::uint32_t search_ = 0;
};

}  // namespace gridpath::crowds
