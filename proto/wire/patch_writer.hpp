// An edit that has been made, as the body of a PATCH that makes it again on any copy of the grid.
#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "core/grid/edit.hpp"

namespace gridpath::wire {

// `edited` is what `list` made of `before`. The body names each terrain as the legend does, gives
// the cost of each that is new, and never says "original", which a copy would not know.
std::string patch_body(const Grid& before, const EditList& list, const Edited& edited,
                       std::optional<std::chrono::milliseconds> ttl);

}  // namespace gridpath::wire
