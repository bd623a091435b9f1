// The distance and the first arc between every two transit nodes (the core), as in transit node
// routing (Arz, Luxen and Sanders, SEA 2013). A row holds the routes to one node from all the
// others, so following a route reads one row.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/index/tables/arcs.hpp"

namespace gridpath::indexing {

class TransitTable {
 public:
  // With distances of 31 bits; longer ones take four bytes more.
  static constexpr std::size_t kBytesPerPair = 6;

  // The core is nodes 0 to size - 1 of the forward arcs.
  static std::optional<TransitTable> build(const Arcs& arcs, NodeId size, BuildControl& control);

  NodeId size() const { return size_; }

  // Returns use(distances), where distances(from, to) is the distance, or kInfinity. The width of
  // the table is tested here, once, and not in the caller's loop.
  template <class Use>
  auto with_distances(Use&& use) const {
    return wide_.empty() ? use(Distances<std::int32_t>{narrow_.data(), size_})
                         : use(Distances<std::int64_t>{wide_.data(), size_});
  }

  // The distance that a search on `side` covers from one transit node to the next.
  Cost onward(Side side, NodeId node, NodeId next) const {
    return with_distances(
        [&](auto between) { return side == kForward ? between(node, next) : between(next, node); });
  }

  // Where the next arc towards `to` stands among the arcs of `from`.
  std::uint32_t next_arc(NodeId from, NodeId to) const { return next_[to * size_ + from]; }

  std::size_t memory_bytes() const { return bytes_of(narrow_) + bytes_of(wide_) + bytes_of(next_); }

 private:
  // No route is stored as -1, which the mask turns into kInfinity without a branch.
  template <class Stored>
  struct Distances {
    const Stored* values;
    std::size_t size;
    Cost operator()(std::size_t from, std::size_t to) const {
      return static_cast<Cost>(std::int64_t{values[to * size + from]}) & kInfinity;
    }
  };

  void add_row(const std::vector<Cost>& distances);

  std::size_t size_ = 0;
  std::vector<std::int32_t> narrow_;
  std::vector<std::int64_t> wide_;
  std::vector<std::uint16_t> next_;
};

}  // namespace gridpath::indexing
