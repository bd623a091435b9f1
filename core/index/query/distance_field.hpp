// The distances from one cell to many, each worked out when it is first asked for: a corner's from
// its label, and a cell's from the corners that see it (after Strasser and Zeitz, "A Fast and Tight
// Heuristic for A* in Road Networks", SEA 2021).
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/index/index.hpp"
#include "core/index/query/upward_search.hpp"
#include "core/search/scratch.hpp"

namespace gridpath::indexing {

class DistanceField {
 public:
  static bool serves(const Index& index);

  // `start` is open. The thread may ask no index anything else while this lasts.
  DistanceField(const Index& index, Point start);
  DistanceField(const DistanceField&) = delete;
  DistanceField& operator=(const DistanceField&) = delete;
  ~DistanceField();

  // Whether an open cell is this far from the start, given that it is no nearer.
  bool is_at(Point cell, Cost cost) {
    const std::uint32_t block = views_.blocks.of(cell);
    if (block == last_block_ && leads_to(last_source_, cell, cost)) return true;
    return look_for_source(cell, block, cost);
  }

 private:
  // A corner that sees some cells of a block.
  struct Source {
    std::uint64_t cells = 0;
    Cost distance = 0;
    Point corner;
  };

  struct Slice {
    std::uint32_t first = 0;
    std::uint32_t end = 0;
    Cost serves_below = 0;  // It lacks the sources that are of use only for higher costs.
  };

  // How far a run from the start, or from a cell in line with it, is known to be legal.
  struct Ray {
    std::int32_t steps = 0;
    bool is_blocked = false;
  };

  // What is unknown stays so from one field to the next.
  struct Memory {
    std::vector<Cost> distances;  // By node; kNoCost if unknown.
    std::vector<NodeId> known_nodes;
    std::vector<Slice> slices;  // By block.
    std::vector<std::uint32_t> known_blocks;
    std::vector<Source> sources;
    std::array<std::vector<Ray>, 8> rays;  // By octant, then by the length of the first run.
    AccessLabel label;

    std::size_t memory_bytes() const {
      return bytes_of(distances) + bytes_of(slices) + bytes_of(sources);
    }
  };

  bool leads_to(const Source& source, Point cell, Cost cost) const {
    return (source.cells >> Blocks::bit(cell) & 1) != 0 &&
           source.distance + views_.length(source.corner, cell) * weight_ <= cost;
  }
  bool look_for_source(Point cell, std::uint32_t block, Cost cost);
  std::span<const Source> sources_of(Point cell, std::uint32_t block, Cost cost);
  Cost distance_of(NodeId node);
  Cost work_out(NodeId node);
  bool is_direct(Point cell);
  bool is_legal(Ray& ray, Point from, Point step, std::int32_t steps) const;

  const Grid& grid_;
  const Hierarchy& hierarchy_;
  const Views& views_;
  const Cost weight_;  // From the graph's costs to the grid's.
  const Point start_;
  const Scratch<Memory> memory_;
  const UpwardSearch& up_;
  std::array<Ray, 4> axes_;
  std::uint32_t last_block_ = 0;
  Source last_source_;
};

}  // namespace gridpath::indexing
