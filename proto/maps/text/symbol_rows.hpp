// Rows in which a character is a cell: plain text, JSON "rows", and the body of a Moving AI map.
#pragma once

#include <cstdint>
#include <span>

#include "proto/maps/symbol_grid.hpp"
#include "proto/maps/text/lines.hpp"

namespace gridpath::maps {

enum class RowStyle : std::uint8_t {
  exact,   // Every character is a cell.
  drawn,   // Only "#" and spaces: a space is open, and short rows are padded.
  packed,  // Blanks around a row are not cells.
  spaced,  // Nor are the blanks between its symbols.
};

RowStyle row_style(std::span<const Line> rows, const Options& options);

// The cells that a row holds. A byte that is not UTF-8 counts as one.
std::size_t row_width(std::string_view row, RowStyle style);

// Fills a grid that has its defaults. Errors name a row by the grid's `field_of` if it has one,
// and else by its line.
Result<SymbolGrid> read_rows(std::span<const Line> rows, RowStyle style, SymbolGrid grid,
                             ReadContext& context);

}  // namespace gridpath::maps
