#include "core/index/climb.hpp"

#include <algorithm>
#include <array>

namespace gridpath::indexing {

Climb& thread_climb(Side side) {
  thread_local std::array<Climb, 2> climbs;
  return climbs[side];
}

void Climb::reset(const Hierarchy& hierarchy) {
  for (const NodeId node : below_core_) slots_[node].distance = kFar;
  for (const Reached& gate : gates_) slots_[gate.node].distance = kFar;
  below_core_.clear();
  labelled_.clear();
  waiting_.clear();

  // Room for a huge index is given back once the thread has long been working on small ones.
  constexpr std::size_t kAlwaysKept = 1 << 16;
  constexpr std::uint32_t kPatience = 10'000;
  const std::size_t needed = hierarchy.node_count();
  oversized_uses_ = slots_.size() > 4 * needed + kAlwaysKept ? oversized_uses_ + 1 : 0;
  gates_ = {};
  if (slots_.size() < needed || oversized_uses_ > kPatience) {
    slots_ = std::vector<Slot>(needed);
    charge_.set(bytes_of(slots_));
  }
  if (gate_space_.size() <= hierarchy.core.size()) gate_space_.resize(hierarchy.core.size() + 1);
  gates_ = {gate_space_.data(), 0};
}

inline void Climb::reach(NodeId node, const Slot& offer) {
  Slot& slot = slots_[node];
  if (offer.distance >= slot.distance) return;
  if (slot.distance == kFar) {
    if (hierarchy_->in_core(node)) {
      gates_ = {gates_.data(), gates_.size() + 1};
      gates_.back().node = node;
    } else if (node < hierarchy_->labelled_end) {
      __builtin_prefetch(&hierarchy_->label(side_, node));
      below_core_.push_back(node);
      labelled_.push_back(node);
    } else {
      below_core_.push_back(node);
      waiting_.push_back(node);
      std::ranges::push_heap(waiting_);
    }
  }
  slot = offer;
}

void Climb::start(const Hierarchy& hierarchy, Side side, Point cell) {
  reset(hierarchy);
  hierarchy_ = &hierarchy;
  side_ = side;
  for (const Seed& seed : hierarchy.joiner->seeds(cell, seeds_)) reach(seed.node, {seed.cost});
}

void Climb::run() {
  climb_arcs();
  add_gates();
}

// Arcs lead to lower numbers, so the highest number that waits has its final distance.
void Climb::climb_arcs() {
  const Arcs& arcs = hierarchy_->arcs(side_);
  while (!waiting_.empty()) {
    std::ranges::pop_heap(waiting_);
    const NodeId node = waiting_.back();
    waiting_.pop_back();
    if (hierarchy_->is_detour(side_, node, [&](NodeId n) { return distance(n); })) continue;
    const Cost so_far = distance(node);
    arcs.links.each(arcs.of(node), [&](LinkId arc, NodeId next, Cost cost) {
      reach(next, {so_far + cost, node, arc});
    });
  }
}

void Climb::add_gates() {
  const Links& entries = hierarchy_->labels(side_).entries;
  box_ = {};
  for (const NodeId node : labelled_) {
    const Label& label = hierarchy_->label(side_, node);
    entries.prefetch(label.first_gate);
    box_.add(label.box);
  }

  // The hottest loop of a query. Its comparisons are unpredictable, so it has no branches.
  Slot* const slots = slots_.data();
  Reached* end = gates_.data() + gates_.size();
  for (const NodeId node : labelled_) {
    const Cost so_far = distance(node);
    entries.each(hierarchy_->label(side_, node).gates(), [&](LinkId entry, NodeId gate, Cost cost) {
      Slot ignored;
      const Cost old = slots[gate].distance;
      end->node = gate;
      end += old == kFar;
      Slot* const target = so_far + cost < old ? &slots[gate] : &ignored;
      *target = {so_far + cost, node, entry | kEntry};
    });
  }
  gates_ = {gates_.data(), end};
  for (Reached& gate : gates_) gate.distance = distance(gate.node);
}

void Climb::add_hubs() {
  const Links& entries = hierarchy_->labels(side_).entries;
  for (const NodeId node : labelled_) {
    const Cost so_far = distance(node);
    entries.each(hierarchy_->label(side_, node).hubs(), [&](LinkId entry, NodeId hub, Cost cost) {
      Slot& slot = slots_[hub];
      if (so_far + cost >= slot.distance) return;
      if (slot.distance == kFar) below_core_.push_back(hub);
      slot = {so_far + cost, node, entry | kEntry};
    });
  }
}

NodeId Climb::retrace(NodeId node, std::vector<LinkId>& arcs) const {
  const std::vector<Way>& ways = hierarchy_->labels(side_).ways;
  for (; slots_[node].from != kNoNode; node = slots_[node].from) {
    const LinkId link = slots_[node].link;
    if ((link & kEntry) == 0) {
      arcs.push_back(link);
      continue;
    }
    const std::size_t before = arcs.size();
    for (LinkId entry = link & ~kEntry; entry != kNoLink; entry = ways[entry].rest) {
      arcs.push_back(ways[entry].arc);
    }
    std::ranges::reverse(std::span(arcs).subspan(before));
  }
  return node;
}

}  // namespace gridpath::indexing
