#include "core/index/query/distance_field.hpp"

#include <algorithm>

#include "core/index/graph/runs.hpp"

namespace gridpath::indexing {

bool DistanceField::serves(const Index& index) {
  const Hierarchy& hierarchy = index.hierarchy();
  return hierarchy.connector->views() != nullptr && index.grid()->links() == nullptr &&
         hierarchy.labelled_end == hierarchy.node_count();
}

DistanceField::DistanceField(const Index& index, Point start)
    : grid_(*index.grid()),
      hierarchy_(index.hierarchy()),
      views_(*hierarchy_.connector->views()),
      weight_(grid_.min_weight()),
      start_(start),
      up_(thread_search(kForward)) {
  Memory& memory = *memory_;
  if (memory.distances.size() < hierarchy_.node_count())
    memory.distances.resize(hierarchy_.node_count(), kNoCost);
  if (memory.slices.size() < views_.blocks.count()) memory.slices.resize(views_.blocks.count());
  memory.label.find(hierarchy_, kForward, start);
  thread_search(kForward).find_hubs();
}

DistanceField::~DistanceField() {
  Memory& memory = *memory_;
  for (const NodeId node : memory.known_nodes) memory.distances[node] = kNoCost;
  for (const std::uint32_t block : memory.known_blocks) memory.slices[block] = {};
  memory.known_nodes.clear();
  memory.known_blocks.clear();
  memory.sources.clear();
  for (std::vector<Ray>& rays : memory.rays) rays.clear();
}

bool DistanceField::look_for_source(Point cell, std::uint32_t block, Cost cost) {
  const Cost at_least = views_.length(start_, cell) * weight_;
  if (at_least > cost) return false;
  if (at_least == cost && is_direct(cell)) return true;
  for (const Source& source : sources_of(cell, block, cost)) {
    if (!leads_to(source, cell, cost)) continue;
    last_block_ = block;
    last_source_ = source;
    return true;
  }
  return false;
}

// Most corners that see a block lie beyond it or aside, and are on no cheapest route into it.
std::span<const DistanceField::Source> DistanceField::sources_of(Point cell, std::uint32_t block,
                                                                 Cost cost) {
  std::vector<Source>& sources = memory_->sources;
  Slice& slice = memory_->slices[block];
  if (cost >= slice.serves_below) {
    if (slice.serves_below == 0) memory_->known_blocks.push_back(block);
    const Point low = cell - Blocks::offset(Blocks::bit(cell));
    const Box box{PackedPoint::of(low), PackedPoint::of(low + Blocks::offset(Blocks::kCells - 1))};
    const Cost most = cost / weight_ + views_.length(low, box.high.point()) / 2;
    slice.serves_below = most * weight_;
    slice.first = sources.size();
    for (const View& view : views_.of(block)) {
      const Point corner = view.corner.point();
      const Cost rest = views_.length(corner, box.nearest_to(corner));
      const bool is_known = memory_->distances[view.node] != kNoCost;
      if (!is_known && views_.length(start_, corner) + rest > most) continue;
      if (const Cost distance = distance_of(view.node); distance + rest <= most)
        sources.push_back({view.cells, distance * weight_, corner});
    }
    slice.end = sources.size();
  }
  return std::span(sources).subspan(slice.first, slice.end - slice.first);
}

Cost DistanceField::distance_of(NodeId node) {
  Cost& distance = memory_->distances[node];
  if (distance == kNoCost) {
    memory_->known_nodes.push_back(node);
    distance = work_out(node);
  }
  return distance;
}

// It calls itself through distance_of() only for nodes of the core, which go no deeper.
Cost DistanceField::work_out(NodeId node) {
  Cost least = kInfinity;
  if (hierarchy_.in_core(node)) {
    for (const Reached& access : memory_->label.nodes) {
      least =
          std::min(least, access.distance + hierarchy_.core.onward(kForward, access.node, node));
    }
    return least;
  }
  const Label& label = hierarchy_.label(kBackward, node);
  const NodeCosts& entries = hierarchy_.labels(kBackward).entries;
  entries.each(label.access_nodes(), [&](EntryId, NodeId access, Cost cost) {
    least = std::min(least, distance_of(access) + cost);
  });
  if (!label.box.overlaps(memory_->label.box)) return least;
  entries.each(label.hubs(), [&](EntryId, NodeId hub, Cost cost) {
    least = std::min(least, up_.distance(hub) + cost);
  });
  return std::min(least, up_.distance(node));
}

// As Connector::direct(), but each step is looked at once for all cells.
bool DistanceField::is_direct(Point cell) {
  const Point turn = straight_first(grid_.diagonal(), start_, cell);
  const Point way = cell - start_;
  const std::int32_t first = steps_across(turn - start_);
  const Point step = unit_step(turn - start_);
  if (first > 0 && !is_legal(axes_[direction_of(step)], start_, step, first)) return false;
  if (turn == cell) return true;
  std::vector<Ray>& rays = memory_->rays[(way.x < 0) + 2 * (way.y < 0) + 4 * (step.x == 0)];
  if (std::ssize(rays) <= first) rays.resize(first + 1);
  return is_legal(rays[first], turn, unit_step(cell - turn), steps_across(cell - turn));
}

bool DistanceField::is_legal(Ray& ray, Point from, Point step, std::int32_t steps) const {
  while (ray.steps < steps && !ray.is_blocked) {
    const Moves moves = legal_moves(grid_, grid_.diagonal(), from + step * ray.steps);
    ray.is_blocked = (moves >> direction_of(step) & 1) == 0;
    ray.steps += ray.is_blocked ? 0 : 1;
  }
  return ray.steps >= steps;
}

}  // namespace gridpath::indexing
