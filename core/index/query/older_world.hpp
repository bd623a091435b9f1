// The part of OlderIndex for grids that are not plain. Straight lines bound nothing there, so it
// serves only while no step has become cheaper.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/index/index.hpp"

namespace gridpath::indexing {

class OlderWorld {
 public:
  // Null if a step has become cheaper, or if more than `most_changes` things have changed.
  static std::unique_ptr<const OlderWorld> make(const Index& index, const Grid& grid,
                                                std::size_t most_changes);

  // As OlderIndex::route(), with no range.
  std::optional<Route> route(Point start, std::span<const Point> goals, IndexTrace trace) const;

  std::size_t memory_bytes() const { return sizeof(*this) + near_dearer_.size() / 8; }

  // Use make(). Both must outlive this.
  OlderWorld(const Index& index, const Grid& grid, std::span<const Point> dearer);

 private:
  bool is_near_a_change(Point from, Point to) const;
  bool holds(std::span<const Point> turns) const;

  const Index& index_;
  const Grid& grid_;
  std::vector<bool> near_dearer_;  // By block.
};

}  // namespace gridpath::indexing
