// The map file of `gridpath path` and `gridpath convert`.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "proto/maps/read_map.hpp"

namespace gridpath::cli {

// Splits each NAME=VALUE, then adds those of `flags` that have a value.
maps::Parameters parameters_of(const std::vector<std::string>& pairs,
                               const maps::Parameters& flags);

// `file` may be "-", for standard input. Warnings go to `err`.
Result<GridPtr> load_grid(const std::string& file, maps::Parameters options, std::ostream& err);

// Prints the error, and gives the exit status for it.
int report_failure(const Error& error, std::ostream& err);

}  // namespace gridpath::cli
