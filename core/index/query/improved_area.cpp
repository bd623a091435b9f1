#include "core/index/query/improved_area.hpp"

#include <algorithm>
#include <utility>

#include "core/index/query/route.hpp"
#include "core/search/cpu.hpp"

namespace gridpath::indexing {
namespace {

// Measuring an area takes the cube of the cells in its box.
constexpr int kMaxBoxCells = 100;
constexpr int kMaxGainQueries = 8;

// One round of Floyd and Warshall's algorithm on a square matrix.
void relax_through(std::vector<Bound>& matrix, std::size_t size, std::size_t via) {
  with_best_instructions([data = matrix.data(), size, via] {
    for (std::size_t from = 0; from < size; ++from) {
      Bound* const row = data + from * size;
      const Bound first = row[via];
      if (from == via || first >= kUnbounded) continue;
      for (std::size_t to = 0; to < size; ++to)
        row[to] = std::min(row[to], first + data[via * size + to]);
    }
  });
}

template <class T>
void add_once(std::vector<T>& values, T value) {
  if (std::ranges::find(values, value) == values.end()) values.push_back(value);
}

}  // namespace

ImprovedArea::ImprovedArea(const Index& index, const Grid& grid, std::vector<Point> changed)
    : cells(std::move(changed)), rule(grid.diagonal()), min_weight(grid.min_weight()) {
  for (const Point cell : cells) {
    weights.push_back(grid.weight(cell));
    box.add(Box::around(grid, cell, 1));
  }
  if ((box.high.x - box.low.x + 1) * (box.high.y - box.low.y + 1) <= kMaxBoxCells) {
    find_rim(*index.grid());
    bound_old_distances(*index.grid());
    find_gain(index);
  }
  if (gain == 0) {
    rim = std::vector<Point>();
    old = std::vector<Bound>();
  }
  if (!rim.empty()) choose_centre(index.hierarchy());
  charge.set(sizeof(ImprovedArea) + bytes_of(cells) + bytes_of(weights) + bytes_of(rim) +
             bytes_of(old) + bytes_of(leaving.nodes) + bytes_of(arriving.nodes));
}

bool ImprovedArea::is_same_on(const Grid& grid) const {
  return grid.min_weight() == min_weight &&
         std::ranges::equal(cells, weights, {}, [&](Point cell) { return grid.weight(cell); });
}

// Walls built since are ignored, so that the area stays right if they go again. A diagonal step
// that an opened cell allows past itself joins two of its straight neighbours.
void ImprovedArea::find_rim(const Grid& before) {
  const auto open = [&](Point p) {
    return before.open(p) || std::ranges::find(cells, p) != cells.end();
  };
  const auto add_neighbours = [&](Point cell) {
    for (const Point step : kSteps) {
      const Point next = cell + step;
      if (before.open(next) &&
          (step.x == 0 || step.y == 0 ||
           passes_corner(rule, open({next.x, cell.y}), open({cell.x, next.y})))) {
        add_once(rim, next);
      }
    }
  };
  for (const Point cell : cells) before.open(cell) ? add_once(rim, cell) : add_neighbours(cell);
  exits = rim.size();
  for (const Point cell : cells) {
    if (before.open(cell)) add_neighbours(cell);
  }
}

// By routes that stay within the box.
void ImprovedArea::bound_old_distances(const Grid& before) {
  std::vector<Point> nodes = rim;
  for (Point p = box.low.point(); p.y <= box.high.y; ++p.y) {
    for (p.x = box.low.x; p.x <= box.high.x; ++p.x) {
      if (before.open(p)) add_once(nodes, p);
    }
  }
  const std::size_t size = nodes.size();
  std::vector<Bound> matrix(size * size, kUnbounded);
  for (std::size_t from = 0; from < size; ++from) {
    matrix[from * size + from] = 0;
    const Moves moves = legal_moves(before, rule, nodes[from]);
    for (std::size_t to = 0; to < size; ++to) {
      const Point step = nodes[to] - nodes[from];
      if (steps_across(step) != 1 || (moves >> direction_of(step) & 1) == 0) continue;
      matrix[from * size + to] =
          static_cast<Bound>(step_cost(before, nodes[to], direction_of(step)));
    }
  }
  for (std::size_t via = 0; via < size; ++via) relax_through(matrix, size, via);
  old.resize(rim.size() * rim.size());
  for (std::size_t from = 0; from < rim.size(); ++from) {
    std::copy_n(&matrix[from * size], rim.size(), &old[from * rim.size()]);
  }
}

// The index corrects the pair that seems to gain most, whose old route may leave the box.
void ImprovedArea::find_gain(const Index& index) {
  for (int queries = 0;; ++queries) {
    gain = 0;
    std::pair<std::size_t, std::size_t> best;
    for (std::size_t from = 0; from < rim.size(); ++from) {
      for (std::size_t to = 0; to < exits; ++to) {
        const Bound saved = old_at_most(from, to) - new_at_least(from, to);
        if (saved > gain) best = {from, to};
        gain = std::max(gain, saved);
      }
    }
    if (gain == 0 || queries == kMaxGainQueries) return;
    const auto [from, to] = best;
    const Cost exact = index.cost(rim[from], rim[to]);
    if (exact >= static_cast<Cost>(old_at_most(from, to))) return;
    old[from * rim.size() + to] = static_cast<Bound>(exact);
    relax_through(old, rim.size(), from);
    relax_through(old, rim.size(), to);
  }
}

void ImprovedArea::choose_centre(const Hierarchy& hierarchy) {
  to_centre = from_centre = 2 * kUnbounded;
  for (std::size_t cell = 0; cell < rim.size(); ++cell) {
    Bound in = 0;
    Bound out = 0;
    for (std::size_t from = 0; from < rim.size(); ++from)
      in = std::max(in, old_at_most(from, cell));
    for (std::size_t to = 0; to < exits; ++to) out = std::max(out, old_at_most(cell, to));
    if (in + out >= to_centre + from_centre) continue;
    centre = cell;
    to_centre = in;
    from_centre = out;
  }
  for (std::size_t from = 0; from < rim.size(); ++from) {
    for (std::size_t to = 0; to < exits; ++to) {
      slack = std::max(
          slack, old_at_most(from, centre) + old_at_most(centre, to) - new_at_least(from, to));
    }
  }
  leaving.find(hierarchy, kForward, rim[centre]);
  arriving.find(hierarchy, kBackward, rim[centre]);
}

}  // namespace gridpath::indexing
