#include "core/index/build/plan.hpp"

#include <algorithm>
#include <cmath>

#include "core/index/tables/transit_table.hpp"

namespace gridpath::indexing {
namespace {

struct Estimate {
  std::uint64_t cells = 0;
  std::uint64_t nodes = 0;
  std::uint64_t least_bytes = 0;  // Hardly any map of this size and kind fits in less.
  std::chrono::microseconds time{};
};

// Diagonal steps double a cell's edges, and weights then stop the two sides from sharing them.
Estimate estimate(const Grid& grid) {
  using std::chrono::microseconds;
  const std::uint64_t cells = static_cast<std::uint64_t>(grid.width()) * grid.height();
  if (subgoals_suffice(grid)) {
    const std::uint64_t nodes = count_subgoals(grid);
    return {cells, nodes, 24 * nodes, microseconds(cells / 3 + 15 * nodes)};
  }
  const std::uint64_t nodes = grid.open_cells();
  if (grid.diagonal() == Diagonal::never) {
    return {cells, nodes, 32 * nodes, microseconds((grid.lattice().is_hex() ? 14 : 8) * nodes)};
  }
  const std::uint64_t sides = grid.uniform() ? 1 : 2;
  return {cells, nodes, 48 * sides * nodes, microseconds(20 * sides * nodes)};
}

}  // namespace

std::optional<Plan> plan_for(const Grid& grid, const IndexOptions& options) {
  const Estimate size = estimate(grid);
  if (size.least_bytes > options.memory_budget ||
      std::chrono::duration_cast<std::chrono::milliseconds>(size.time / 2) > options.time_budget) {
    return std::nullopt;
  }

  // A larger table stops paying once its reads miss the cache.
  constexpr NodeId kLargestCore = 4096;
  const std::uint64_t table_bytes =
      std::min<std::uint64_t>(std::max(4 * size.cells, 64 * size.nodes), options.memory_budget / 4);
  const auto core_size = static_cast<NodeId>(std::sqrt(table_bytes / TransitTable::kBytesPerPair));

  // Most subgoal graphs are fully labelled well within this. A cell graph gets its top part, and
  // more where it is the graph even of level ground.
  const std::uint64_t most_bytes = std::uint64_t{grid.lattice().is_square() ? 32U : 64U} << 20;
  const std::uint64_t label_bytes = 32 * size.cells + std::min(600 * size.nodes, most_bytes);
  return Plan{std::min(core_size, kLargestCore), label_bytes, 40 * size.cells};
}

std::chrono::microseconds expected_build_time(const Grid& grid) { return estimate(grid).time; }

}  // namespace gridpath::indexing
