// What each corner sees, filed under 8x8 blocks of cells, so that connecting a cell to the subgoal
// graph reads one short list and scans no ground.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/grid/movement.hpp"
#include "core/index/graph/graph.hpp"

namespace gridpath::indexing {

class Blocks {
 public:
  static constexpr int kCells = 64;

  explicit Blocks(const Grid& grid)
      : wide_((grid.width() + 7) / 8), count_(wide_ * ((grid.height() + 7) / 8)) {}

  std::uint32_t count() const { return count_; }
  std::uint32_t of(Point p) const { return (p.y >> 3) * wide_ + (p.x >> 3); }
  static int bit(Point p) { return (p.y & 7) * 8 + (p.x & 7); }
  static Point offset(int bit) { return {bit & 7, bit >> 3}; }
  Point origin(std::uint32_t block) const {
    return Point{static_cast<int>(block % wide_), static_cast<int>(block / wide_)} * 8;
  }

 private:
  std::uint32_t wide_;
  std::uint32_t count_;
};

// The cells of one block that one corner sees.
struct View {
  std::uint64_t cells = 0;
  NodeId node = kNoNode;
  PackedPoint corner;
};

struct Views {
  Blocks blocks;
  Cost straight = 0;  // A step, in the graph's costs.
  Cost saving = 0;    // What a diagonal step saves on two of those.
  bool has_links = false;
  std::vector<std::uint32_t> first;  // By block, and one more.
  std::vector<View> all;

  std::span<const View> of(std::uint32_t block) const {
    return {all.data() + first[block], all.data() + first[block + 1]};
  }

  // Over open ground; and what no route is cheaper than.
  Cost length(Point from, Point to) const {
    const auto dx = static_cast<Cost>(std::abs(to.x - from.x));
    const auto dy = static_cast<Cost>(std::abs(to.y - from.y));
    return (dx + dy) * straight - std::min(dx, dy) * saving;
  }
  Cost at_least(Point from, Point to) const { return has_links ? 0 : length(from, to); }
};

// The positions of the items whose `cells` hold this cell. It has no branch on that, since each
// would be a coin toss.
template <class Item>
std::span<const std::uint32_t> pick(std::span<const Item> items, Point cell,
                                    std::vector<std::uint32_t>& buffer) {
  if (buffer.size() < items.size()) buffer.resize(items.size());
  std::uint32_t* end = buffer.data();
  for (std::uint32_t i = 0; i < items.size(); ++i) {
    *end = i;
    end += items[i].cells >> Blocks::bit(cell) & 1;
  }
  return {buffer.data(), end};
}

}  // namespace gridpath::indexing
