// Turns the bytes of an upload, in any supported format, into the cells of a grid.
#pragma once

#include <string_view>

#include "proto/maps/upload.hpp"

namespace gridpath::maps {

// Also unwraps multipart forms and gzip files. Safe on any bytes, from any thread.
Result<Upload> read_map(const Source& source);

// The grid of an upload that is not a fork. It uses up the cells and passages, and may add
// warnings.
Result<GridPtr> make_grid(Upload& upload);

// Whether the body is sure to be a fork or a map of a few thousand cells at most. A short body
// alone does not show that: an image or a width and height can stand for millions.
bool is_quick_to_read(std::string_view bytes);

}  // namespace gridpath::maps
