#include "core/query/path/shaping.hpp"

#include <algorithm>

#include "core/query/looks/smooth.hpp"
#include "core/search/turns.hpp"

namespace gridpath {
namespace {

// Links have no length.
double length_of(const Lattice& lattice, const PathAnswer& answer) {
  double length = 0;
  auto jump = answer.jumps.begin();
  for (std::size_t i = 0; i + 1 < answer.waypoints.size(); ++i) {
    const Centre from = lattice.centre(answer.waypoints[i]);
    const Centre to = lattice.centre(answer.waypoints[i + 1]);
    if (jump == answer.jumps.end() || jump->at != i) {
      length += lattice.length({to.u - from.u, to.v - from.v});
    } else if ((jump++)->link.empty()) {
      length += lattice.length(lattice.way(from, to));
    }
  }
  return length;
}

bool join_by_segments(const UnitGrid& unit, std::span<const std::size_t> stops, Pricing pricing,
                      const Deadline& deadline, PathAnswer& answer) {
  const std::vector<Point> cells = std::exchange(answer.waypoints, {answer.waypoints.front()});
  auto jump = answer.jumps.begin();
  auto stop = stops.begin();
  for (std::size_t first = 0; first + 1 < cells.size();) {
    if (jump != answer.jumps.end() && jump->at == first) {
      (jump++)->at = answer.waypoints.size() - 1;
      answer.waypoints.push_back(cells[++first]);
      continue;
    }
    stop = std::upper_bound(stop, stops.end(), first);
    const std::size_t last = std::min(stop != stops.end() ? *stop : cells.size() - 1,
                                      jump != answer.jumps.end() ? jump->at : cells.size() - 1);
    const auto part =
        smooth_route(unit, std::span(cells).subspan(first, last - first + 1), pricing, deadline);
    if (!part) return false;
    answer.waypoints.insert(answer.waypoints.end(), part->begin() + 1, part->end());
    first = last;
  }
  answer.length = length_of(unit.grid().lattice(), answer);
  return true;
}

}  // namespace

std::vector<RouteJump> jumps_along(const UnitGrid& unit, std::span<const Point> waypoints) {
  std::vector<RouteJump> jumps;
  if (unit.grid().links() == nullptr && !unit.grid().lattice().wraps()) return jumps;
  const WorldTopology topology(unit.grid(), unit.rule());
  for (std::size_t i = 0; i + 1 < waypoints.size(); ++i) {
    if (const std::optional<Move> move = topology.jump(waypoints[i], waypoints[i + 1])) {
      const Link* link = topology.link_of(waypoints[i], *move);
      jumps.push_back({i, link != nullptr ? link->id : ""});
    }
  }
  return jumps;
}

void lay_out_route(const UnitGrid& unit, Shape shape, std::vector<Point> turns, std::size_t count,
                   PathAnswer& answer) {
  answer.jumps = jumps_along(unit, turns);
  if (shape == Shape::turns) {
    answer.waypoints = std::move(turns);
    return;
  }
  answer.waypoints = with_topology(unit.grid(), unit.rule(), [&](const auto& topology) {
    return cells_along(topology, turns, count);
  });
  std::size_t turn = 0;
  std::size_t cell = 0;
  for (RouteJump& jump : answer.jumps) {
    const auto between = std::span(turns).subspan(turn, jump.at - turn + 1);
    turn = jump.at;
    jump.at = cell += count_cells(unit.grid(), unit.rule(), between) - 1;
  }
}

bool smooth_answer(const UnitGrid& unit, std::span<const std::size_t> stops, bool fixed,
                   const Deadline& deadline, PathAnswer& answer) {
  if (fixed && !lines_are_cheapest(unit)) {
    PathAnswer unpriced = answer;
    if (!join_by_segments(unit, stops, Pricing::ignored, deadline, unpriced)) return false;
    if (smooth_cost(unit, unpriced.waypoints) <= answer.cost) {
      answer = std::move(unpriced);
      return true;
    }
  }
  return join_by_segments(unit, stops, Pricing::kept, deadline, answer);
}

bool stays_smooth(const UnitGrid& unit, const PathAnswer& answer) {
  const std::vector<Point> cells = cells_along(unit.grid(), unit.rule(), answer.turns);
  auto jump = answer.jumps.begin();
  auto from = cells.begin();
  for (std::size_t i = 0; i + 1 < answer.waypoints.size(); ++i) {
    const auto to = std::find(from, cells.end(), answer.waypoints[i + 1]);
    if (to == cells.end()) return false;
    if (jump != answer.jumps.end() && jump->at == i) {
      ++jump;
    } else if (!can_replace(unit, {from, to + 1})) {
      return false;
    }
    from = to;
  }
  return smooth_cost(unit, answer.waypoints) <= answer.cost;
}

}  // namespace gridpath
