// Many sources to many targets, with one upward search for each point and none for each pair (after
// Knopp, Sanders, Schultes, Schulz and Wagner, ALENEX 2007).
#include <algorithm>

#include "core/index/query/route.hpp"
#include "core/index/query/upward_search.hpp"
#include "core/search/cpu.hpp"

namespace gridpath::indexing {
namespace {

// What the searches from a batch of sources found, arranged for answering one target at a time. The
// table is stored by goal, so this way round reads along its rows.
class SourceBatch {
 public:
  SourceBatch(const Grid& grid, const Hierarchy& hierarchy, std::span<const Point> sources)
      : hierarchy_(hierarchy), sources_(sources.size()) {
    for (std::size_t i = 0; i < sources.size(); ++i) {
      if (can_stand(grid, sources[i])) sources_[i] = record(search_from(kForward, sources[i]));
    }

    std::vector<bool> entered(hierarchy.core.size());
    for (const Reached& access : access_nodes_) entered[access.node] = true;
    for (NodeId node = 0; node < entered.size(); ++node) {
      if (entered[node]) entrances_.push_back(node);
    }
    to_target_.resize(hierarchy.core.size());
    costs_.resize(sources.size());
  }

  // The graph cost from each source, or kInfinity or more.
  std::span<const Cost> costs_to(Point target) {
    const UpwardSearch& down = search_from(kBackward, target);
    meet_in_core();
    for (std::size_t i = 0; i < sources_.size(); ++i) {
      if (!label_.box.overlaps(sources_[i].box)) continue;
      Cost cost = costs_[i];
      for (const Reached& visit : sources_[i].visits.in(visits_)) {
        cost = std::min(cost, visit.distance + down.distance(visit.node));
      }
      costs_[i] = cost;
    }
    return costs_;
  }

 private:
  struct Slice {
    std::size_t first = 0;
    std::size_t count = 0;

    std::span<const Reached> in(std::span<const Reached> all) const {
      return all.subspan(first, count);
    }
  };

  struct Source {
    Slice access_nodes;
    Slice visits;
    Box box;  // Round the visits.
  };

  // Leaves the search's access nodes in `label_`.
  const UpwardSearch& search_from(Side side, Point cell) {
    label_.find(hierarchy_, side, cell);
    thread_search(side).find_hubs();
    return thread_search(side);
  }

  Source record(const UpwardSearch& up) {
    const Source source{{access_nodes_.size(), label_.nodes.size()},
                        {visits_.size(), up.below_core().size()},
                        label_.box};
    access_nodes_.insert(access_nodes_.end(), label_.nodes.begin(), label_.nodes.end());
    for (const NodeId node : up.below_core()) visits_.push_back({node, 0, up.distance(node)});
    return source;
  }

  template <class Distances>
  void measure_entrances(Distances between) {
    for (const NodeId entrance : entrances_) {
      Cost cost = kInfinity;
      for (const Reached& exit : label_.nodes) {
        cost = std::min(cost, between(entrance, exit.node) + exit.distance);
      }
      to_target_[entrance] = cost;
    }
  }

  // Whole rows go through vector instructions, which compare only signed numbers.
  template <class Distances>
  void measure_whole_core(Distances between) {
    std::ranges::fill(to_target_, kInfinity);
    Cost* const costs = to_target_.data();
    const std::size_t count = to_target_.size();
    for (const Reached exit : label_.nodes) {
      for (std::size_t node = 0; node < count; ++node) {
        const auto cost = static_cast<std::int64_t>(between(node, exit.node) + exit.distance);
        costs[node] = std::min(static_cast<std::int64_t>(costs[node]), cost);
      }
    }
  }

  void meet_in_core() {
    hierarchy_.core.with_distances([&](auto between) {
      if (4 * entrances_.size() < to_target_.size()) return measure_entrances(between);
      with_best_instructions([&] { measure_whole_core(between); });
    });
    for (std::size_t source = 0; source < costs_.size(); ++source) {
      Cost cost = kInfinity;
      for (const Reached& access : sources_[source].access_nodes.in(access_nodes_)) {
        cost = std::min(cost, access.distance + to_target_[access.node]);
      }
      costs_[source] = cost;
    }
  }

  const Hierarchy& hierarchy_;
  std::vector<Source> sources_;
  std::vector<Reached> access_nodes_;
  std::vector<NodeId> entrances_;  // Every source's access nodes, once each.
  std::vector<Reached> visits_;    // Below the core.
  AccessLabel label_;
  std::vector<Cost> to_target_;  // By core node.
  std::vector<Cost> costs_;
};

}  // namespace
}  // namespace gridpath::indexing

namespace gridpath {

std::optional<std::vector<Cost>> Index::matrix(std::span<const Point> sources,
                                               std::span<const Point> targets,
                                               const Deadline& deadline) const {
  using namespace indexing;
  const Grid& grid = *grid_;
  // Bounds the scratch, and the time between looks at the deadline.
  constexpr std::size_t kBatchSize = 512;
  const Connector& connector = *hierarchy_->connector;
  std::vector<Cost> matrix(sources.size() * targets.size(), kNoCost);
  for (std::size_t first = 0; first < sources.size() && !targets.empty(); first += kBatchSize) {
    if (deadline.passed()) return std::nullopt;
    const auto starts = sources.subspan(first, std::min(kBatchSize, sources.size() - first));
    SourceBatch batch(grid, *hierarchy_, starts);
    for (std::size_t column = 0; column < targets.size(); ++column) {
      const Point goal = targets[column];
      if (deadline.passed()) return std::nullopt;
      if (!can_stand(grid, goal)) continue;
      const std::span<const Cost> costs = batch.costs_to(goal);
      for (std::size_t i = 0; i < starts.size(); ++i) {
        if (!can_stand(grid, starts[i])) continue;
        const Cost cost = std::min(costs[i], connector.direct(starts[i], goal));
        if (cost >= kInfinity) continue;
        matrix[(first + i) * targets.size() + column] = connector.grid_cost(cost, starts[i], goal);
      }
    }
  }
  return matrix;
}

}  // namespace gridpath
