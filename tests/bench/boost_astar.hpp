// Boost.Graph's A* on a grid's steps, with the estimate that ours has. The graph is its most
// compact kind and is built beforehand, and a query resets only the vertices that the last one
// touched.
#pragma once

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <vector>

#include "core/grid/world_topology.hpp"
#include "tests/bench/rig/bench.hpp"

namespace gridpath::bench {

class BoostAstar {
 public:
  explicit BoostAstar(const Grid& grid)
      : topology_(grid, grid.diagonal()),
        graph_(graph_of_steps()),
        costs_(grid.bounds().area(), kNoCost),
        estimates_(costs_.size(), kNoCost),
        parents_(costs_.size()),
        colours_(costs_.size(), boost::white_color) {}

  // In units, or -1.
  double cost_of(const Scenario& trip) {
    for (const Vertex vertex : touched_) {
      costs_[vertex] = estimates_[vertex] = kNoCost;
      colours_[vertex] = boost::white_color;
    }
    touched_.clear();
    const Vertex start = vertex_at(trip.start);
    const Vertex goal = vertex_at(trip.goal);
    try {
      search(start, goal);
    } catch (const Arrived&) {
      route_ = {trip.goal};
      for (Vertex at = goal; at != start;) route_.push_back(cell_of(at = parents_[at]));
      return to_units(costs_[goal]);
    }
    return -1;
  }

  // The cells of the last route that it found, from the goal back.
  const std::vector<Point>& route() const { return route_; }

 private:
  using Vertex = std::uint32_t;
  struct Arc {
    Cost cost = 0;
  };
  using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Arc,
                                                   boost::no_property, Vertex, std::uint32_t>;

  // The library has no other way to stop a search.
  struct Arrived : std::exception {};

  struct Visitor : boost::default_astar_visitor {
    void discover_vertex(Vertex vertex, const Graph& /*graph*/) const {
      touched->push_back(vertex);
    }
    void examine_vertex(Vertex vertex, const Graph& /*graph*/) const {
      if (vertex == goal) throw Arrived();
    }

    Vertex goal = 0;
    std::vector<Vertex>* touched = nullptr;
  };

  Vertex vertex_at(Point p) const { return p.y * topology_.grid().width() + p.x; }
  Point cell_of(Vertex vertex) const {
    const int width = topology_.grid().width();
    return {static_cast<int>(vertex) % width, static_cast<int>(vertex) / width};
  }

  Graph graph_of_steps() const {
    const auto count = static_cast<Vertex>(topology_.grid().bounds().area());
    std::vector<std::pair<Vertex, Vertex>> ends;
    std::vector<Arc> arcs;
    for (Vertex vertex = 0; vertex < count; ++vertex) {
      if (!topology_.grid().open(cell_of(vertex))) continue;
      topology_.successors(cell_of(vertex), [&](Point next, Cost cost, Move) {
        ends.emplace_back(vertex, vertex_at(next));
        arcs.push_back({cost});
      });
    }
    return {boost::edges_are_sorted, ends.begin(), ends.end(), arcs.begin(), count};
  }

  void search(Vertex start, Vertex goal) {
    const auto estimate = [&, to_goal = topology_.towards(cell_of(goal))](Vertex vertex) {
      return to_goal(cell_of(vertex));
    };
    costs_[start] = 0;
    estimates_[start] = estimate(start);
    boost::astar_search_no_init(
        graph_, start, estimate, Visitor{{}, goal, &touched_}, parents_.data(), estimates_.data(),
        costs_.data(), get(&Arc::cost, graph_), colours_.data(), get(boost::vertex_index, graph_),
        std::less<>(), std::plus<>(), kNoCost, Cost{0});
  }

  WorldTopology topology_;
  Graph graph_;
  std::vector<Cost> costs_;
  std::vector<Cost> estimates_;
  std::vector<Vertex> parents_;
  std::vector<boost::default_color_type> colours_;
  std::vector<Vertex> touched_;
  std::vector<Point> route_;
};

}  // namespace gridpath::bench
