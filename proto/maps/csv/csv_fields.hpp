// The fields of a line of CSV, and the numbers in them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "proto/maps/options.hpp"

namespace gridpath::maps {

using Fields = std::vector<std::string_view>;

// Fills `fields`, each without its quotes and blanks, and drops the empty ones at the end. A
// separator of ' ' stands for any run of blanks. Stops early once there are more than `most`.
void split_fields(std::string_view line, char separator, std::size_t most, Fields& fields);

// Also reads true and false, and a plus sign. Unless `decimal` says which is the decimal mark, and
// so which groups thousands, either a point or a comma is.
std::optional<double> csv_number(std::string_view field, std::optional<char> decimal = {});

// Whether `mark` might group thousands in `field`, as in 1,500.
bool may_group_thousands(std::string_view field, char mark);

// Whether the field is a cell without the help of `others`.
bool is_csv_value(std::string_view field, const Options& options);

}  // namespace gridpath::maps
