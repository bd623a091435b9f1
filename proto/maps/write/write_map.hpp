// Writes a grid as a file, a piece at a time, and draws it with a route.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "core/grid/deadline.hpp"
#include "core/grid/grid.hpp"
#include "core/query/path/path.hpp"
#include "proto/maps/upload.hpp"

namespace gridpath::maps {

// A file being written. It pins its snapshot, and may move between threads.
class Export {
 public:
  virtual ~Export() = default;

  // The next piece, of roughly 64 KiB, or an empty string once all has been given.
  virtual std::string next() = 0;
};

// json makes the same grid again, with its terrain names, legend, diagonal rule and world. text,
// movingai, csv and png keep each cell's cost, and fail with unsupported where they could not.
Result<std::unique_ptr<Export>> write_map(GridPtr grid, Format format);

std::string_view content_type_of(Format format);

// A PNG for people to look at: walls dark, dearer ground deeper in colour, and straight lines
// between the waypoints of `route`, which may have none. `scale` is the pixels from one row of
// cells to the next, or one column in a -q layout; 0 picks one that suits the grid. Fails with
// bad_request if a scale above 1 makes the picture too large.
Result<std::string> draw_png(const Grid& grid, const PathAnswer& route, int scale = 0,
                             const Deadline& deadline = {});

}  // namespace gridpath::maps
