#include "core/index/query/upward_search.hpp"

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

UpwardSearch& thread_search(Side side) {
  thread_local std::array<UpwardSearch, 2> searches;
  return searches[side];
}

void UpwardSearch::reset(const Hierarchy& hierarchy) {
  for (const NodeId node : below_core_) slots_[node].distance = kInfinity;
  if (block_entries_.empty()) {
    for (const Reached& access : access_nodes_) slots_[access.node].distance = kInfinity;
  }
  block_entries_ = {};
  below_core_.clear();
  labelled_.clear();
  waiting_.clear();

  // Room for a huge index is given back once the thread has long been working on small ones.
  constexpr std::size_t kAlwaysKept = 1 << 16;
  constexpr std::uint32_t kPatience = 10'000;
  const std::size_t needed = hierarchy.node_count();
  oversized_uses_ = slots_.size() > 4 * needed + kAlwaysKept ? oversized_uses_ + 1 : 0;
  access_nodes_ = {};
  if (slots_.size() < needed || oversized_uses_ > kPatience) {
    slots_ = std::vector<Slot>(needed);
    charge_.set(bytes_of(slots_));
  }
  if (access_space_.size() <= hierarchy.core.size())
    access_space_.resize(hierarchy.core.size() + 1);
  access_nodes_ = {access_space_.data(), 0};
}

inline void UpwardSearch::reach(NodeId node, const Slot& offer) {
  Slot& slot = slots_[node];
  if (offer.distance >= slot.distance) return;
  if (slot.distance == kInfinity) {
    if (hierarchy_->in_core(node)) {
      access_nodes_ = {access_nodes_.data(), access_nodes_.size() + 1};
      access_nodes_.back().node = node;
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

void UpwardSearch::start(const Hierarchy& hierarchy, Side side, Point cell) {
  reset(hierarchy);
  hierarchy_ = &hierarchy;
  side_ = side;
  cell_ = cell;
  if (hierarchy.block_labels) {
    const std::uint32_t block = hierarchy.connector->views()->blocks.of(cell);
    block_entries_ = hierarchy.block_labels->of(block);
    box_ = hierarchy.block_labels->blocks[block].box;
    prefetch(block_entries_);
    return;
  }
  seeds_.clear();
  hierarchy.connector->add_seeds(cell, seeds_);
  for (const Seed& seed : seeds_) reach(seed.node, {seed.cost});
}

void UpwardSearch::find_access_nodes() {
  if (hierarchy_->block_labels) return read_block_label();
  relax_arcs();
  merge_labels();
}

void UpwardSearch::read_block_label() {
  const Views& views = *hierarchy_->connector->views();
  Reached* end = access_nodes_.data();
  for (const std::uint32_t i : pick(block_entries_, cell_, picked_)) {
    const BlockEntry& entry = block_entries_[i];
    *end++ = {entry.access, i, views.length(cell_, entry.corner.point()) + entry.cost};
  }
  access_nodes_ = {access_nodes_.data(), end};
}

// Arcs lead to lower numbers, so the highest number that waits has its final distance.
void UpwardSearch::relax_arcs() {
  const Arcs& arcs = hierarchy_->arcs(side_);
  while (!waiting_.empty()) {
    std::ranges::pop_heap(waiting_);
    const NodeId node = waiting_.back();
    waiting_.pop_back();
    if (is_stalled(node)) continue;
    const Cost so_far = distance(node);
    arcs.heads.each(arcs.of(node), [&](EntryId arc, NodeId next, Cost cost) {
      reach(next, {so_far + cost, node, arc});
    });
  }
}

// "Stall on demand": a node that is reached as cheaply from above is not expanded.
bool UpwardSearch::is_stalled(NodeId node) const {
  const Arcs& down = hierarchy_->arcs(other(side_));
  Cost best = kInfinity;
  down.heads.each(down.of(node), [&](EntryId, NodeId above, Cost cost) {
    best = std::min(best, distance(above) + cost);
  });
  return best <= distance(node);
}

void UpwardSearch::merge_labels() {
  const NodeCosts& entries = hierarchy_->labels(side_).entries;
  box_ = {};
  for (const NodeId node : labelled_) {
    const Label& label = hierarchy_->label(side_, node);
    entries.prefetch(label.first_access);
    box_.add(label.box);
  }

  // These comparisons are unpredictable, so the loop has no branches.
  Slot* const slots = slots_.data();
  Reached* end = access_nodes_.data() + access_nodes_.size();
  for (const NodeId node : labelled_) {
    const Cost so_far = distance(node);
    entries.each(hierarchy_->label(side_, node).access_nodes(),
                 [&](EntryId entry, NodeId access, Cost cost) {
                   Slot ignored;
                   const Cost old = slots[access].distance;
                   end->node = access;
                   end += old == kInfinity;
                   Slot* const target = so_far + cost < old ? &slots[access] : &ignored;
                   *target = {so_far + cost, node, entry | kInLabel};
                 });
  }
  access_nodes_ = {access_nodes_.data(), end};
  for (Reached& access : access_nodes_) access.distance = distance(access.node);
}

void UpwardSearch::add_promising_seeds(Point other_end, Cost bound) {
  const Views& views = *hierarchy_->connector->views();
  const std::span<const View> seen = views.of(views.blocks.of(cell_));
  for (const std::uint32_t i : pick(seen, cell_, picked_)) {
    const View& view = seen[i];
    const Cost cost = views.length(cell_, view.corner.point());
    const bool promising = cost + views.length(view.corner.point(), other_end) < bound;
    if (promising && !hierarchy_->in_core(view.node)) reach(view.node, {cost});
  }
}

void UpwardSearch::find_hubs(Point other_end, Cost bound) {
  if (hierarchy_->block_labels) add_promising_seeds(other_end, bound);
  const NodeCosts& entries = hierarchy_->labels(side_).entries;
  for (const NodeId node : labelled_) {
    const Cost so_far = distance(node);
    entries.each(hierarchy_->label(side_, node).hubs(), [&](EntryId entry, NodeId hub, Cost cost) {
      Slot& slot = slots_[hub];
      if (so_far + cost >= slot.distance) return;
      if (slot.distance == kInfinity) below_core_.push_back(hub);
      slot = {so_far + cost, node, entry | kInLabel};
    });
  }
}

Point UpwardSearch::retrace(NodeId node, std::vector<EntryId>& arcs) const {
  if (hierarchy_->block_labels && hierarchy_->in_core(node)) {
    const BlockEntry& entry =
        block_entries_[std::ranges::find(access_nodes_, node, &Reached::node)->block_entry];
    retrace_entry(entry.entry, arcs);
    return entry.corner.point();
  }
  for (; slots_[node].from != kNoNode; node = slots_[node].from) {
    const EntryId via = slots_[node].via;
    if ((via & kInLabel) == 0) {
      arcs.push_back(via);
    } else {
      retrace_entry(via & ~kInLabel, arcs);
    }
  }
  return hierarchy_->positions[node].point();
}

void UpwardSearch::retrace_entry(EntryId entry, std::vector<EntryId>& arcs) const {
  const std::vector<ParentPointer>& parents = hierarchy_->labels(side_).parents;
  const std::size_t before = arcs.size();
  for (; entry != kNoEntry; entry = parents[entry].rest) arcs.push_back(parents[entry].arc);
  std::ranges::reverse(std::span(arcs).subspan(before));
}

}  // namespace gridpath::indexing
