// Fills in the lines between waypoints.
#include "proto/maps/write/route_cells.hpp"

#include "proto/maps/write/tiling.hpp"

namespace gridpath::maps {
namespace {

// Visits a cell for each step that the line is long, but not its ends.
template <class Visit>
void for_each_cell_between(const Lattice& lattice, const Tiling& tiling, Point from, Point to,
                           Visit visit) {
  if (const std::optional<Run> run = lattice.run(from, to)) {
    for (std::int32_t step = 1; step < run->steps; ++step) {
      from = lattice.neighbour(from, run->direction);
      visit(from);
    }
    return;
  }
  const Centre a = lattice.centre(from);
  const Centre b = lattice.centre(to);
  const std::int32_t steps = lattice.steps({std::abs(b.u - a.u), std::abs(b.v - a.v)});
  for (std::int32_t step = 1; step < steps; ++step) {
    const double share = static_cast<double>(step) / steps;
    const Centre c =
        tiling.nearest({a.u + (b.u - a.u) * share, a.v + (b.v - a.v) * share}, a.floor);
    if (tiling.is_on_floor(c)) visit(lattice.place_of(c));
  }
}

}  // namespace

std::optional<RouteCells> RouteCells::of(const PathAnswer& route, const Lattice& lattice,
                                         const Deadline& deadline) {
  const std::vector<Point>& waypoints = route.waypoints;
  const Tiling tiling(lattice);
  RouteCells cells;
  cells.width_ = lattice.width();
  if (!waypoints.empty()) cells.marks_.resize(lattice.bounds().area());
  const auto mark = [&cells](Point p) { cells.marks_[cells.index_of(p)] = true; };
  auto jump = route.jumps.begin();
  for (std::size_t i = 0; i < waypoints.size(); ++i) {
    if (i % 64 == 63 && deadline.passed()) return std::nullopt;
    mark(waypoints[i]);
    if (jump != route.jumps.end() && jump->at == i) {
      ++jump;
    } else if (i + 1 < waypoints.size()) {
      for_each_cell_between(lattice, tiling, waypoints[i], waypoints[i + 1], mark);
    }
  }
  return cells;
}

}  // namespace gridpath::maps
