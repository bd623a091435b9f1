// A sliding maximum over terrains ranked by cost, for a whole grid or for the parts that changed.
#include "core/query/unit/derived_grid.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

namespace gridpath {
namespace {

// Numbers terrains from the cheapest to the walls, so that the dearer of two is the larger.
struct TerrainRanks {
  explicit TerrainRanks(std::span<const Weight> weights)
      : terrain(weights.size()), rank(weights.size()) {
    std::iota(terrain.begin(), terrain.end(), TerrainId{0});
    std::ranges::stable_sort(terrain, {}, [&](TerrainId id) {
      return weights[id] == kWall ? kMaxWeight + 1 : weights[id];
    });
    for (std::size_t i = 0; i < terrain.size(); ++i) rank[terrain[i]] = static_cast<TerrainId>(i);
  }

  std::vector<TerrainId> terrain;  // By rank.
  std::vector<TerrainId> rank;     // By terrain.
};

// Each value becomes the largest of `count` values that lie `stride` apart, starting with itself.
// Every pass doubles the span covered.
void slide_maximum(std::vector<TerrainId>& values, std::size_t stride, std::size_t count) {
  for (std::size_t span = 1; span < count; span *= 2) {
    const std::size_t ahead = std::min(span, count - span) * stride;
    for (std::size_t i = 0; i + ahead < values.size(); ++i) {
      values[i] = std::max(values[i], values[i + ahead]);
    }
  }
}

// The derived cells of `area`, row by row.
std::vector<TerrainId> dearest_under(const Grid& source, const TerrainRanks& ranks, Rect area,
                                     std::int32_t size) {
  const std::int32_t width = std::min(area.width + size - 1, source.width() - area.x);
  const std::int32_t height = std::min(area.height + size - 1, source.height() - area.y);
  std::vector<TerrainId> cells(static_cast<std::size_t>(width) * height);
  auto out = cells.begin();
  for (std::int32_t y = 0; y < height; ++y) {
    for (const TerrainId id : source.terrain_row(area.y + y).subspan(area.x, width)) {
      *out++ = ranks.rank[id];
    }
  }

  // Rows run into each other here, which spoils only blocks that overhang.
  slide_maximum(cells, 1, size);
  slide_maximum(cells, width, size);

  out = cells.begin();
  for (std::int32_t y = 0; y < area.height; ++y) {
    for (std::int32_t x = 0; x < area.width; ++x) {
      const bool fits = x + size <= width && y + size <= height;
      *out++ = fits ? ranks.terrain[cells[y * width + x]] : ranks.terrain.back();
    }
  }
  cells.erase(out, cells.end());
  return cells;
}

// Areas that hold every position whose block has a cell that differs between the two grids.
std::vector<Rect> areas_affected(const Grid& before, const Grid& after, std::int32_t size) {
  std::vector<Rect> areas;
  for (std::int32_t y = 0; y < after.height(); ++y) {
    const auto was = before.terrain_row(y);
    const auto is = after.terrain_row(y);
    if (was.data() == is.data() || std::equal(is.begin(), is.end(), was.begin())) continue;
    const auto first = std::mismatch(is.begin(), is.end(), was.begin()).first;
    const auto last = std::mismatch(is.rbegin(), is.rend(), was.rbegin()).first.base();

    std::int32_t left = std::max(0, static_cast<std::int32_t>(first - is.begin()) - size + 1);
    auto right = static_cast<std::int32_t>(last - is.begin());
    std::int32_t top = std::max(0, y - size + 1);
    if (!areas.empty() && top < areas.back().y + areas.back().height) {
      const Rect above = areas.back();
      areas.pop_back();
      left = std::min(left, above.x);
      right = std::max(right, above.x + above.width);
      top = above.y;
    }
    areas.push_back({left, top, right - left, y + 1 - top});
  }
  return areas;
}

void append_differences(const Grid& grid, Rect area, std::span<const TerrainId> cells,
                        std::vector<CellRun>& runs) {
  auto cell = cells.begin();
  for (std::int32_t y = area.y; y < area.y + area.height; ++y) {
    for (std::int32_t x = area.x; x < area.x + area.width; ++x, ++cell) {
      if (grid.terrain({x, y}) == *cell) continue;
      if (!runs.empty() && runs.back().terrain == *cell &&
          runs.back().at == Point{x - runs.back().length, y}) {
        ++runs.back().length;
      } else {
        runs.push_back({{x, y}, 1, *cell});
      }
    }
  }
}

}  // namespace

GridPtr positions_for_size(const Grid& source, std::int32_t size) {
  const Rect all{0, 0, source.width(), source.height()};
  const GridData data{all.width, all.height, source.diagonal(), source.legend(),
                      dearest_under(source, TerrainRanks(source.weights()), all, size)};
  return *Grid::create(data, MemoryUse::caches);
}

GridPtr derive_incrementally(const Derivation& known, const Grid& source, std::int32_t size,
                             const Deadline& deadline) {
  const Grid& other = *known.source;
  if (other.width() != source.width() || other.height() != source.height() ||
      other.diagonal() != source.diagonal() ||
      !std::ranges::equal(other.weights(), source.weights())) {
    return nullptr;
  }
  const std::vector<Rect> areas = areas_affected(other, source, size);
  if (areas.empty()) return known.grid;

  std::int64_t affected = 0;
  for (const Rect& area : areas) affected += std::int64_t{area.width} * area.height;
  if (affected > std::int64_t{source.width()} * source.height() / 4) return nullptr;
  constexpr std::int64_t kFewCells = 1 << 17;
  constexpr std::chrono::nanoseconds kPerCell{8};
  if (affected > kFewCells && !deadline.leaves(affected * kPerCell)) return nullptr;

  const TerrainRanks ranks(known.grid->weights());
  Patch patch;
  for (const Rect& area : areas) {
    append_differences(*known.grid, area, dearest_under(source, ranks, area, size), patch.runs);
  }
  return *known.grid->patched(patch, MemoryUse::caches);
}

}  // namespace gridpath
