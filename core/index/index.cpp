#include "core/index/index.hpp"

#include <new>
#include <utility>

#include "core/index/hierarchy.hpp"
#include "core/index/query/queries.hpp"

namespace gridpath {
namespace indexing {
namespace {

class HierarchyIndex final : public Index {
 public:
  HierarchyIndex(GridPtr grid, Hierarchy hierarchy)
      : grid_(std::move(grid)),
        hierarchy_(std::move(hierarchy)),
        charge_(MemoryUse::indexes, hierarchy_.memory_bytes()) {}

  const GridPtr& grid() const override { return grid_; }

  Route route(Point start, Point goal, IndexTrace trace) const override {
    if (!can_stand(*grid_, start) || !can_stand(*grid_, goal)) return {};
    return find_route(*grid_, hierarchy_, start, goal, trace);
  }

  Cost cost(Point start, Point goal) const override {
    if (!can_stand(*grid_, start) || !can_stand(*grid_, goal)) return kNoCost;
    return find_cost(*grid_, hierarchy_, start, goal);
  }

  std::optional<std::vector<Cost>> matrix(std::span<const Point> sources,
                                          std::span<const Point> targets,
                                          const Deadline& deadline) const override {
    return find_matrix(*grid_, hierarchy_, sources, targets, deadline);
  }

  std::size_t memory_bytes() const override { return charge_.bytes(); }

  std::string describe() const override {
    const NodeId core_size = hierarchy_.core.size();
    const std::int32_t reach = hierarchy_.local.reach;
    return std::string(hierarchy_.joiner->name()) + " of " +
           std::to_string(hierarchy_.node_count()) + " nodes, " + std::to_string(core_size) +
           " in the core, " + std::to_string(hierarchy_.labelled_end - core_size) + " labelled" +
           (hierarchy_.block_labels ? ", blocks too" : "") +
           (reach > 0 ? ", local search within " + std::to_string(reach) : "");
  }

  std::optional<std::string> check() const override { return check_hierarchy(*grid_, hierarchy_); }

 private:
  GridPtr grid_;
  Hierarchy hierarchy_;
  MemoryCharge charge_;
};

}  // namespace

IndexPtr make_index(GridPtr grid, Hierarchy hierarchy) {
  return std::make_shared<HierarchyIndex>(std::move(grid), std::move(hierarchy));
}

}  // namespace indexing

IndexPtr Index::build(GridPtr grid, const IndexOptions& options) {
  const std::optional<indexing::Plan> plan = indexing::plan_for(*grid, options);
  if (!plan) return nullptr;
  try {
    indexing::BuildControl control(options);
    std::optional<indexing::Hierarchy> hierarchy = build_hierarchy(*grid, *plan, control);
    return hierarchy ? make_index(std::move(grid), std::move(*hierarchy)) : nullptr;
  } catch (const std::bad_alloc&) {
    return nullptr;  // The machine has less than the budget. The grid still works without an index.
  }
}

std::chrono::microseconds Index::estimate_build_time(const Grid& grid) {
  return indexing::expected_build_time(grid);
}

}  // namespace gridpath
