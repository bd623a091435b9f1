#include "server/catalog/patches.hpp"

#include <algorithm>
#include <iterator>

#include "core/grid/difference.hpp"

namespace gridpath::service {
namespace {

template <class Item>
void move_onto(std::vector<Item>& whole, std::vector<Item>& next) {
  if (whole.empty()) return whole.swap(next);
  std::ranges::move(next, std::back_inserter(whole));
}

void add_changed_runs(const Grid& from, const Grid& to, std::int32_t y,
                      std::vector<CellRun>& runs) {
  constexpr std::int32_t kStretch = 32;
  const auto before = from.terrain_row(y);
  const auto after = to.terrain_row(y);
  if (std::equal(before.data(), before.data() + before.size(), after.data())) return;
  for (std::int32_t x = 0; x < to.width(); ++x) {
    while (x % kStretch == 0 && x + kStretch < to.width() &&
           std::equal(&before[x], &before[x + kStretch], &after[x])) {
      x += kStretch;
    }
    if (before[x] == after[x]) continue;
    const std::int32_t start = x;
    while (x + 1 < to.width() && after[x + 1] == after[start]) ++x;
    runs.push_back({{start, y}, x - start + 1, after[start]});
  }
}

// About how many runs, links and barred cells a patch of the snapshot's size would hold.
std::size_t items_in_snapshot(const Grid& grid) {
  return 64 + grid.bounds().area() / 32 + link_count_of(grid) + 2 * barrier_count_of(grid);
}

}  // namespace

void extend(Patch& whole, Patch next) {
  if (next.legend) whole.legend = std::move(next.legend);
  if (next.diagonal) whole.diagonal = next.diagonal;
  if (next.diagonal_cost) whole.diagonal_cost = next.diagonal_cost;
  move_onto(whole.runs, next.runs);
  move_onto(whole.links, next.links);
  move_onto(whole.barriers, next.barriers);
}

std::size_t memory_bytes_of(const Patch& patch) {
  return (patch.legend ? patch.legend->memory_bytes() : 0) + patch.runs.size() * sizeof(CellRun) +
         patch.links.size() * (sizeof(LinkChange) + sizeof(Link)) +
         patch.barriers.size() * sizeof(BarrierChange);
}

// Its own tables of rows, and a band of cells and two of bits for each thing that is written.
std::size_t bytes_to_patch(const Grid& grid, const Patch& patch) {
  constexpr std::size_t kBytesPerLine = 32;
  constexpr std::size_t kBytesPerWrite = 3 << 12;
  const std::size_t writes = patch.runs.size() + patch.links.size() + patch.barriers.size();
  return std::min(grid.memory_bytes(), kBytesPerLine * (grid.width() + grid.height()) +
                                           kBytesPerWrite * writes + memory_bytes_of(patch));
}

std::optional<Patch> patch_between(const Grid& from, const Grid& to) {
  Patch patch{.links = Links::difference(from.links(), to.links()),
              .barriers = barrier_changes(from, to)};
  if (&from.legend() != &to.legend() && from.legend() != to.legend())
    patch.legend = std::make_shared<const Legend>(to.legend());
  if (from.diagonal() != to.diagonal()) patch.diagonal = to.diagonal();
  if (const DiagonalCost cost = to.geometry().diagonal_cost;
      cost != from.geometry().diagonal_cost) {
    patch.diagonal_cost = cost;
  }
  const auto is_too_long = [&patch, most = items_in_snapshot(to)] {
    return patch.runs.size() + patch.links.size() + patch.barriers.size() > most;
  };
  for (std::int32_t y = 0; y < to.height(); ++y) {
    if (from.terrain_row(y).data() == to.terrain_row(y).data() || to.lattice().is_gap(y)) continue;
    add_changed_runs(from, to, y, patch.runs);
    if (is_too_long()) break;
  }
  if (is_too_long()) return std::nullopt;
  return patch;
}

}  // namespace gridpath::service
