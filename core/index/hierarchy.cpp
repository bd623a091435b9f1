// The stages of a build, in order.
#include "core/index/hierarchy.hpp"

#include <algorithm>
#include <utility>

namespace gridpath::indexing {
namespace {

std::uint32_t spread_bits(std::uint32_t bits) {
  bits = (bits | bits << 8) & 0x00FF00FF;
  bits = (bits | bits << 4) & 0x0F0F0F0F;
  bits = (bits | bits << 2) & 0x33333333;
  return (bits | bits << 1) & 0x55555555;
}

// The core and then each level from the top down, in Z order, so that the nodes of one query are
// close together in memory.
std::vector<NodeId> by_importance(const Contracted& graph) {
  std::vector<std::pair<std::uint64_t, NodeId>> keyed(graph.positions.size());
  for (NodeId node = 0; node < keyed.size(); ++node) {
    const bool in_core = graph.rank[node] >= keyed.size() - graph.core_size;
    const std::uint64_t band = in_core ? 0 : ~graph.level[node];
    const PackedPoint point = graph.positions[node];
    keyed[node] = {band << 32 | spread_bits(point.y) << 1 | spread_bits(point.x), node};
  }
  std::ranges::sort(keyed);
  std::vector<NodeId> nodes(keyed.size());
  std::ranges::transform(keyed, nodes.begin(), [](const auto& each) { return each.second; });
  return nodes;
}

// Copies the contracted graph into the hierarchy under its final numbers.
bool lay_out(const Contracted& graph, EdgeShapes unpacked, Hierarchy& hierarchy,
             BuildControl& control) {
  if (!control.hold(graph.memory_bytes() + unpacked.memory_bytes())) return false;
  const std::vector<NodeId> nodes = by_importance(graph);
  std::vector<NodeId> numbers(nodes.size());
  hierarchy.positions.resize(nodes.size());
  for (NodeId number = 0; number < nodes.size(); ++number) {
    numbers[nodes[number]] = number;
    hierarchy.positions[number] = graph.positions[nodes[number]];
  }
  hierarchy.connector->renumber(numbers);
  hierarchy.shapes = std::move(unpacked.shapes);

  for (const Side side : graph.stored_sides()) {
    Arcs& arcs = hierarchy.upward.emplace_back().arcs;
    arcs.first.reserve(nodes.size() + 1);
    arcs.heads.reserve(unpacked.ids[side].size());
    arcs.shapes.reserve(unpacked.ids[side].size());
    for (const NodeId node : nodes) {
      if (!control.proceed(200, 1)) return false;
      for (const Edge& edge : graph.edges(side, node)) {
        arcs.heads.push_back(numbers[edge.node], edge.cost);
        arcs.shapes.push_back(unpacked.ids[side][graph.index_of(side, edge)]);
      }
      arcs.first.push_back(arcs.heads.size());
    }
    arcs.heads.shrink_to_fit();
  }
  return true;
}

// Everything but the table and the labels. Returns the size of the core.
std::optional<NodeId> add_arcs(const Grid& grid, const Plan& plan, Hierarchy& hierarchy,
                               BuildControl& control) {
  control.begin("graph", 0);
  std::optional<GridGraph> reduced =
      subgoals_suffice(grid) ? subgoal_graph(grid, control) : cell_graph(grid, control);
  if (!reduced) return std::nullopt;
  hierarchy.connector = std::move(reduced->connector);

  control.begin("contraction", hierarchy.memory_bytes());
  const std::optional<Contracted> graph =
      contract(std::move(reduced->graph), plan.core_size, control);
  if (!graph) return std::nullopt;

  control.begin("shapes", hierarchy.memory_bytes() + graph->memory_bytes());
  std::optional<EdgeShapes> unpacked =
      unpack_shortcuts(grid, *hierarchy.connector, *graph, control);
  if (!unpacked || !lay_out(*graph, std::move(*unpacked), hierarchy, control)) return std::nullopt;
  return graph->core_size;
}

}  // namespace

std::size_t Hierarchy::memory_bytes() const {
  std::size_t bytes = sizeof(Hierarchy) + connector->memory_bytes() + bytes_of(positions) +
                      shapes.memory_bytes() + core.memory_bytes();
  for (const UpwardGraph& each : upward)
    bytes += each.arcs.memory_bytes() + each.labels.memory_bytes();
  for (const BlockLabels& each : block_labels) bytes += each.memory_bytes();
  return bytes;
}

std::optional<Hierarchy> build_hierarchy(const Grid& grid, const Plan& plan,
                                         BuildControl& control) {
  Hierarchy hierarchy;
  const std::optional<NodeId> core_size = add_arcs(grid, plan, hierarchy, control);
  if (!core_size || hierarchy.memory_bytes() > control.memory_budget()) return std::nullopt;

  control.begin("table", hierarchy.memory_bytes());
  std::optional<TransitTable> core =
      TransitTable::build(hierarchy.arcs(kForward), *core_size, control);
  if (!core) return std::nullopt;
  hierarchy.core = std::move(*core);
  hierarchy.labelled_end = *core_size;

  // The rest only adds speed, so it takes what memory and time are left.
  const auto room_for = [&](std::size_t wanted) {
    const std::size_t budget = control.memory_budget();
    return std::min(wanted, budget - std::min(budget, hierarchy.memory_bytes()));
  };
  control.begin("labels", hierarchy.memory_bytes());
  add_labels(hierarchy, room_for(plan.label_bytes), control);
  control.begin("blocks", hierarchy.memory_bytes());
  hierarchy.block_labels = label_blocks(hierarchy, room_for(plan.block_label_bytes), control);
  hierarchy.local = choose_local_search(grid, hierarchy, control);
  if (control.cancelled() || hierarchy.memory_bytes() > control.memory_budget()) {
    return std::nullopt;
  }
  return hierarchy;
}

}  // namespace gridpath::indexing
