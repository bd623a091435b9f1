// Sliding maxima, in which every pass doubles the span covered.
#include "core/query/unit/positions.hpp"

#include <algorithm>
#include <numeric>

#include "core/grid/difference.hpp"
#include "core/query/unit/footprint.hpp"

namespace gridpath {
namespace {

// Each value becomes the largest of `count` values that lie `stride` apart, starting with itself.
void slide_maximum(std::vector<TerrainId>& values, std::size_t stride, std::size_t count) {
  for (std::size_t span = 1; span < count; span *= 2) {
    const std::size_t ahead = std::min(span, count - span) * stride;
    for (std::size_t i = 0; i + ahead < values.size(); ++i) {
      values[i] = std::max(values[i], values[i + ahead]);
    }
  }
}

// Squares with no seam or barrier, where a whole pass is one loop of vector instructions.
std::vector<TerrainId> dearest_under_block(const Grid& source, const TerrainRanks& ranks, Rect area,
                                           std::int32_t size) {
  const Rect floor = source.lattice().floor_bounds(source.lattice().floor_of({area.x, area.y}));
  const auto [left, top, width, height] =
      floor.overlap({area.x, area.y, area.width + size - 1, area.height + size - 1});
  std::vector<TerrainId> cells(static_cast<std::size_t>(width) * height);
  auto out = cells.begin();
  for (std::int32_t y = 0; y < height; ++y) {
    for (const TerrainId id : source.terrain_row(top + y).subspan(left, width)) {
      *out++ = ranks.rank[id];
    }
  }

  // Rows run into each other here, which spoils only blocks that overhang.
  slide_maximum(cells, 1, size);
  slide_maximum(cells, width, size);

  out = cells.begin();
  for (std::int32_t y = 0; y < area.height; ++y) {
    for (std::int32_t x = 0; x < area.width; ++x) {
      const bool fits = x + size <= width && y + size <= height;
      *out++ = fits ? ranks.terrain[cells[y * width + x]] : ranks.terrain.back();
    }
  }
  cells.erase(out, cells.end());
  return cells;
}

// Any lattice. It works in a window round the area, and what it gets wrong near the window's rim
// never spreads as far as the area.
class FootprintSweep {
 public:
  FootprintSweep(const Grid& source, const TerrainRanks& ranks, Rect area, std::int32_t size)
      : source_(source),
        lattice_(source.lattice()),
        ranks_(ranks),
        area_(area),
        floor_(lattice_.floor_of({area.x, area.y})),
        window_(lattice_.around(area, size - 1)),
        wall_(static_cast<TerrainId>(ranks.terrain.size() - 1)) {
    under_.reserve(window_.area());
    for_each_in(window_, [&](Point p) {
      under_.push_back({ranks.rank[source.terrain(p)], barred_at(source, p)});
    });
    if (size == 1) return;
    // Any two neighbours under a unit lie in a footprint of size 2 that is under it too.
    grow_by(1);
    if (source.barriers() != nullptr) wall_straddles();
    grow_by(size - 2);
  }

  Positions positions() const {
    Positions found;
    found.cells.reserve(area_.area());
    for_each_in(area_, [&](Point p) {
      const Under under = under_[index(p)];
      found.cells.push_back(ranks_.terrain[under.rank]);
      if (source_.barriers() != nullptr) found.barred.push_back(inner_edges(p, under.barred));
    });
    return found;
  }

 private:
  struct Under {
    TerrainId rank;
    Moves barred;
  };

  template <class Visit>
  static void for_each_in(Rect cells, Visit visit) {
    for (Point p{cells.x, cells.y}; p.y < cells.y + cells.height; ++p.y) {
      for (p.x = cells.x; p.x < cells.x + cells.width; ++p.x) visit(p);
    }
  }

  std::size_t index(Point p) const {
    return static_cast<std::size_t>(p.y - window_.y) * window_.width + (p.x - window_.x);
  }

  void grow_by(std::int32_t steps) {
    for_each_direction(footprint_sweeps(lattice_), [&](int direction) {
      for (std::int32_t span = 1; span <= steps; span *= 2) {
        take_in(lattice_.heading(direction) * std::min(span, steps + 1 - span));
      }
    });
  }

  // Each position takes in what the one at this heading from it has.
  void take_in(Point heading) {
    std::array<Point, 2> offsets;
    for (int parity = 0; parity < 2; ++parity) offsets[parity] = lattice_.offset(parity, heading);
    const Rect floor = lattice_.floor_bounds(floor_);
    before_ = under_;
    Under* own = under_.data();
    for_each_in(window_, [&](Point p) {
      Point other = p + offsets[lattice_.parity(p)];
      if (!floor.contains(other)) other = lattice_.wrapped(other, floor_);
      if (window_.contains(other)) {
        const Under more = before_[index(other)];
        *own = {std::max(own->rank, more.rank), static_cast<Moves>(own->barred | more.barred)};
      } else if (!floor.contains(other)) {
        own->rank = wall_;
      }
      ++own;
    });
  }

  // For a footprint of size 2.
  void wall_straddles() {
    std::vector<Point> parts;
    for_each_part(lattice_, 2, [&](Point part) { parts.push_back(part); });
    for (const Point part : parts) {
      unsigned inner = 0;
      for_each_direction(lattice_.edges(), [&](int direction) {
        inner |= std::ranges::count(parts, part + lattice_.heading(direction)) << direction;
      });
      for_each_in(window_, [&](Point p) {
        Under& under = under_[index(p)];
        if ((under.barred & inner) == 0 || under.rank == wall_) return;
        const Point cell = lattice_.wrapped(p + lattice_.offset(lattice_.parity(p), part), floor_);
        if (lattice_.contains(cell) && (barred_at(source_, cell) & inner) != 0) under.rank = wall_;
      });
    }
  }

  Moves inner_edges(Point p, Moves edges) const {
    for_each_direction(edges, [&](int direction) {
      if (!lattice_.contains(lattice_.neighbour(p, direction))) edges ^= 1U << direction;
    });
    return edges;
  }

  const Grid& source_;
  const Lattice& lattice_;
  const TerrainRanks& ranks_;
  Rect area_;
  std::int32_t floor_;
  Rect window_;
  TerrainId wall_;
  std::vector<Under> under_;
  std::vector<Under> before_;
};

}  // namespace

TerrainRanks::TerrainRanks(std::span<const Weight> weights)
    : terrain(weights.size()), rank(weights.size()) {
  std::iota(terrain.begin(), terrain.end(), TerrainId{0});
  std::ranges::stable_sort(terrain, {}, [&](TerrainId id) {
    return weights[id] == kWall ? kMaxWeight + 1 : weights[id];
  });
  for (std::size_t i = 0; i < terrain.size(); ++i) rank[terrain[i]] = static_cast<TerrainId>(i);
}

Positions positions_in(const Grid& source, const TerrainRanks& ranks, Rect area,
                       std::int32_t size) {
  const Lattice& lattice = source.lattice();
  if (size > largest_size(lattice)) return {std::vector(area.area(), ranks.terrain.back())};
  if (lattice.is_square() && !lattice.wraps() && source.barriers() == nullptr) {
    return {dearest_under_block(source, ranks, area, size)};
  }
  return FootprintSweep(source, ranks, area, size).positions();
}

}  // namespace gridpath
