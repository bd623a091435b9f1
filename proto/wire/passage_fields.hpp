// One link or barrier, as uploads and edits both write them.
#pragma once

#include <string>
#include <vector>

#include "core/grid/edit_passages.hpp"
#include "proto/wire/field_reader.hpp"

namespace gridpath::wire {

// Adds a line to `warnings` if its cost had to be rounded.
LinkEdit read_link(FieldReader& in, JsonValue value, std::vector<std::string>& warnings);

Barrier read_barrier(FieldReader& in, JsonValue value);

}  // namespace gridpath::wire
