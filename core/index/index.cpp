// Building an index. Its queries are in query/.
#include "core/index/index.hpp"

#include <new>
#include <utility>

#include "core/index/hierarchy.hpp"

namespace gridpath {

Index::Index(GridPtr grid, indexing::Hierarchy hierarchy)
    : grid_(std::move(grid)),
      hierarchy_(std::make_unique<indexing::Hierarchy>(std::move(hierarchy))),
      charge_(MemoryUse::indexes, hierarchy_->memory_bytes()) {}

Index::~Index() = default;

std::string Index::describe() const {
  const indexing::NodeId core_size = hierarchy_->core.size();
  const std::int32_t reach = hierarchy_->local.reach;
  return std::string(hierarchy_->connector->name()) + " of " +
         std::to_string(hierarchy_->node_count()) + " nodes, " + std::to_string(core_size) +
         " in the core, " + std::to_string(hierarchy_->labelled_end - core_size) + " labelled" +
         (hierarchy_->block_labels.empty() ? "" : ", blocks too") +
         (reach > 0 ? ", local search within " + std::to_string(reach) : "");
}

IndexPtr Index::build(GridPtr grid, const IndexOptions& options) {
  const std::optional<indexing::Plan> plan = indexing::plan_for(*grid, options);
  if (!plan) return nullptr;
  try {
    indexing::BuildControl control(options);
    std::optional<indexing::Hierarchy> hierarchy = build_hierarchy(*grid, *plan, control);
    return hierarchy ? std::make_shared<Index>(std::move(grid), std::move(*hierarchy)) : nullptr;
  } catch (const std::bad_alloc&) {
    return nullptr;  // The machine has less than the budget. The grid still works without an index.
  }
}

std::chrono::microseconds Index::estimate_build_time(const Grid& grid) {
  return indexing::expected_build_time(grid);
}

}  // namespace gridpath
