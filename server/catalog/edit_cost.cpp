#include "server/catalog/edit_cost.hpp"

#include <algorithm>

#include "core/query/work.hpp"
#include "server/catalog/patches.hpp"

namespace gridpath::service {
namespace {

// How much a list of passages names, and how much of the grid's own it makes a copy of.
struct PassageSize {
  std::size_t links = 0;
  std::size_t barriers = 0;
  std::size_t links_refiled = 0;
  std::size_t bytes_copied = 0;
};

PassageSize measure_passages(const Grid& grid, const PassageEdits& edits) {
  constexpr std::size_t kBuckets = 64;
  PassageSize size{edits.links.size() + edits.remove_links.size(),
                   edits.barriers.size() + edits.remove_barriers.size()};
  size.links_refiled = link_count_of(grid) * std::min(2 * size.links, kBuckets) / kBuckets;

  // Each of a passage's two cells is in a band of rows: of bits for links, of bytes for barriers.
  const std::size_t bands = 2 * std::max<std::size_t>(4096, grid.width());
  const std::size_t cells = grid.bounds().area();
  size.bytes_copied =
      std::min(bands * size.links, cells / 8) + std::min(bands * size.barriers, cells);
  return size;
}

double work_on_passages(const Grid& grid, const PassageEdits& edits) {
  constexpr std::size_t kPerLink = 2048;
  constexpr std::size_t kPerBarrier = 256;
  constexpr std::size_t kPerLinkRefiled = 64;
  const PassageSize size = measure_passages(grid, edits);
  const std::size_t work = kPerLink * size.links + kPerBarrier * size.barriers +
                           kPerLinkRefiled * size.links_refiled + size.bytes_copied / 2;
  return static_cast<double>(work);
}

// A grid that has just lost its last link or barrier has no labels, and its next edit makes them.
double work_on_labels(const Grid& grid) {
  if (!grid.has_plain_steps()) return 0;
  return work_of_pass(static_cast<double>(grid.cells_to_label(grid.diagonal()))).uninterrupted;
}

}  // namespace

// The first link or barrier makes the grid need labels of another kind.
std::size_t bytes_to_edit(const Grid& grid, const PassageEdits& passages) {
  constexpr std::size_t kPerLink = 512;
  constexpr std::size_t kPerBarrier = 96;
  constexpr std::size_t kPerLinkRefiled = 96;
  const PassageSize size = measure_passages(grid, passages);
  std::size_t bytes = kPerLink * size.links + kPerBarrier * size.barriers +
                      kPerLinkRefiled * size.links_refiled + size.bytes_copied;
  for (const LinkEdit& link : passages.links) bytes += 3 * link.id.size();
  const bool adds = !passages.links.empty() || !passages.barriers.empty();
  return bytes + (adds && grid.has_plain_steps() ? grid.bounds().area() / 2 : 0);
}

// The rows that edits touch are copied twice: into a draft, and into the next version. A new legend
// may redraw both bitmaps.
std::size_t bytes_to_edit(const Grid& grid, const EditList& list, const EditSize& size) {
  return 2 * sizeof(TerrainId) * size.copied +
         (list.legend.empty() ? 0 : grid.bounds().area() / 2) + bytes_to_edit(grid, list.passages);
}

Work work_to_edit(const Grid& grid, const EditList& list, const EditSize& size) {
  constexpr double kPerCellChanged = 8;
  constexpr double kPerEdit = 64;
  constexpr double kPerTerrain = 256;
  const double work = kPerCellChanged * static_cast<double>(std::min(size.written, size.copied)) +
                      static_cast<double>(size.copied) +
                      kPerEdit * static_cast<double>(list.edits.size()) +
                      kPerTerrain * static_cast<double>(grid.legend().size() + list.legend.size()) +
                      (list.legend.empty() ? 0 : work_of_pass(grid).uninterrupted) +
                      work_on_passages(grid, list.passages) + work_on_labels(grid);
  return {work, work};
}

}  // namespace gridpath::service
