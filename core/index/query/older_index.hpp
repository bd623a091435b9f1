// Answers on a snapshot from the index of an older one, where it can prove the answer. The old
// distance is a lower bound if nothing made cheaper can beat it, and then any route that still has
// that cost is a cheapest one.
#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/index/query/improvements.hpp"
#include "core/index/query/older_world.hpp"

namespace gridpath {

// Immutable, so any number of threads may query it.
class OlderIndex {
 public:
  // `previous`, if it is of the same index, saves work. Null if so much has changed that proofs
  // would be rare.
  static std::shared_ptr<const OlderIndex> make(IndexPtr index, GridPtr grid,
                                                const OlderIndex* previous);

  // A cheapest route from an open cell, as Index::route_to_nearest() gives it. Nothing if it cannot
  // tell, or if there is none. The outcome max_expanded means that it would have to ask the index
  // more than `most_queries` times.
  std::optional<Route> route(
      Point start, std::span<const Point> goals, std::int32_t range, IndexTrace trace = {},
      std::size_t most_queries = std::numeric_limits<std::size_t>::max()) const;

  // Use make().
  OlderIndex(IndexPtr index, GridPtr grid, std::vector<bool> near_dearer, Improvements improvements,
             bool any_cheaper);
  OlderIndex(IndexPtr index, GridPtr grid, std::unique_ptr<const indexing::OlderWorld> world);

 private:
  bool holds(Point from, Point to) const;
  bool mend(Route& route) const;

  IndexPtr index_;
  GridPtr grid_;
  std::vector<bool> near_dearer_;  // By block: whether a cell near it has become dearer, or a wall.
  Improvements improvements_;
  bool any_cheaper_ = false;
  std::unique_ptr<const indexing::OlderWorld> world_;  // In place of those three.
  MemoryCharge charge_;
};

}  // namespace gridpath
