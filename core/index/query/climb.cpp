#include "core/index/query/climb.hpp"

#include <algorithm>
#include <array>

namespace gridpath::indexing {

namespace {

template <class T>
void prefetch(std::span<const T> items) {
  constexpr std::size_t kCacheLine = 64;
  const std::span<const std::byte> bytes = std::as_bytes(items);
  for (std::size_t at = 0; at < bytes.size(); at += kCacheLine) __builtin_prefetch(&bytes[at]);
}

}  // namespace

Climb& thread_climb(Side side) {
  thread_local std::array<Climb, 2> climbs;
  return climbs[side];
}

void Climb::reset(const Hierarchy& hierarchy) {
  for (const NodeId node : below_core_) slots_[node].distance = kFar;
  if (approaches_.empty()) {
    for (const Reached& gate : gates_) slots_[gate.node].distance = kFar;
  }
  approaches_ = {};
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
  cell_ = cell;
  if (hierarchy.block_labels) {
    const std::uint32_t block = hierarchy.joiner->views()->blocks.of(cell);
    approaches_ = hierarchy.block_labels->of(block);
    box_ = hierarchy.block_labels->blocks[block].box;
    prefetch(approaches_);
    return;
  }
  seeds_.clear();
  hierarchy.joiner->add_seeds(cell, seeds_);
  for (const Seed& seed : seeds_) reach(seed.node, {seed.cost});
}

void Climb::find_gates() {
  if (hierarchy_->block_labels) return read_gates();
  climb_arcs();
  merge_gates();
}

void Climb::read_gates() {
  const Views& views = *hierarchy_->joiner->views();
  Reached* end = gates_.data();
  for (const std::uint32_t i : pick(approaches_, cell_, picked_)) {
    const Approach& approach = approaches_[i];
    *end++ = {approach.gate, i, views.length(cell_, approach.corner.point()) + approach.cost};
  }
  gates_ = {gates_.data(), end};
}

// Arcs lead to lower numbers, so the highest number that waits has its final distance.
void Climb::climb_arcs() {
  const Arcs& arcs = hierarchy_->arcs(side_);
  while (!waiting_.empty()) {
    std::ranges::pop_heap(waiting_);
    const NodeId node = waiting_.back();
    waiting_.pop_back();
    if (is_detour(node)) continue;
    const Cost so_far = distance(node);
    arcs.links.each(arcs.of(node), [&](LinkId arc, NodeId next, Cost cost) {
      reach(next, {so_far + cost, node, arc});
    });
  }
}

// "Stall on demand": a node that is reached as cheaply from above need not be climbed from.
bool Climb::is_detour(NodeId node) const {
  const Arcs& down = hierarchy_->arcs(other(side_));
  Cost best = kFar;
  down.links.each(down.of(node), [&](LinkId, NodeId above, Cost cost) {
    best = std::min(best, distance(above) + cost);
  });
  return best <= distance(node);
}

void Climb::merge_gates() {
  const Links& entries = hierarchy_->labels(side_).entries;
  box_ = {};
  for (const NodeId node : labelled_) {
    const Label& label = hierarchy_->label(side_, node);
    entries.prefetch(label.first_gate);
    box_.add(label.box);
  }

  // These comparisons are unpredictable, so the loop has no branches.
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

void Climb::add_promising_seeds(Point other_end, Cost bound) {
  const Views& views = *hierarchy_->joiner->views();
  const std::span<const View> seen = views.of(views.blocks.of(cell_));
  for (const std::uint32_t i : pick(seen, cell_, picked_)) {
    const View& view = seen[i];
    const Cost cost = views.length(cell_, view.place.point());
    const bool promising = cost + views.length(view.place.point(), other_end) < bound;
    if (promising && !hierarchy_->in_core(view.node)) reach(view.node, {cost});
  }
}

void Climb::find_hubs(Point other_end, Cost bound) {
  if (hierarchy_->block_labels) add_promising_seeds(other_end, bound);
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

Point Climb::retrace(NodeId node, std::vector<LinkId>& arcs) const {
  if (hierarchy_->block_labels && hierarchy_->in_core(node)) {
    const Approach& approach =
        approaches_[std::ranges::find(gates_, node, &Reached::node)->approach];
    retrace_entry(approach.entry, arcs);
    return approach.corner.point();
  }
  for (; slots_[node].from != kNoNode; node = slots_[node].from) {
    const LinkId link = slots_[node].link;
    if ((link & kEntry) == 0) {
      arcs.push_back(link);
    } else {
      retrace_entry(link & ~kEntry, arcs);
    }
  }
  return hierarchy_->places[node].point();
}

void Climb::retrace_entry(LinkId entry, std::vector<LinkId>& arcs) const {
  const std::vector<Way>& ways = hierarchy_->labels(side_).ways;
  const std::size_t before = arcs.size();
  for (; entry != kNoLink; entry = ways[entry].rest) arcs.push_back(ways[entry].arc);
  std::ranges::reverse(std::span(arcs).subspan(before));
}

}  // namespace gridpath::indexing
