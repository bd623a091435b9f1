#include "core/grid/strong_components.hpp"

#include <algorithm>
#include <numeric>

#include "core/grid/disjoint_sets.hpp"

namespace gridpath {

StrongComponents::Adjacency::Adjacency(Node nodes, std::span<const Arc> arcs)
    : first(nodes + 1), heads(arcs.size()) {
  for (const auto& [tail, head] : arcs) ++first[tail];
  std::partial_sum(first.begin(), first.end(), first.begin());
  for (const auto& [tail, head] : arcs) heads[--first[tail]] = head;
}

StrongComponents::StrongComponents(Node nodes, std::vector<Arc> arcs) {
  const Node count = number_components(Adjacency(nodes, arcs));
  for (auto& [tail, head] : arcs) {
    tail = component_[tail];
    head = component_[head];
  }
  std::erase_if(arcs, [](Arc arc) { return arc.first == arc.second; });
  between_ = Adjacency(count, arcs);
  DisjointSets<Node> islands(count);
  for (const auto& [tail, head] : arcs) islands.unite(tail, head);
  island_ = std::move(islands).names();
}

// Tarjan's algorithm, with a stack of its own in place of recursion.
StrongComponents::Node StrongComponents::number_components(const Adjacency& graph) {
  constexpr Node kUnknown = std::numeric_limits<Node>::max();
  struct Frame {
    Node node;
    std::uint32_t next_arc;
    Node lowest;
  };
  component_.assign(graph.first.size() - 1, kUnknown);
  std::vector<Node> place(component_.size(), kUnknown);  // In `open`, once it has been entered.
  std::vector<Node> open;
  std::vector<Frame> path;
  const auto enter = [&](Node node) {
    place[node] = open.size();
    open.push_back(node);
    path.push_back({node, graph.first[node], place[node]});
  };

  Node count = 0;
  for (Node root = 0; root < component_.size(); ++root) {
    if (place[root] == kUnknown) enter(root);
    while (!path.empty()) {
      Frame& top = path.back();
      if (top.next_arc < graph.first[top.node + 1]) {
        const Node next = graph.heads[top.next_arc++];
        if (place[next] == kUnknown) {
          enter(next);
        } else if (component_[next] == kUnknown) {
          top.lowest = std::min(top.lowest, place[next]);
        }
        continue;
      }
      const Frame done = top;
      path.pop_back();
      if (done.lowest < place[done.node]) {
        path.back().lowest = std::min(path.back().lowest, done.lowest);
        continue;
      }
      for (; open.size() > done.lowest; open.pop_back()) component_[open.back()] = count;
      ++count;
    }
  }
  return count;
}

bool StrongComponents::leads(Node from, Node to, Memo* memo) const {
  const Node start = component_[from];
  const Node goal = component_[to];
  if (start <= goal || island_[start] != island_[goal]) return start == goal;
  Memo own;
  Memo& known = memo != nullptr ? *memo : own;
  if (known.start != start) walk_from(start, known);
  return known.reached[goal];
}

void StrongComponents::walk_from(Node component, Memo& memo) const {
  std::vector<bool> reached(component + 1);
  for (std::vector<Node> waiting{component}; !waiting.empty();) {
    const Node tail = waiting.back();
    waiting.pop_back();
    for (std::uint32_t arc = between_.first[tail]; arc < between_.first[tail + 1]; ++arc) {
      const Node head = between_.heads[arc];
      if (!reached[head]) waiting.push_back(head);
      reached[head] = true;
    }
  }
  memo = {component, std::move(reached)};
}

std::size_t StrongComponents::memory_bytes() const {
  return (component_.size() + island_.size() + between_.first.size() + between_.heads.size()) *
         sizeof(Node);
}

}  // namespace gridpath
