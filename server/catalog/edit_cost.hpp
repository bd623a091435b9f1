// What an edit will take in memory and in time, reckoned before it is made.
#pragma once

#include <cstddef>

#include "core/grid/edit.hpp"
#include "core/query/query.hpp"

namespace gridpath::service {

// `size` is size_of() the edits.
std::size_t bytes_to_edit(const Grid& grid, const EditList& list, const EditSize& size);
Work work_to_edit(const Grid& grid, const EditList& list, const EditSize& size);

// The part of those bytes that is for links and barriers.
std::size_t bytes_to_edit(const Grid& grid, const PassageEdits& passages);

}  // namespace gridpath::service
