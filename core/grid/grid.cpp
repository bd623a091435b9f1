#include "core/grid/grid.hpp"

#include <algorithm>
#include <array>
#include <string>

namespace gridpath {
namespace {

constexpr int kWordBits = 64;
using BitBlock = std::array<std::uint64_t, kWordBits>;

std::uint64_t next_serial() {
  static std::atomic<std::uint64_t> last = 0;
  return last.fetch_add(1, std::memory_order_relaxed) + 1;
}

// Swaps the off-diagonal quarters of ever smaller squares.
void transpose(BitBlock& block) {
  std::uint64_t low = 0x0000'0000'FFFF'FFFF;
  for (int half = kWordBits / 2; half > 0; half /= 2, low ^= low << half) {
    for (int row = 0; row < kWordBits; row = (row + half + 1) & ~half) {
      const std::uint64_t difference = ((block[row] >> half) ^ block[row + half]) & low;
      block[row] ^= difference << half;
      block[row + half] ^= difference;
    }
  }
}

// Leaves a band shared if the word is right already.
void store_word(BitPlane& plane, int line, int index, std::uint64_t bits) {
  if (plane.line(line).word(index) != bits) plane.writable_word(line, index) = bits;
}

void flip_bit(BitPlane& plane, int line, int at) {
  plane.writable_word(line, at / kWordBits) ^= std::uint64_t{1} << (at % kWordBits);
}

std::size_t labels_for(Diagonal rule) { return rule == Diagonal::always ? 1 : 0; }

}  // namespace

Grid::Palette::Palette(Legend from, MemoryUse use)
    : legend(std::move(from)), charge(use, legend.memory_bytes()) {
  weights.reserve(legend.size());
  for (const Terrain& terrain : legend.terrains()) weights.push_back(terrain.weight);
}

Expected<GridPtr> Grid::create(const GridData& data, MemoryUse use) {
  const std::string size = std::to_string(data.width) + "x" + std::to_string(data.height);
  const std::int64_t cells = std::int64_t{data.width} * data.height;
  if (data.width < 1 || data.height < 1) {
    return EngineError{ErrorKind::invalid_grid,
                       "a grid needs at least one cell, but this one is " + size};
  }
  if (data.width > kMaxSide || data.height > kMaxSide || cells > kMaxCells) {
    return EngineError{ErrorKind::too_large, "a " + size + " grid is over the limit of " +
                                                 std::to_string(kMaxSide) + " cells a side and " +
                                                 std::to_string(kMaxCells) + " in all"};
  }
  if (std::ssize(data.cells) != cells) {
    return EngineError{ErrorKind::invalid_grid, "a " + size + " grid has " + std::to_string(cells) +
                                                    " cells, not " +
                                                    std::to_string(data.cells.size())};
  }
  TerrainId highest = 0;
  for (const TerrainId id : data.cells) highest = std::max(highest, id);
  if (highest >= data.legend.size()) {
    return EngineError{ErrorKind::invalid_grid, "a cell holds a terrain that is not in the legend"};
  }
  return GridPtr(std::make_shared<Grid>(Key{}, data, use));
}

Expected<GridPtr> Grid::patched(const Patch& patch, MemoryUse use) const {
  const std::size_t terrains = (patch.legend ? *patch.legend : legend()).size();
  if (terrains < legend().size()) {
    return EngineError{ErrorKind::invalid_argument,
                       "a patch cannot take terrains out of the legend"};
  }
  for (const CellRun& run : patch.runs) {
    if (!contains(run.at) || run.length < 1 || run.length > width_ - run.at.x) {
      return EngineError{ErrorKind::out_of_bounds, "a patch writes outside the grid"};
    }
    if (run.terrain >= terrains) {
      return EngineError{ErrorKind::invalid_argument,
                         "a patch writes a terrain that is not in the legend"};
    }
  }
  return GridPtr(std::make_shared<Grid>(Key{}, *this, patch, use));
}

Grid::Grid(Key /*unused*/, const GridData& data, MemoryUse use)
    : width_(data.width),
      height_(data.height),
      diagonal_(data.diagonal),
      use_(use),
      serial_(next_serial()),
      palette_(std::make_shared<const Palette>(data.legend, use)),
      terrain_(height_, width_, use),
      rows_(height_, width_, use),
      columns_(width_, height_, use),
      counts_(legend().size()),
      charge_(use) {
  for (std::int32_t y = 0; y < height_; ++y) {
    std::copy_n(data.cells.data() + std::int64_t{y} * width_, width_, terrain_.writable_row(y));
  }
  for (const TerrainId id : data.cells) ++counts_[id];
  draw_bits();
  summarise();
  connectivity(diagonal_);
}

Grid::Grid(Key /*unused*/, const Grid& base, const Patch& patch, MemoryUse use)
    : width_(base.width_),
      height_(base.height_),
      diagonal_(base.diagonal_),
      use_(use),
      serial_(next_serial()),
      palette_(patch.legend ? std::make_shared<const Palette>(*patch.legend, use) : base.palette_),
      terrain_(base.terrain_, use),
      rows_(base.rows_, use),
      columns_(base.columns_, use),
      counts_(base.counts_),
      charge_(use) {
  ancestors_[0] = base.serial_;
  std::copy_n(base.ancestors_.begin(), ancestors_.size() - 1, ancestors_.begin() + 1);

  bool walls_moved = false;
  for (std::size_t id = 0; patch.legend && id < counts_.size(); ++id) {
    walls_moved |= counts_[id] > 0 && (weights()[id] == kWall) != (base.weights()[id] == kWall);
  }
  if (walls_moved) draw_bits();
  counts_.resize(legend().size());

  std::vector<std::uint32_t> dirty_tiles;
  for (const CellRun& run : patch.runs) write(run, dirty_tiles);
  std::ranges::sort(dirty_tiles);
  dirty_tiles.erase(std::unique(dirty_tiles.begin(), dirty_tiles.end()), dirty_tiles.end());
  summarise();

  for (const Diagonal rule : {Diagonal::never, Diagonal::always}) {
    if (walls_moved || !base.has_connectivity(rule)) continue;
    Labels& labels = labels_[labels_for(rule)];
    labels.value =
        std::make_unique<const Connectivity>(base.connectivity(rule), rows_, dirty_tiles, use);
    labels.ready.store(true, std::memory_order_release);
  }
  connectivity(diagonal_);
}

void Grid::write(const CellRun& run, std::vector<std::uint32_t>& dirty_tiles) {
  constexpr int kSide = Connectivity::kTileSide;
  const std::uint32_t first_tile = (run.at.y / kSide) * ((width_ + kSide - 1) / kSide);
  const bool opens = weights()[run.terrain] != kWall;
  TerrainId* row = terrain_.writable_row(run.at.y);
  for (std::int32_t x = run.at.x; x < run.at.x + run.length; ++x) {
    const TerrainId before = std::exchange(row[x], run.terrain);
    --counts_[before];
    if ((weights()[before] != kWall) == opens) continue;
    flip_bit(rows_, run.at.y, x);
    flip_bit(columns_, x, run.at.y);
    const std::uint32_t tile = first_tile + x / kSide;
    if (dirty_tiles.empty() || dirty_tiles.back() != tile) dirty_tiles.push_back(tile);
  }
  counts_[run.terrain] += run.length;
}

void Grid::draw_bits() {
  const std::span<const Weight> weight_by_id = weights();
  for (int top = 0; top < height_; top += kWordBits) {
    for (int left = 0; left < width_; left += kWordBits) {
      const int wide = std::min(kWordBits, width_ - left);
      BitBlock block{};
      for (int y = 0; y < std::min(kWordBits, height_ - top); ++y) {
        const TerrainId* cells = terrain_.row(top + y) + left;
        std::uint64_t bits = 0;
        for (int x = wide - 1; x >= 0; --x) bits = 2 * bits + (weight_by_id[cells[x]] != kWall);
        store_word(rows_, top + y, left / kWordBits, block[y] = bits);
      }
      transpose(block);
      for (int x = 0; x < wide; ++x) store_word(columns_, left + x, top / kWordBits, block[x]);
    }
  }
}

void Grid::summarise() {
  for (std::size_t id = 0; id < counts_.size(); ++id) {
    const Weight weight = weights()[id];
    if (counts_[id] == 0 || weight == kWall) continue;
    min_weight_ = open_cells_ == 0 ? weight : std::min(min_weight_, weight);
    max_weight_ = open_cells_ == 0 ? weight : std::max(max_weight_, weight);
    open_cells_ += counts_[id];
  }
  charge_.set(sizeof(*this) + counts_.size() * sizeof(counts_[0]));
}

const Connectivity& Grid::connectivity(Diagonal rule) const {
  Labels& labels = labels_[labels_for(rule)];
  if (!has_connectivity(rule)) {
    const std::lock_guard lock(labels.mutex);
    if (!labels.value) {
      labels.value = std::make_unique<const Connectivity>(rows_, width_, height_,
                                                          rule == Diagonal::always, use_);
      labels.ready.store(true, std::memory_order_release);
    }
  }
  return *labels.value;
}

bool Grid::has_connectivity(Diagonal rule) const {
  return labels_[labels_for(rule)].ready.load(std::memory_order_acquire);
}

bool Grid::connected(Point a, Point b, Diagonal rule) const {
  if (!open(a) || !open(b)) return false;
  const Connectivity& labels = connectivity(rule);
  return labels.label(a) == labels.label(b);
}

std::size_t Grid::memory_bytes() const {
  std::size_t bytes = charge_.bytes() + palette_->charge.bytes() + terrain_.memory_bytes() +
                      rows_.memory_bytes() + columns_.memory_bytes();
  for (const Diagonal rule : {Diagonal::never, Diagonal::always}) {
    if (has_connectivity(rule)) bytes += connectivity(rule).memory_bytes();
  }
  return bytes;
}

}  // namespace gridpath
