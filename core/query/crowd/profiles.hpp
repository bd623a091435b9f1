// The fewest steps of many trips whose goals lie close together, from one breadth-first search.
//
// A cell's profile is how much further each goal is than the nearest. Away from the goals, whole
// regions have the same one, so cells hold only its number, and two are merged only where they
// meet.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "core/query/crowd/ground.hpp"

namespace gridpath::crowds {

struct Ends {
  Point start;
  Point goal;
};

inline constexpr std::size_t kMostTripsAtOnce = 512;

// The ground is reversible, the goals differ, and each trip has a route. It gives nothing if the
// goals lie too far apart for this to pay, or if the deadline passes.
std::optional<std::uint64_t> sum_by_profiles(const Ground& ground, std::span<const Ends> trips,
                                             const Deadline& deadline);

}  // namespace gridpath::crowds
