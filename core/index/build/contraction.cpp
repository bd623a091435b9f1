#include "core/index/build/contraction.hpp"

#include <algorithm>
#include <functional>
#include <queue>
#include <utility>

namespace gridpath::indexing {
namespace {

// What counts in a node's priority, beside the shortcuts that it needs for each edge that goes.
constexpr float kLevelWeight = 0.15F;
constexpr float kDegreeWeight = 0.1F;

// A node whose priority has risen only this far past the next one's is not queued again.
constexpr float kPrioritySlack = 0.2F;

class Contractor {
 public:
  Contractor(Graph graph, BuildControl& control)
      : control_(control), distance_(graph.positions.size(), kInfinity) {
    const std::size_t count = graph.positions.size();
    result_.positions = std::move(graph.positions);
    result_.symmetric = graph.symmetric;
    result_.rank.assign(count, kNoNode);
    result_.level.assign(count, 0);
    result_.order.reserve(count);
    edges_[kForward] = std::move(graph.edges);
    edges_[kBackward] = std::move(graph.entering);
    for (const Side side : result_.stored_sides()) {
      for (const std::vector<Edge>& list : edges_[side]) list_bytes_ += bytes_of(list);
    }
  }

  std::optional<Contracted> run(NodeId core_size) {
    const std::size_t count = result_.positions.size();
    result_.core_size = std::min<std::size_t>(core_size, count);
    if (!result_.symmetric && !within_memory()) return std::nullopt;
    if (count > core_size && !contract_all_but(core_size)) return std::nullopt;
    for (NodeId node = 0; node < count; ++node) {
      if (result_.rank[node] == kNoNode) drop_needless_edges(node);
      if (!keep_going()) return std::nullopt;
    }
    for (NodeId node = 0; node < count; ++node) {
      if (result_.rank[node] == kNoNode) record(node);
    }
    return std::move(result_);
  }

 private:
  struct Shortcut {
    NodeId from;
    NodeId to;
    Cost cost;
  };

  using Candidate = std::pair<float, NodeId>;

  std::vector<Edge>& edges(Side side, NodeId node) { return edges_[result_.stored(side)][node]; }

  bool keep_going() {
    const double done = 1.0 * result_.order.size() / result_.positions.size();
    return control_.proceed(std::exchange(work_, 0) + 1, done);
  }

  bool within_memory() {
    // Each list costs the allocator a header too.
    constexpr std::size_t kListBytes = sizeof(std::vector<Edge>) + 16;
    const std::size_t node_bytes =
        result_.stored_sides().size() * kListBytes + sizeof(Cost) + sizeof(Candidate);
    return control_.hold(list_bytes_ + distance_.size() * node_bytes + result_.memory_bytes());
  }

  // A priority is brought up to date only when its node comes to the front. Doing so for each
  // neighbour of each contracted node would multiply the work by the degree.
  bool contract_all_but(NodeId core_size) {
    std::vector<Candidate> all(distance_.size());
    for (NodeId node = 0; node < all.size(); ++node) {
      all[node] = {priority(node), node};
      if (!keep_going()) return false;
    }
    std::priority_queue queue(std::greater<>(), std::move(all));
    while (queue.size() > core_size) {
      const auto [promised, node] = queue.top();
      queue.pop();
      const float now = priority(node);
      if (now > promised && !queue.empty() && now > queue.top().first + kPrioritySlack) {
        queue.emplace(now, node);
      } else {
        take_out(node);
      }
      if (!keep_going() || !within_memory()) return false;
    }
    return true;
  }

  // Lower goes first: few shortcuts for the edges that go, and evenly over the map. Leaves the
  // shortcuts that the node may need in `shortcuts_`.
  float priority(NodeId node) {
    drop_needless_edges(node);
    find_shortcuts(node);
    std::size_t removed = 0;
    for (const Side side : result_.stored_sides()) removed += edges(side, node).size();
    const float added = static_cast<float>(shortcuts_.size());
    return kLevelWeight * static_cast<float>(result_.level[node]) +
           added / static_cast<float>(std::max<std::size_t>(removed, 1)) +
           kDegreeWeight * static_cast<float>(removed) /
               static_cast<float>(result_.stored_sides().size());
  }

  // Drops the node's edges that two others match.
  void drop_needless_edges(NodeId node) {
    for (const Side side : result_.stored_sides()) {
      std::vector<Edge>& list = edges(side, node);
      mark(list);
      std::erase_if(list, [&](const Edge& edge) {
        if (!reached_within(edges(other(side), edge.node), edge.cost)) return false;
        dropped_.push_back(edge);
        return true;
      });
      unmark(list);
      unmark(dropped_);
      for (const Edge& edge : dropped_) unlink(edges(other(side), edge.node), node);
      dropped_.clear();
    }
  }

  // A shortcut is not needed where a route of one or two edges round the node, a witness, is as
  // cheap. Missing a longer witness costs an edge but never a wrong answer.
  void find_shortcuts(NodeId node) {
    shortcuts_.clear();
    const std::vector<Edge>& entering = edges(kBackward, node);
    const std::span<const Edge> leaving = edges(kForward, node);
    for (std::size_t i = 0; i < entering.size() && keep_going(); ++i) {
      const Edge& in = entering[i];
      mark(edges(kForward, in.node));
      distance_[node] = kInfinity;
      for (const Edge& out : leaving.subspan(result_.symmetric ? i + 1 : 0)) {
        const Cost cost = in.cost + out.cost;
        if (out.node != in.node && !has_witness(out.node, cost)) {
          shortcuts_.push_back({in.node, out.node, cost});
        }
      }
      unmark(edges(kForward, in.node));
    }
  }

  // Before shortcuts are really added, it pays to look for witnesses of three edges.
  void sift_shortcuts(NodeId node) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < shortcuts_.size() && keep_going();) {
      const NodeId from = shortcuts_[i].from;
      mark_two_edges_from(from, node);
      for (; i < shortcuts_.size() && shortcuts_[i].from == from; ++i) {
        if (!has_witness(shortcuts_[i].to, shortcuts_[i].cost)) shortcuts_[kept++] = shortcuts_[i];
      }
      for (const Edge& first : edges(kForward, from)) unmark(edges(kForward, first.node));
      unmark(edges(kForward, from));
    }
    shortcuts_.resize(kept);
  }

  void mark_two_edges_from(NodeId from, NodeId avoided) {
    mark(edges(kForward, from));
    for (const Edge& first : edges(kForward, from)) {
      if (first.node == avoided) continue;
      const Cost so_far = distance_[first.node];
      for (const Edge& second : edges(kForward, first.node)) {
        distance_[second.node] = std::min(distance_[second.node], so_far + second.cost);
      }
      work_ += edges(kForward, first.node).size();
    }
    distance_[avoided] = kInfinity;
  }

  bool has_witness(NodeId to, Cost cost) {
    return distance_[to] <= cost || reached_within(edges(kBackward, to), cost);
  }

  // Whether a marked node and one of these edges together cost no more than `cost`.
  bool reached_within(const std::vector<Edge>& last_edges, Cost cost) {
    work_ += last_edges.size();
    return std::ranges::any_of(
        last_edges, [&](const Edge& edge) { return distance_[edge.node] + edge.cost <= cost; });
  }

  void mark(const std::vector<Edge>& list) {
    for (const Edge& edge : list) distance_[edge.node] = edge.cost;
  }

  void unmark(const std::vector<Edge>& list) {
    for (const Edge& edge : list) distance_[edge.node] = kInfinity;
  }

  void take_out(NodeId node) {
    sift_shortcuts(node);
    for (const Side side : result_.stored_sides()) {
      for (const Edge& edge : edges(side, node)) {
        unlink(edges(other(side), edge.node), node);
        result_.level[edge.node] = std::max(result_.level[edge.node], result_.level[node] + 1);
      }
    }
    for (const Shortcut& shortcut : shortcuts_) {
      link(edges(kForward, shortcut.from), {shortcut.to, node, shortcut.cost});
      link(edges(kBackward, shortcut.to), {shortcut.from, node, shortcut.cost});
    }
    record(node);
  }

  void record(NodeId node) {
    result_.rank[node] = result_.order.size();
    result_.order.push_back(node);
    for (const Side side : result_.stored_sides()) {
      const std::vector<Edge> list = std::move(edges(side, node));
      Contracted::Edges& kept = result_.sides[side];
      kept.all.insert(kept.all.end(), list.begin(), list.end());
      kept.first.push_back(kept.all.size());
      list_bytes_ -= std::min(list_bytes_, bytes_of(list));
    }
  }

  static std::vector<Edge>::iterator find(std::vector<Edge>& list, NodeId node) {
    return std::ranges::find(list, node, &Edge::node);
  }

  // An edge that is there already is dearer, or it would have been a witness.
  void link(std::vector<Edge>& list, const Edge& edge) {
    if (const auto old = find(list, edge.node); old != list.end()) {
      *old = edge;
      return;
    }
    list_bytes_ -= bytes_of(list);
    list.push_back(edge);
    list_bytes_ += bytes_of(list);
  }

  static void unlink(std::vector<Edge>& list, NodeId node) {
    *find(list, node) = list.back();
    list.pop_back();
  }

  BuildControl& control_;
  Contracted result_;
  std::array<std::vector<std::vector<Edge>>, 2> edges_;  // Between the nodes that are left.
  std::vector<Cost> distance_;                           // kInfinity except while marked.
  std::vector<Shortcut> shortcuts_;
  std::vector<Edge> dropped_;
  std::size_t list_bytes_ = 0;
  std::size_t work_ = 0;
};

}  // namespace

std::span<const Side> Contracted::stored_sides() const {
  static constexpr std::array<Side, 2> kBoth{kForward, kBackward};
  return std::span(kBoth).first(symmetric ? 1 : 2);
}

std::span<const Edge> Contracted::edges(Side side, NodeId node) const {
  const Edges& kept = sides[stored(side)];
  const std::uint32_t first = kept.first[rank[node]];
  return std::span(kept.all).subspan(first, kept.first[rank[node] + 1] - first);
}

std::size_t Contracted::memory_bytes() const {
  std::size_t bytes = bytes_of(positions) + bytes_of(order) + bytes_of(rank) + bytes_of(level);
  for (const Edges& side : sides) bytes += bytes_of(side.first) + bytes_of(side.all);
  return bytes;
}

std::optional<Contracted> contract(Graph graph, NodeId core_size, BuildControl& control) {
  return Contractor(std::move(graph), control).run(core_size);
}

}  // namespace gridpath::indexing
