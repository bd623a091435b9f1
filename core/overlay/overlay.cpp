#include "core/overlay/overlay.hpp"

#include "core/overlay/search.hpp"

namespace gridpath {

OverlayPtr Overlay::build(GridPtr grid, std::size_t memory_budget, const Deadline& deadline) {
  constexpr std::size_t kFewestLandmarks = 4;
  if (!serves(*grid)) return nullptr;
  overlay::Tiles tiles(std::move(grid));
  const std::size_t table_bytes = overlay::LandmarkTable::bytes_for(tiles.tiling());
  if (memory_budget < kFewestLandmarks * table_bytes) return nullptr;
  const auto bytes = tiles.fill_all(memory_budget - kFewestLandmarks * table_bytes, deadline);
  if (!bytes) return nullptr;

  const std::size_t count =
      std::min(overlay::Landmarks::kMost, (memory_budget - *bytes) / table_bytes);
  auto built = std::make_shared<const Overlay>(std::move(tiles), count,
                                               *bytes + count * table_bytes, deadline);
  return built->landmarks_.size() == count ? built : nullptr;
}

Overlay::Overlay(overlay::Tiles tiles, std::size_t landmarks, std::size_t bytes,
                 const Deadline& deadline)
    : tiles_(std::move(tiles)), landmarks_(tiles_, landmarks, deadline), memory_bytes_(bytes) {}

Overlay::Overlay(const Overlay& base, GridPtr grid)
    : tiles_(base.tiles_, std::move(grid)),
      landmarks_(base.landmarks_, tiles_),
      memory_bytes_(base.memory_bytes_) {}

Route Overlay::route(Point start, std::span<const Point> ends, const SearchLimits& limits) const {
  return overlay::search(tiles_, landmarks_, start, ends, limits);
}

}  // namespace gridpath
