// Counts an overlay search's work, repairs included, against its limits. The unit is one tile
// relaxed.
#pragma once

#include <cstdint>

#include "core/search/search.hpp"

namespace gridpath::overlay {

class Effort {
 public:
  explicit Effort(const SearchLimits& limits) : limits_(limits) {}

  void add_clique() {
    done_ += kPerClique;
    ++cliques_;
  }

  // Counts one tile, or returns false if a limit has been reached.
  bool proceed() {
    if (done_ >= limits_.max_expanded / kExpansionsPerTile) return stop(Outcome::max_expanded);
    if (++done_ < next_check_) return true;
    next_check_ = done_ + kBetweenChecks;
    return !limits_.deadline.passed() || stop(Outcome::timeout);
  }

  std::uint64_t done() const { return done_; }
  std::uint64_t tiles() const { return done_ - cliques_ * kPerClique; }
  Outcome failure() const { return failure_; }

 private:
  static constexpr std::uint64_t kExpansionsPerTile = 8;  // A direct search makes in that time.
  static constexpr std::uint64_t kPerClique = 100;
  static constexpr std::uint64_t kBetweenChecks = 128;

  bool stop(Outcome failure) {
    failure_ = failure;
    return false;
  }

  const SearchLimits& limits_;
  std::uint64_t done_ = 0;
  std::uint64_t cliques_ = 0;
  std::uint64_t next_check_ = kBetweenChecks;
  Outcome failure_ = Outcome::unreachable;
};

}  // namespace gridpath::overlay
