// What one call with a horizon hands on to the next. It comes back from a client, so nothing in it
// is trusted: it can change which legal step a unit takes, and no more.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/query/crowd/crowd.hpp"

namespace gridpath::crowds {

struct UnitState {
  Point goal;
  bool is_in_group = false;
  std::uint32_t rank = 0;  // In the order of right of way.
  Progress progress;
  Habit habit;

  // Its places on the way out of a tangle, the next one last.
  std::vector<Point> script;
};

struct TickState {
  std::uint32_t tick = 0;
  std::vector<UnitState> units;
};

std::vector<std::uint32_t> to_words(const TickState& state);

// No words are a state with no units.
std::optional<TickState> state_from(std::span<const std::uint32_t> words);

}  // namespace gridpath::crowds
