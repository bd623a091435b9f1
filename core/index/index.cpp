#include "core/index/index.hpp"

namespace gridpath {

// No method has landed yet, so every grid gets "none", which callers must handle anyway.
IndexPtr Index::build(GridPtr /*grid*/, const IndexOptions& /*options*/) { return nullptr; }

std::chrono::microseconds Index::estimate_build_time(const Grid& grid) {
  return std::chrono::microseconds(grid.open_cells());
}

}  // namespace gridpath
