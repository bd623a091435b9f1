// The gates of every cell of a corner graph, worked out in advance and filed by block. A cell in
// the open sees dozens of corners. Merging their labels is most of a query's work, and leaves about
// three times the gates that the cell needs, so nine times the reads of the table.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/index/graph/views.hpp"
#include "core/index/tables/labels.hpp"

namespace gridpath::indexing {

// The cells of one block that need a gate, and reach it through the same corner.
struct Approach {
  std::uint64_t cells = 0;
  Place corner;
  std::uint32_t cost = 0;  // From the corner to the gate.
  NodeId gate = kNoNode;
  LinkId entry = kNoLink;  // In the corner's label, unless the corner is the gate.
};

struct BlockLabels {
  struct Block {
    std::uint32_t first = 0;
    Box box;  // Round the labels of all the corners that see into the block.
  };

  std::vector<Block> blocks;  // And one more.
  std::vector<Approach> approaches;

  std::span<const Approach> of(std::uint32_t block) const {
    return {approaches.data() + blocks[block].first, approaches.data() + blocks[block + 1].first};
  }
  std::size_t memory_bytes() const { return bytes_of(blocks) + bytes_of(approaches); }
};

// Nothing unless the hierarchy is of corners and all labelled, and the budgets allow.
std::optional<BlockLabels> label_blocks(const Hierarchy& hierarchy, std::size_t max_bytes,
                                        BuildControl& control);

}  // namespace gridpath::indexing
