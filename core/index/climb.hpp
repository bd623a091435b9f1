// One half of a query: the search from a cell up the hierarchy to the core. It is scratch, reused
// by a thread for query after query on any index.
#pragma once

#include <span>
#include <vector>

#include "core/index/hierarchy.hpp"

namespace gridpath::indexing {

struct Reached {
  NodeId node = kNoNode;
  Cost distance = kFar;
};

class Climb {
 public:
  // Forgets the last climb and joins the open cell to the graph. It only starts the loads that
  // run() will need, so start both climbs of a query before running either.
  void start(const Hierarchy& hierarchy, Side side, Point cell);

  // Finds the gates, and every node on the way up to the labelled band.
  void run();

  // Adds the labels' hubs to below_core(). They matter only to a climb whose box overlaps this one.
  void add_hubs();

  std::span<const Reached> gates() const { return gates_; }
  std::span<const NodeId> below_core() const { return below_core_; }
  const Box& box() const { return box_; }
  Cost distance(NodeId node) const { return slots_[node].distance; }

  // Appends the arcs that led to `node`, the last one first, and returns the seed that they left.
  NodeId retrace(NodeId node, std::vector<LinkId>& arcs) const;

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
  void add_gates();

  const Hierarchy* hierarchy_ = nullptr;
  Side side_ = kForward;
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
