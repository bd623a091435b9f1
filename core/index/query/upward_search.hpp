// One half of a query: the search from a cell up the hierarchy to the core. It is scratch, reused
// by a thread for query after query on any index.
#pragma once

#include <span>
#include <vector>

#include "core/index/hierarchy.hpp"

namespace gridpath::indexing {

struct Reached {
  NodeId node = kNoNode;
  std::uint32_t block_entry = 0;  // Its position in the block's label, if it came from one.
  Cost distance = kInfinity;
};

class UpwardSearch {
 public:
  // Begins a new search from an open cell. It prefetches for find_access_nodes(), so start both
  // searches of a query before going on with either.
  void start(const Hierarchy& hierarchy, Side side, Point cell);

  // Begins a backward search from the open cells of all `goals` at once, for a start that is in
  // none of them. Its distances include Connector::arrival_cost().
  void start(const Grid& grid, const Hierarchy& hierarchy, std::span<const Box> goals);

  // Finds the access nodes, and every unlabelled node on the way.
  void find_access_nodes();

  // Adds the hubs to below_core(). They matter only to an upward search whose box overlaps this
  // one. Those that cannot be on a route to `other_end` for less than `bound` may be left out.
  void find_hubs(Box other_end = {}, Cost bound = kInfinity);

  std::span<const Reached> access_nodes() const { return access_nodes_; }
  std::span<const NodeId> below_core() const { return below_core_; }
  const Box& box() const { return box_; }
  Cost distance(NodeId node) const { return slots_[node].distance; }

  // Appends the arcs that led to `node`, the last one first, and returns where they began.
  Point retrace(NodeId node, std::vector<EntryId>& arcs) const;

  // The cell of `goals` from which `node` was reached.
  Point goal_of(NodeId node) const;

 private:
  // Set in Slot::via for an entry of a label, and clear for an arc.
  static constexpr EntryId kInLabel = EntryId{1} << 31;

  struct Slot {
    Cost distance = kInfinity;
    NodeId from = kNoNode;
    EntryId via = kNoEntry;  // For a seed of `goals`, its cell.
  };

  void reset(const Hierarchy& hierarchy);
  void reach(NodeId node, const Slot& offer);
  void relax_arcs();
  bool is_stalled(NodeId node) const;
  void merge_labels();
  void read_block_label();
  void add_promising_seeds(Box other_end, Cost bound);
  void read_block_labels_of_goals();
  void add_subgoals_of_goals(Box other_end, Cost bound);
  void retrace_entry(EntryId entry, std::vector<EntryId>& arcs) const;

  const Hierarchy* hierarchy_ = nullptr;
  Side side_ = kForward;
  const BlockLabels* blocks_ = nullptr;
  Point cell_;
  std::span<const Box> goals_;  // In place of cell_, unless empty.
  std::span<const BlockEntry> block_entries_;
  std::vector<std::uint32_t> picked_;
  std::vector<Slot> slots_;  // By node.
  std::vector<Seed> seeds_;
  std::vector<NodeId> waiting_;   // A heap of the unlabelled nodes still to leave.
  std::vector<NodeId> labelled_;  // Those that a seed or an arc reached.
  std::vector<NodeId> below_core_;
  std::vector<Reached> access_space_;  // Room for the whole core, and one more.
  std::span<Reached> access_nodes_;
  Box box_;
  std::uint32_t oversized_uses_ = 0;
  MemoryCharge charge_{MemoryUse::scratch};
};

// The calling thread's scratch.
UpwardSearch& thread_search(Side side);

// All that is needed of a cell for its distances to cells far from it.
struct AccessLabel {
  Point cell;
  std::vector<Reached> nodes;  // Its access nodes, less those that others dominate.
  Box box;                     // Round what its search reaches below the core.

  // Runs thread_search(side) as far as find_access_nodes().
  void find(const Hierarchy& hierarchy, Side side, Point from);
};

}  // namespace gridpath::indexing
