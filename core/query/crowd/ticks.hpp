// A few ticks at a time, by PIBT. That alone can leave a few units pushing each other to and fro,
// so one that has long got no nearer is planned for in full, with the units round it.
#pragma once

#include <cstdint>
#include <vector>

#include "core/query/crowd/crowd.hpp"
#include "core/query/crowd/tick_state.hpp"

namespace gridpath::crowds {

struct Ticked {
  std::vector<Track> tracks;  // None if the time ran out.
  Configuration last;
  bool have_all_arrived = false;
  TickState state;
};

Ticked plan_ticks(const Crowd& crowd, std::uint32_t horizon, std::uint64_t seed,
                  const TickState& earlier);

}  // namespace gridpath::crowds
