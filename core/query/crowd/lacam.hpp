// A depth-first search over configurations, which PIBT proposes (Okumura, "LaCAM", 2023). Each time
// that it comes back to one, more units' steps are forced, so in the end it tries them all.
#pragma once

#include <cstdint>
#include <deque>
#include <limits>

#include "core/query/crowd/crowd.hpp"

namespace gridpath::crowds {

struct Searched {
  enum class End : std::uint8_t { found, exhausted, stopped };

  End end = End::stopped;
  std::deque<Configuration> ticks;  // From the start to the goals, if they were found.
  Configuration nearest;            // Otherwise, one with the most units at their goals.
  std::uint64_t ticks_tried = 0;
};

struct SearchEffort {
  Deadline deadline;
  std::uint64_t longest_trip = 0;  // In steps; a guess will do.
  std::uint64_t most_ticks = std::numeric_limits<std::uint64_t>::max();
};

// `start` may hold only some of the crowd's units.
Searched search_configurations(const Crowd& crowd, const Configuration& start, Dice& dice,
                               const SearchEffort& effort);

}  // namespace gridpath::crowds
