// The turning points of every edge and shortcut, worked out once, so that a query copies them and
// unpacks nothing. They are offsets from the edge's own node, so edges of one shape share it.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/index/build/contraction.hpp"

namespace gridpath::indexing {

using ShapeId = std::uint32_t;

class Shapes {
 public:
  // From (0, 0) to the far end: two points at least.
  std::span<const PackedPoint> operator[](ShapeId id) const {
    return {&pool_[id + 1], std::bit_cast<std::uint32_t>(pool_[id])};
  }

  ShapeId add(std::span<const PackedPoint> turns) {
    const ShapeId id = pool_.size();
    pool_.push_back(std::bit_cast<PackedPoint>(static_cast<std::uint32_t>(turns.size())));
    pool_.insert(pool_.end(), turns.begin(), turns.end());
    return id;
  }

  bool full() const { return pool_.size() > std::numeric_limits<ShapeId>::max() / 2; }
  void shrink_to_fit() { pool_.shrink_to_fit(); }
  std::size_t memory_bytes() const { return bytes_of(pool_); }

 private:
  std::vector<PackedPoint> pool_;  // Each shape is its length and then its points.
};

struct EdgeShapes {
  Shapes shapes;
  std::array<std::vector<ShapeId>, 2> ids;  // In step with Contracted::sides.

  std::size_t memory_bytes() const {
    return shapes.memory_bytes() + bytes_of(ids[kForward]) + bytes_of(ids[kBackward]);
  }
};

std::optional<EdgeShapes> unpack_shortcuts(const Grid& grid, const Connector& connector,
                                           const Contracted& graph, BuildControl& control);

}  // namespace gridpath::indexing
