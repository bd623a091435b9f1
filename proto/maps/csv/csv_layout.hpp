// Finds the cells of a CSV file among its titles, header row, index column and empty margins.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "proto/maps/read_context.hpp"
#include "proto/maps/text/lines.hpp"

namespace gridpath::maps {

struct CsvLayout {
  char separator = ',';
  std::vector<Line> rows;
  std::size_t first_field = 0;  // Those before it are not cells.
  std::size_t margin = 0;       // Of those, how many are empty in every row.
  std::size_t width = 0;
  std::size_t most_fields = 0;  // More than any map could have.
};

// The separator that splits the lines into values, if one does.
std::optional<char> find_separator(std::span<const Line> lines, const Options& options);

// Fails where a row or column could be either labels or cells.
Result<CsvLayout> find_layout(std::span<const Line> lines, ReadContext& context);

}  // namespace gridpath::maps
