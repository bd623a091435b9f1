// The access nodes of every cell of a subgoal graph, worked out in advance and filed by block. A
// cell in the open sees dozens of corners. Merging their labels is most of a query's work, and
// leaves about three times the access nodes that the cell needs, so nine times the reads of the
// table.
#pragma once

#include <span>
#include <vector>

#include "core/index/graph/views.hpp"
#include "core/index/tables/labels.hpp"

namespace gridpath::indexing {

// The cells of one block that need an access node, and reach it through the same corner.
struct BlockEntry {
  std::uint64_t cells = 0;
  PackedPoint corner;
  std::uint32_t cost = 0;  // From the corner to the access node.
  NodeId access = kNoNode;
  EntryId entry = kNoEntry;  // In the corner's label, unless the corner is the access node.
};

struct BlockLabels {
  struct Block {
    std::uint32_t first = 0;
    Box box;  // Round the labels of all the corners that see into the block.
  };

  std::vector<Block> blocks;  // And one more.
  std::vector<BlockEntry> entries;

  std::span<const BlockEntry> of(std::uint32_t block) const {
    return {entries.data() + blocks[block].first, entries.data() + blocks[block + 1].first};
  }
  std::size_t memory_bytes() const { return bytes_of(blocks) + bytes_of(entries); }
};

// One for each upward graph. None unless the hierarchy is of corners and all labelled, and the
// budgets allow.
std::vector<BlockLabels> label_blocks(const Hierarchy& hierarchy, std::size_t max_bytes,
                                      BuildControl& control);

}  // namespace gridpath::indexing
