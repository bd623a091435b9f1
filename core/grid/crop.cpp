#include "core/grid/crop.hpp"

namespace gridpath {

GridPtr cropped(const Grid& grid, Rect window) {
  const Lattice& lattice = grid.lattice();
  const Point corner{window.x, window.y};
  const Point address = without_floor(lattice.address_of(corner));
  GridData data{window.width, window.height, grid.diagonal(), grid.legend()};
  data.geometry = {.layout = grid.geometry().layout,
                   .diagonal_cost = grid.geometry().diagonal_cost,
                   .top_left = {address.x & 1, address.y & 1}};  // The same lines are pushed.
  data.cells.reserve(window.area());
  for (std::int32_t y = window.y; y < window.y + window.height; ++y) {
    const auto row = grid.terrain_row(y).subspan(window.x, window.width);
    data.cells.insert(data.cells.end(), row.begin(), row.end());
  }
  GridPtr copy = *Grid::create(data, MemoryUse::scratch);
  if (grid.barriers() == nullptr) return copy;

  Patch patch;
  for_each_in(window, [&](Point cell) {
    Moves barred = grid.barriers()->barred(cell);
    for_each_direction(barred, [&](int direction) {
      const Point next = cell + lattice.offset(lattice.parity(cell), direction);
      if (!window.contains(next)) barred ^= 1U << direction;
    });
    if (barred != 0) patch.barriers.push_back({cell - corner, barred});
  });
  return *copy->patched(patch, MemoryUse::scratch);
}

}  // namespace gridpath
