#include "core/index/tables/labels.hpp"

#include <tuple>

#include "core/index/hierarchy.hpp"

namespace gridpath::indexing {
namespace {

// Makes a node's label out of the labels at the far ends of its arcs.
class Labeller {
 public:
  explicit Labeller(const Hierarchy& hierarchy)
      : hierarchy_(hierarchy),
        distances_(hierarchy.node_count(), kFar),
        ways_(distances_.size()),
        through_gates_(hierarchy.core.size(), kUnknown) {}

  // Returns how many entries it weighed.
  std::size_t draft(Side side, NodeId node) {
    for (const NodeId old : reached_) distances_[old] = kFar;
    reached_.clear();
    gather(side, node);
    const auto hubs = std::partition(reached_.begin(), reached_.end(),
                                     [&](NodeId found) { return hierarchy_.in_core(found); });
    std::sort(reached_.begin(), hubs, [&](NodeId a, NodeId b) {
      return std::tie(distances_[a], a) < std::tie(distances_[b], b);
    });
    gates_.clear();
    for (auto gate = reached_.begin(); gate != hubs; ++gate) {
      if (!behind_a_gate(side, *gate)) gates_.push_back(*gate);
    }
    hubs_.clear();
    for (auto hub = hubs; hub != reached_.end(); ++hub) {
      if (!behind_a_higher_node(side, *hub)) hubs_.push_back(*hub);
    }
    for (const NodeId gate : asked_) through_gates_[gate] = kUnknown;
    asked_.clear();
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
      hierarchy_.labels(side).entries.each({label.first_gate, label.end},
                                           [&](LinkId entry, NodeId to, Cost cost) {
                                             offer(to, arc_cost + cost, {arc, entry});
                                           });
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

  // Two ends need to share only the highest node on any of their cheapest routes. Grids are full of
  // equal routes, so counting a tie as covered leaves a small part of the hubs.
  bool behind_a_higher_node(Side side, NodeId hub) {
    const Label& back = hierarchy_.label(other(side), hub);
    const Links& entries = hierarchy_.labels(other(side)).entries;
    for (LinkId entry = back.first_gate; entry < back.end; ++entry) {
      const NodeId above = entries.node(entry);
      const Cost there = entry < back.first_hub ? through_gates(side, above) : distances_[above];
      if (there + entries.cost(entry) <= distances_[hub]) return true;
    }
    return false;
  }

  Cost through_gates(Side side, NodeId node) {
    Cost& known = through_gates_[node];
    if (known == kUnknown) {
      asked_.push_back(node);
      known = kFar;
      for (const NodeId gate : gates_) {
        known = std::min(known, distances_[gate] + hierarchy_.core.onward(side, gate, node));
      }
    }
    return known;
  }

  static constexpr Cost kUnknown = kNoCost;

  const Hierarchy& hierarchy_;
  std::vector<Cost> distances_;
  std::vector<Way> ways_;
  std::vector<Cost> through_gates_;  // By core node, for those in asked_.
  std::vector<NodeId> asked_;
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
