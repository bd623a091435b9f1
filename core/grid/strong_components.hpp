// The strongly connected components of a directed graph, and which of them lead to which.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>
#include <vector>

namespace gridpath {

class StrongComponents {
 public:
  using Node = std::uint32_t;
  using Arc = std::pair<Node, Node>;

  // The components that the last start leads to.
  struct Memo {
    Node start = std::numeric_limits<Node>::max();
    std::vector<bool> reached;
  };

  StrongComponents() = default;
  StrongComponents(Node nodes, std::vector<Arc> arcs);

  // Constant time, unless only one-way arcs join the two. Then it walks the components.
  bool leads(Node from, Node to, Memo* memo) const;

  // The weakly connected component.
  Node island(Node node) const { return island_[component_[node]]; }

  std::size_t memory_bytes() const;

 private:
  // Arcs by their tails.
  struct Adjacency {
    Adjacency() = default;
    Adjacency(Node nodes, std::span<const Arc> arcs);

    std::vector<std::uint32_t> first;
    std::vector<Node> heads;
  };

  Node number_components(const Adjacency& graph);
  void walk_from(Node component, Memo& memo) const;

  std::vector<Node> component_;  // By node. Arcs lead to lower numbers.
  std::vector<Node> island_;     // By component.
  Adjacency between_;
};

}  // namespace gridpath
