// The bookkeeping that every search shares: budgets, the trace, and the best cell so far.
#pragma once

#include <algorithm>
#include <limits>

#include "core/search/search.hpp"
#include "core/search/target_area.hpp"

namespace gridpath {

class Progress {
 public:
  // A search names its nodes by any number that it can trace a route from.
  struct Best {
    std::uint64_t node = 0;
    Cost cost = 0;
    std::int64_t remoteness = std::numeric_limits<std::int64_t>::max();
  };

  Progress(const SearchLimits& limits, const TargetArea& area)
      : limits_(limits),
        area_(area),
        observing_(limits.partial || limits.trace != nullptr),
        interval_(area.has_many_goals() ? 64 : 1024),
        next_check_(std::min(interval_, limits.max_expanded)) {}

  // Counts one expansion, or returns false if a budget is spent.
  bool expand(Point cell, Cost cost, std::uint64_t node) {
    if (expanded_ == next_check_) [[unlikely]] {
      if (!renew()) return false;
    }
    ++expanded_;
    if (observing_) [[unlikely]] {
      observe(cell, cost, node);
    }
    return true;
  }

  // Notes that a route was passed over for its cost.
  void passed_max_cost() { failure_ = Outcome::max_cost; }

  Route found(Cost cost, std::vector<Point> turns) const {
    return {Outcome::found, cost, expanded_, std::move(turns)};
  }

  // `turns_to(node)` gives a partial route. `start` is the node to fall back on.
  template <class TurnsTo>
  Route failed(std::uint64_t start, TurnsTo turns_to) const {
    const bool has_best = best_.remoteness != Best().remoteness;
    if (!limits_.partial || (!has_best && limits_.no_stop != nullptr))
      return {failure_, kNoCost, expanded_, {}};
    return {failure_, best_.cost, expanded_, turns_to(expanded_ == 0 ? start : best_.node)};
  }

 private:
  bool may_stop(Point cell) const {
    return limits_.no_stop == nullptr || !limits_.no_stop->contains(cell);
  }
  bool renew();
  void observe(Point cell, Cost cost, std::uint64_t node);

  const SearchLimits& limits_;
  const TargetArea& area_;
  bool observing_;
  Outcome failure_ = Outcome::unreachable;
  std::uint64_t interval_;  // Expansions between looks at the clock.
  std::uint64_t next_check_;
  std::uint64_t expanded_ = 0;
  Best best_;
};

}  // namespace gridpath
