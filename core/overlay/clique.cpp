// Fills a clique by Bellman and Ford's method, for the sixteen ports of a side at once.
#include "core/overlay/clique.hpp"

#include "core/grid/topology.hpp"
#include "core/search/cpu.hpp"

namespace gridpath::overlay {
namespace {

// The distance from every cell of a tile to each port of one side.
template <class Entry>
class SideDistances {
 public:
  using Values = Lanes<Entry>;

  SideDistances(const TileGraph& graph, int side, Entry none) : graph_(graph) {
    of_.fill(Values(none));
    for (unsigned left = ports_on(graph.ports, side); left != 0; left &= left - 1) {
      const int lane = std::countr_zero(left);
      of_[cell_of_port(side * kTileSide + lane)].set(lane, 0);
    }
    for (int pass = 0; stale_ != 0; ++pass) sweep(side, pass);
  }

  const Values& operator[](int cell) const { return of_[cell]; }

  // For each port, the first step that attains its distance, as Clique::next_cell() reads it.
  Values first_steps(int cell) const {
    Values codes(0);
    for (int s = graph_.first[cell + 1]; s-- > graph_.first[cell];) {
      const TileGraph::Step& step = graph_.steps[s];
      codes = if_less(of_[cell], through(step), codes, Values(step.code));
    }
    return codes;
  }

 private:
  Values through(const TileGraph::Step& step) const {
    return of_[step.to] + Values(static_cast<Entry>(step.cost));
  }

  // Sweeps go away from the side twice and back twice, each time the other way along it.
  void sweep(int side, int pass) {
    const Point flip = Point{pass % 2, (side + pass / 2) % 2} * (kTileSide - 1);
    for (int n = 0; n < kTileSide; ++n) {
      const int line = n ^ flip.y;
      if ((stale_ >> line & 1) == 0) continue;
      Values changed(0);
      for (int along = 0; along < kTileSide; ++along) {
        const int cell =
            cell_number(side < 2 ? Point{along ^ flip.x, line} : Point{line, along ^ flip.x});
        Values least = of_[cell];
        const std::span<const TileGraph::Step> steps(graph_.steps.data() + graph_.first[cell],
                                                     graph_.steps.data() + graph_.first[cell + 1]);
        if (steps.size() == 8) {  // As most are, so the loop is unrolled.
          for (const TileGraph::Step& step : steps.first<8>()) least = min(least, through(step));
        } else {
          for (const TileGraph::Step& step : steps) least = min(least, through(step));
        }
        changed = changed | (least ^ of_[cell]);
        of_[cell] = least;
      }
      stale_ &= ~(1U << line);
      if (where_less(Values(0), changed) != 0) stale_ |= 7U << line >> 1;
    }
  }

  std::uint16_t stale_ = 0xFFFF;  // The lines along the side on which a cell may still be lowered.
  const TileGraph& graph_;
  std::array<Values, kTileCells> of_;
};

}  // namespace

TileGraph::TileGraph(const Grid& grid, const Tiling& tiling, TileId tile) {
  const Point origin = tiling.origin(tile);
  const auto open = [&](int cell) {
    const Point p = origin + cell_offset(cell);
    return grid.contains(p) && grid.open(p);
  };
  for (int side = 0; side < kSides; ++side) {
    if (!tiling.has_neighbour(tile, side)) continue;
    for (int port = side * kTileSide; port < (side + 1) * kTileSide; ++port) {
      ports |= PortSet{open(cell_of_port(port))} << port;
    }
  }
  if (ports == 0) return;
  steps.reserve(std::size_t{8} * kTileCells);
  with_topology(grid, grid.diagonal(), [&](const auto& topology) {
    for (int cell = 0; cell < kTileCells; ++cell) {
      if (open(cell)) {
        topology.successors(origin + cell_offset(cell), [&](Point to, Cost cost, auto /*move*/) {
          if (!in_tile(to - origin)) return;
          const Point step = to - origin - cell_offset(cell);
          steps.push_back({cost, static_cast<std::uint32_t>(cell_number(to - origin)),
                           static_cast<std::uint32_t>((step.y + 1) * 4 + step.x + 1)});
        });
      }
      first[cell + 1] = steps.size();
    }
  });
}

Clique::Clique(const TileGraph& graph) : ports_(graph.ports) {
  first_steps_.resize(std::popcount(ports_));
  with_best_instructions([&] {
    if (fill(graph, narrow_)) return;
    narrow_ = {};
    narrow_.shrink_to_fit();
    fill(graph, wide_);
  });
  charge_.set(sizeof(*this) + narrow_.size() * sizeof(narrow_[0]) +
              wide_.size() * sizeof(wide_[0]) + first_steps_.size() * sizeof(first_steps_[0]));
}

// False if a distance does not fit. One that saturates passes through others that show it.
template <class Entry>
bool Clique::fill(const TileGraph& graph, std::vector<Row<Entry>>& rows) {
  const auto too_dear = [](TileGraph::Step step) { return Distance(step.cost) >= kLimit<Entry>; };
  if (std::ranges::any_of(graph.steps, too_dear)) return false;
  const Lanes<Entry> none(kNone<Entry>);
  rows.assign(std::popcount(ports_), {none, none, none, none});

  for (int side = 0; side < kSides; ++side) {
    if (ports_on(ports_, side) == 0) continue;
    const SideDistances<Entry> distances(graph, side, kNone<Entry>);
    Lanes<Entry> longest(0);
    for (int cell = 0; cell < kTileCells; ++cell) {
      longest = max(longest, if_less(distances[cell], none, distances[cell], longest));
    }
    if (where_less(longest, Lanes<Entry>(kLimit<Entry>)) != 0xFFFF) return false;

    // A word holds the steps of eight cells.
    std::array<Lanes<Entry>, kTileCells / 8> words;
    for (int cell = kTileCells; cell-- > 0;) {
      Lanes<Entry> word = cell % 8 == 7 ? Lanes<Entry>(0) : words[cell / 8];
      for (int bit = 0; bit < 4; ++bit) word = word + word;
      words[cell / 8] = word | distances.first_steps(cell);
    }
    for (PortSet left = ports_; left != 0; left &= left - 1) {
      const int port = std::countr_zero(left);
      rows[row(port)][side] = distances[cell_of_port(port)];
      if (port / kTileSide != side) continue;
      std::uint32_t* steps = first_steps_[row(port)].data();
      for (const Lanes<Entry>& word : words) *steps++ = word[port % kTileSide];
    }
  }
  return true;
}

}  // namespace gridpath::overlay
