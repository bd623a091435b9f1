// The steps that a grid has gained, or that have become cheaper, since its index was built. A
// cheapest route over the old steps and these together is found on a small graph of their ends.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "core/index/index.hpp"

namespace gridpath::indexing {

class NewSteps {
 public:
  // A query asks the index about each end.
  static constexpr std::size_t kMostEnds = 128;

  // Every new step leaves one of the dependents of `changed`. Nothing if there are too many.
  static std::optional<NewSteps> find(const Index& index, const Grid& grid,
                                      std::span<const Point> changed);

  bool empty() const { return ends_.empty(); }
  std::size_t ends() const { return ends_.size(); }

  // A part of a route: one of the index's own, or a new step.
  struct Part {
    Point from;
    Point to;
    bool is_new = false;
  };
  struct Way {
    Cost cost = kNoCost;
    std::vector<Part> parts;
  };

  // The cheapest that takes a new step, if it costs less than `bound`.
  std::optional<Way> cheaper_way(const Index& index, Point start, std::span<const Point> goals,
                                 Cost bound) const;

  std::size_t memory_bytes() const {
    return ends_.size() * sizeof(Point) + costs_.size() * sizeof(Cost) + is_new_.size() / 8;
  }

 private:
  std::vector<Point> ends_;   // In reading order.
  std::vector<Cost> costs_;   // From each end to each, by an old route or a new step.
  std::vector<bool> is_new_;  // Which of the two.
};

}  // namespace gridpath::indexing
