// How a grid's cells are joined. Searches, floods and cell graphs are written once, over the
// Topology concept. WorldTopology serves any grid, and SquareTopology serves plain ones sooner.
#pragma once

#include <concepts>
#include <cstdint>

#include "core/grid/square_topology.hpp"
#include "core/grid/world_topology.hpp"

namespace gridpath {

// A topology is a light view of one snapshot. Cells passed to it are open, unless it says
// otherwise. A step may be one-way, may join any two different cells, and costs more than nothing.
template <class T>
concept Topology = requires(const T& topology, Point p, CentreBox box, Move move,
                            std::int32_t cells,
                            void (*visit_step)(Point other, Cost cost, Move move),
                            bool (*visit_leg)(Point entered, Move move), void (*visit)(Point)) {
  { topology.grid() } -> std::same_as<const Grid&>;
  { topology.on(topology.grid()) } -> std::same_as<T>;  // The same, for another version.

  // The steps out of `p`, and those into it. Either way the cost and the move are the step's own,
  // as it is taken forwards.
  topology.successors(p, visit_step);
  topology.predecessors(p, visit_step);

  // What comes of a move that walk() or a flood has named.
  { topology.step(p, move) } -> std::same_as<Step>;

  // The cells, open or not, that may have other steps out once the weight or the barriers of `p`
  // have changed. `p` is one of them, and may be a wall.
  topology.dependents(p, visit);

  // Admissible and consistent costs: to a cell, to within so many cells of any in a box, and to get
  // so many cells away from `p`. Their cells may be walls. The first two hold for the way back as
  // well.
  { topology.towards(p)(p) } -> std::same_as<Cost>;
  { topology.towards(box, cells) } -> std::same_as<typename T::Estimate>;
  { topology.estimate_away(p, cells) } -> std::same_as<Cost>;

  // No step costs less; and none costs more, or changes an estimate by more.
  { topology.cheapest_step() } -> std::same_as<Cost>;
  { topology.dearest_step() } -> std::same_as<Cost>;

  // Equal for two cells that a route joins in either direction. Grid::connected() tells more.
  { topology.component(p) } -> std::same_as<std::uint64_t>;

  // A leg is a run of one move between two waypoints. walk() visits its steps, legal or not, until
  // the visitor returns false; it returns false itself only if no leg joins the two cells.
  // same_leg() is whether a route that enters and leaves `p` by two moves needs no waypoint there,
  // and extends() whether two legs may be written as one.
  { topology.walk(p, p, visit_leg) } -> std::same_as<bool>;
  { topology.leg_steps(p, p) } -> std::same_as<std::int32_t>;
  { topology.same_leg(move, p, move) } -> std::same_as<bool>;
  { topology.extends(p, p, p) } -> std::same_as<bool>;
};

// Returns work(topology), for the grid's layout under a movement rule.
template <class Work>
auto with_topology(const Grid& grid, Diagonal rule, Work work) {
  if (grid.is_plain(rule)) return work(SquareTopology(grid, rule));
  return work(WorldTopology(grid, rule));
}

// Under the grid's own rule.
template <class Work>
auto with_topology(const Grid& grid, Work work) {
  return with_topology(grid, grid.diagonal(), work);
}

}  // namespace gridpath
