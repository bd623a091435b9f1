// The part of OlderIndex for grids that are not plain, where straight lines bound nothing. The old
// steps and the new ones together give a lower bound, and its route is a cheapest one if it still
// holds.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/index/query/detour.hpp"
#include "core/index/query/new_steps.hpp"
#include "core/index/tables/labels.hpp"

namespace gridpath::indexing {

class OlderWorld {
 public:
  // Null if many steps have become cheaper, or if more than `most_changes` things have changed.
  static std::unique_ptr<const OlderWorld> make(const Index& index, const Grid& grid,
                                                std::size_t most_changes);

  // As OlderIndex::route(), with no range.
  std::optional<Route> route(Point start, std::span<const Point> goals, IndexTrace trace,
                             std::size_t most_queries) const;

  std::size_t memory_bytes() const {
    return sizeof(*this) + near_dearer_.size() / 8 + new_steps_.memory_bytes() +
           (detours_ ? detours_->memory_bytes() : 0);
  }

  // Use make(). Both must outlive this.
  OlderWorld(const Index& index, const Grid& grid, std::span<const Point> dearer,
             NewSteps new_steps);

 private:
  bool is_near_a_change(Point from, Point to) const;
  std::optional<Route> follow(const NewSteps::Way& way) const;
  bool holds(std::span<const Point> turns) const;

  const Index& index_;
  const Grid& grid_;
  Box all_near_;                   // Round the cells that marked those blocks.
  std::vector<bool> near_dearer_;  // By block.
  NewSteps new_steps_;
  std::optional<Detours> detours_;
};

}  // namespace gridpath::indexing
