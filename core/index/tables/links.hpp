// A list of (node, cost) pairs at eight bytes each. The upper halves of the costs are stored
// beside it, and only once a cost needs more than 32 bits, which ordinary maps never do.
#pragma once

#include <cstdint>
#include <vector>

#include "core/index/graph/graph.hpp"

namespace gridpath::indexing {

using LinkId = std::uint32_t;
inline constexpr LinkId kNoLink = std::numeric_limits<LinkId>::max();

struct LinkRange {
  LinkId first = 0;
  LinkId end = 0;
};

class Links {
 public:
  LinkId size() const { return links_.size(); }
  NodeId node(LinkId id) const { return links_[id].node; }
  Cost cost(LinkId id) const {
    return links_[id].low | (high_.empty() ? 0 : Cost{high_[id]} << 32);
  }

  // Calls visit(id, node, cost).
  template <class Visit>
  void each(LinkRange range, Visit&& visit) const {
    if (high_.empty()) {
      const Link* links = links_.data();
      for (LinkId id = range.first; id < range.end; ++id) visit(id, links[id].node, links[id].low);
    } else {
      for (LinkId id = range.first; id < range.end; ++id) visit(id, node(id), cost(id));
    }
  }

  void prefetch(LinkId id) const { __builtin_prefetch(links_.data() + id); }

  void push_back(NodeId node, Cost cost) {
    links_.push_back({node, static_cast<std::uint32_t>(cost)});
    if (cost >> 32 == 0 && high_.empty()) return;
    high_.resize(links_.size());
    high_.back() = cost >> 32;
  }

  void reserve(std::size_t count) { links_.reserve(count); }

  void shrink_to_fit() {
    links_.shrink_to_fit();
    high_.shrink_to_fit();
  }

  // Without spare capacity.
  std::size_t memory_bytes() const {
    return links_.size() * sizeof(Link) + high_.size() * sizeof(high_[0]);
  }

 private:
  struct Link {
    NodeId node;
    std::uint32_t low;
  };

  std::vector<Link> links_;
  std::vector<std::uint32_t> high_;
};

}  // namespace gridpath::indexing
