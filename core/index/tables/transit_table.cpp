#include "core/index/tables/transit_table.hpp"

#include <algorithm>

#include "core/search/bucket_queue.hpp"

namespace gridpath::indexing {
namespace {

// Dijkstra's search over the core, backwards from one node at a time.
class CoreSearch {
 public:
  CoreSearch(const Arcs& arcs, NodeId size) : entering_(size), distances_(size) {
    for (NodeId from = 0; from < size; ++from) {
      arcs.heads.each(arcs.of(from), [&](EntryId id, NodeId to, Cost cost) {
        dearest_arc_ = std::max(dearest_arc_, cost);
        entering_[to].push_back({cost, from, static_cast<std::uint16_t>(id - arcs.first[from])});
      });
    }
  }

  const std::vector<Cost>& run(NodeId goal, std::span<std::uint16_t> next) {
    std::ranges::fill(distances_, kInfinity);
    distances_[goal] = 0;
    queue_.reset(0, dearest_arc_);
    queue_.push(0, goal);
    while (!queue_.empty()) {
      const NodeId node = queue_.pop();
      const Cost distance = queue_.floor();
      if (distance > distances_[node]) continue;
      for (const Entering& arc : entering_[node]) {
        if (distance + arc.cost >= distances_[arc.from]) continue;
        distances_[arc.from] = distance + arc.cost;
        next[arc.from] = arc.position;
        queue_.push(distance + arc.cost, arc.from);
      }
    }
    return distances_;
  }

 private:
  struct Entering {
    Cost cost;
    NodeId from;
    std::uint16_t position;
  };

  std::vector<std::vector<Entering>> entering_;
  std::vector<Cost> distances_;
  Cost dearest_arc_ = 0;
  BucketQueue<NodeId> queue_;
};

}  // namespace

std::optional<TransitTable> TransitTable::build(const Arcs& arcs, NodeId size,
                                                BuildControl& control) {
  const std::size_t pairs = std::size_t{size} * size;
  if (!control.hold(pairs * kBytesPerPair)) return std::nullopt;
  TransitTable table;
  table.size_ = size;
  table.narrow_.reserve(pairs);
  table.next_.reserve(pairs);
  CoreSearch search(arcs, size);
  for (NodeId goal = 0; goal < size; ++goal) {
    table.next_.resize(table.next_.size() + size);
    table.add_row(search.run(goal, std::span(table.next_).last(size)));
    if (!control.proceed(arcs.first[size] + 50 * size, 1.0 * goal / size) ||
        !control.hold(table.memory_bytes())) {
      return std::nullopt;
    }
  }
  return table;
}

void TransitTable::add_row(const std::vector<Cost>& distances) {
  const auto fits = [](Cost cost) {
    return cost == kInfinity || cost <= std::numeric_limits<std::int32_t>::max();
  };
  if (wide_.empty() && std::ranges::all_of(distances, fits)) {
    for (const Cost cost : distances) narrow_.push_back(static_cast<std::int32_t>(cost));
    return;
  }
  if (wide_.empty()) {
    wide_.reserve(size_ * size_);
    wide_.assign(narrow_.begin(), narrow_.end());
    narrow_ = std::vector<std::int32_t>();
  }
  wide_.insert(wide_.end(), distances.begin(), distances.end());
}

}  // namespace gridpath::indexing
