// A whole plan made afresh, with units that look ahead.
#pragma once

#include <vector>

#include "core/query/crowd/crowd.hpp"

namespace gridpath::crowds {

// The crowd has no group. Its units look `window` ticks ahead until `until`, and LaCAM brings the
// last of them home. There are no tracks if it does not do so soon, and by `last`.
std::vector<Track> roll_out(const Crowd& crowd, int window, Dice& dice, const Deadline& until,
                            const Deadline& last);

}  // namespace gridpath::crowds
