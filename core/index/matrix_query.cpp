// Many sources to many targets, with one climb for each point and none for each pair (after Knopp,
// Sanders, Schultes, Schulz and Wagner, ALENEX 2007).
#include <algorithm>

#include "core/index/climb.hpp"
#include "core/index/queries.hpp"
#include "core/search/cpu.hpp"

namespace gridpath::indexing {
namespace {

// Drops the gates that are reached as cheaply through another.
void drop_needless_gates(const CoreTable& core, Side side, std::vector<Reached>& gates) {
  std::ranges::sort(gates, {}, &Reached::distance);
  std::size_t kept = 0;
  for (const Reached gate : gates) {
    const auto covers = [&](const Reached& nearer) {
      return nearer.distance + core.onward(side, nearer.node, gate.node) <= gate.distance;
    };
    if (std::none_of(gates.begin(), gates.begin() + kept, covers)) gates[kept++] = gate;
  }
  gates.resize(kept);
}

// What the climbs from a batch of sources found, arranged for answering one target at a time. The
// table is stored by goal, so this way round reads along its rows.
class SourceBatch {
 public:
  SourceBatch(const Grid& grid, const Hierarchy& hierarchy, std::span<const Point> sources)
      : hierarchy_(hierarchy), first_gate_{0} {
    for (std::uint32_t source = 0; source < sources.size(); ++source) {
      if (can_stand(grid, sources[source])) add(source, climb(kForward, sources[source]));
      first_gate_.push_back(gates_.size());
    }
    std::ranges::sort(visits_, {}, &Visit::node);

    for (const Reached& gate : gates_) entrances_.push_back(gate.node);
    std::ranges::sort(entrances_);
    entrances_.erase(std::unique(entrances_.begin(), entrances_.end()), entrances_.end());
    to_target_.resize(hierarchy.core.size());
    costs_.resize(sources.size());
  }

  // The graph cost from each source, or kFar or more.
  std::span<const Cost> costs_to(Point target) {
    const Climb& down = climb(kBackward, target);
    meet_in_core();
    for (const NodeId node : down.below_core()) {
      auto visit = std::ranges::lower_bound(visits_, node, {}, &Visit::node);
      for (; visit != visits_.end() && visit->node == node; ++visit) {
        Cost& cost = costs_[visit->source];
        cost = std::min(cost, visit->distance + down.distance(node));
      }
    }
    return costs_;
  }

 private:
  struct Visit {
    NodeId node;
    std::uint32_t source;
    Cost distance;
  };

  // Leaves the climb's gates in `needed_`.
  const Climb& climb(Side side, Point cell) {
    Climb& scratch = thread_climb(side);
    scratch.start(hierarchy_, side, cell);
    scratch.find_gates();
    scratch.find_hubs();
    needed_.assign(scratch.gates().begin(), scratch.gates().end());
    if (!hierarchy_.block_labels) drop_needless_gates(hierarchy_.core, side, needed_);
    return scratch;
  }

  void add(std::uint32_t source, const Climb& up) {
    gates_.insert(gates_.end(), needed_.begin(), needed_.end());
    for (const NodeId node : up.below_core()) visits_.push_back({node, source, up.distance(node)});
  }

  template <class Distances>
  void measure_entrances(Distances between) {
    for (const NodeId entrance : entrances_) {
      Cost cost = kFar;
      for (const Reached& exit : needed_) {
        cost = std::min(cost, between(entrance, exit.node) + exit.distance);
      }
      to_target_[entrance] = cost;
    }
  }

  // Whole rows go through vector instructions, which compare only signed numbers.
  template <class Distances>
  void measure_whole_core(Distances between) {
    std::ranges::fill(to_target_, kFar);
    Cost* const costs = to_target_.data();
    const std::size_t count = to_target_.size();
    for (const Reached exit : needed_) {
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
      Cost cost = kFar;
      for (std::size_t i = first_gate_[source]; i < first_gate_[source + 1]; ++i) {
        cost = std::min(cost, gates_[i].distance + to_target_[gates_[i].node]);
      }
      costs_[source] = cost;
    }
  }

  const Hierarchy& hierarchy_;
  std::vector<Reached> gates_;  // Source by source.
  std::vector<std::size_t> first_gate_;
  std::vector<NodeId> entrances_;  // Every source's gates, once each.
  std::vector<Visit> visits_;      // Below the core, by node.
  std::vector<Reached> needed_;
  std::vector<Cost> to_target_;  // By core node.
  std::vector<Cost> costs_;
};

}  // namespace

std::optional<std::vector<Cost>> find_matrix(const Grid& grid, const Hierarchy& hierarchy,
                                             std::span<const Point> sources,
                                             std::span<const Point> targets,
                                             const Deadline& deadline) {
  // Bounds the scratch, and the time between looks at the deadline.
  constexpr std::size_t kBatchSize = 512;
  const Joiner& joiner = *hierarchy.joiner;
  std::vector<Cost> matrix(sources.size() * targets.size(), kNoCost);
  for (std::size_t first = 0; first < sources.size() && !targets.empty(); first += kBatchSize) {
    if (deadline.passed()) return std::nullopt;
    const auto starts = sources.subspan(first, std::min(kBatchSize, sources.size() - first));
    SourceBatch batch(grid, hierarchy, starts);
    for (std::size_t column = 0; column < targets.size(); ++column) {
      const Point goal = targets[column];
      if (deadline.passed()) return std::nullopt;
      if (!can_stand(grid, goal)) continue;
      const std::span<const Cost> costs = batch.costs_to(goal);
      for (std::size_t i = 0; i < starts.size(); ++i) {
        if (!can_stand(grid, starts[i])) continue;
        const Cost cost = std::min(costs[i], joiner.direct(starts[i], goal));
        if (cost >= kFar) continue;
        matrix[(first + i) * targets.size() + column] = joiner.grid_cost(cost, starts[i], goal);
      }
    }
  }
  return matrix;
}

}  // namespace gridpath::indexing
