// One half of a query: the search from a cell up the hierarchy to the core. It is scratch, reused
// by a thread for query after query on any index.
#pragma once

#include <span>
#include <vector>

#include "core/index/hierarchy.hpp"

namespace gridpath::indexing {

struct Reached {
  NodeId node = kNoNode;
  std::uint32_t approach = 0;  // Its position in the block's label, if it came from one.
  Cost distance = kFar;
};

class Climb {
 public:
  // Forgets the last climb and begins one from an open cell. It starts the loads that find_gates()
  // will need, so start both climbs of a query before going on with either.
  void start(const Hierarchy& hierarchy, Side side, Point cell);

  // Finds the gates, and every unlabelled node on the way.
  void find_gates();

  // Adds the hubs to below_core(). They matter only to a climb whose box overlaps this one. Those
  // that cannot be on a route to `other_end` for less than `bound` may be left out.
  void find_hubs(Point other_end = {}, Cost bound = kFar);

  std::span<const Reached> gates() const { return gates_; }
  std::span<const NodeId> below_core() const { return below_core_; }
  const Box& box() const { return box_; }
  Cost distance(NodeId node) const { return slots_[node].distance; }

  // Appends the arcs that led to `node`, the last one first, and returns where they began.
  Point retrace(NodeId node, std::vector<LinkId>& arcs) const;

 private:
  // Marks a link as an entry of a label. Other links are arcs.
  static constexpr LinkId kEntry = LinkId{1} << 31;

  struct Slot {
    Cost distance = kFar;
    NodeId from = kNoNode;
    LinkId link = kNoLink;
  };

  void reset(const Hierarchy& hierarchy);
  void reach(NodeId node, const Slot& offer);
  void climb_arcs();
  bool is_detour(NodeId node) const;
  void merge_gates();
  void read_gates();
  void add_promising_seeds(Point other_end, Cost bound);
  void retrace_entry(LinkId entry, std::vector<LinkId>& arcs) const;

  const Hierarchy* hierarchy_ = nullptr;
  Side side_ = kForward;
  Point cell_;
  std::span<const Approach> approaches_;
  std::vector<std::uint32_t> picked_;
  std::vector<Slot> slots_;  // By node.
  std::vector<Seed> seeds_;
  std::vector<NodeId> waiting_;   // A heap of the unlabelled nodes still to leave.
  std::vector<NodeId> labelled_;  // Those that a seed or an arc reached.
  std::vector<NodeId> below_core_;
  std::vector<Reached> gate_space_;  // Room for the whole core, and one more.
  std::span<Reached> gates_;
  Box box_;
  std::uint32_t oversized_uses_ = 0;
  MemoryCharge charge_{MemoryUse::scratch};
};

// The calling thread's scratch.
Climb& thread_climb(Side side);

}  // namespace gridpath::indexing
