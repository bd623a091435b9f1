#include "core/index/labels.hpp"

#include <tuple>

#include "core/index/hierarchy.hpp"

namespace gridpath::indexing {
namespace {

// Makes a node's label out of the labels at the far ends of its arcs.
class Labeller {
 public:
  explicit Labeller(const Hierarchy& hierarchy)
      : hierarchy_(hierarchy), distances_(hierarchy.node_count(), kFar), ways_(distances_.size()) {}

  // Returns how many entries it weighed.
  std::size_t draft(Side side, NodeId node) {
    for (const NodeId old : reached_) distances_[old] = kFar;
    reached_.clear();
    gather(side, node);
    std::ranges::sort(reached_, [&](NodeId a, NodeId b) {
      return std::tie(distances_[a], a) < std::tie(distances_[b], b);
    });
    gates_.clear();
    hubs_.clear();
    for (const NodeId found : reached_) {
      if (hierarchy_.in_core(found)) {
        if (!behind_a_gate(side, found)) gates_.push_back(found);
      } else if (!hierarchy_.is_detour(side, found, [&](NodeId n) { return distances_[n]; })) {
        hubs_.push_back(found);
      }
    }
    return reached_.size();
  }

  // The most that store() can add, had it to widen the costs.
  std::size_t draft_bytes() const { return sizeof(Label) + (gates_.size() + hubs_.size()) * 20; }

  void store(NodeId node, Labels& labels) const {
    const auto add = [&](NodeId entry) {
      labels.entries.push_back(entry, distances_[entry]);
      labels.ways.push_back(ways_[entry]);
    };
    Label label{.first_gate = labels.entries.size(), .box = box_of(node)};
    std::ranges::for_each(gates_, add);
    label.first_hub = labels.entries.size();
    std::ranges::for_each(hubs_, add);
    label.end = labels.entries.size();
    for (const NodeId hub : hubs_) label.box.add(box_of(hub));
    labels.nodes.push_back(label);
  }

 private:
  Box box_of(NodeId node) const { return {hierarchy_.places[node], hierarchy_.places[node]}; }

  void gather(Side side, NodeId node) {
    const Arcs& arcs = hierarchy_.arcs(side);
    arcs.links.each(arcs.of(node), [&](LinkId arc, NodeId next, Cost arc_cost) {
      offer(next, arc_cost, {arc, kNoLink});
      if (hierarchy_.in_core(next)) return;
      const Label& label = hierarchy_.label(side, next);
      hierarchy_.labels(side).entries.each(
          {label.first_gate, label.end},
          [&](LinkId entry, NodeId to, Cost cost) { offer(to, arc_cost + cost, {arc, entry}); });
    });
  }

  void offer(NodeId node, Cost distance, Way way) {
    if (distance >= distances_[node]) return;
    if (distances_[node] == kFar) reached_.push_back(node);
    distances_[node] = distance;
    ways_[node] = way;
  }

  bool behind_a_gate(Side side, NodeId node) const {
    return std::ranges::any_of(gates_, [&](NodeId gate) {
      return distances_[gate] + hierarchy_.core.onward(side, gate, node) <= distances_[node];
    });
  }

  const Hierarchy& hierarchy_;
  std::vector<Cost> distances_;
  std::vector<Way> ways_;
  std::vector<NodeId> reached_;
  std::vector<NodeId> gates_;
  std::vector<NodeId> hubs_;
};

}  // namespace

void add_labels(Hierarchy& hierarchy, std::size_t max_bytes, BuildControl& control) {
  // Keeps the entries' numbers within 31 bits.
  max_bytes = std::min<std::uint64_t>(max_bytes, std::uint64_t{16} << 30);
  const std::size_t count = hierarchy.node_count();
  std::vector<Labeller> labellers(hierarchy.slopes.size(), Labeller(hierarchy));
  const std::size_t scratch_bytes = labellers.size() * count * (sizeof(Cost) + sizeof(Way));

  for (NodeId& node = hierarchy.labelled_end; node < count; ++node) {
    std::size_t work = 1;
    std::size_t bytes = 0;
    for (std::size_t side = 0; side < labellers.size(); ++side) {
      work += 50 * labellers[side].draft(static_cast<Side>(side), node);
      bytes += hierarchy.slopes[side].labels.memory_bytes() + labellers[side].draft_bytes();
    }
    // A growing vector may hold twice what it uses.
    if (bytes > max_bytes || !control.hold(scratch_bytes + 2 * bytes)) break;
    if (!control.proceed(work, std::max(1.0 * node / count, 1.0 * bytes / max_bytes))) break;
    for (std::size_t side = 0; side < labellers.size(); ++side) {
      labellers[side].store(node, hierarchy.slopes[side].labels);
    }
  }
  for (Hierarchy::Slope& slope : hierarchy.slopes) {
    slope.labels.nodes.shrink_to_fit();
    slope.labels.entries.shrink_to_fit();
    slope.labels.ways.shrink_to_fit();
  }
}

}  // namespace gridpath::indexing
