// Game queries on a whole map: a flow field, a matrix, chokepoints, and a wide unit after an edit.
#include <algorithm>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>
#include <stdexcept>

#include "core/grid/movement.hpp"
#include "core/index/index.hpp"
#include "core/query/game/game_queries.hpp"
#include "core/query/path/path.hpp"
#include "tests/bench/rig/bench.hpp"

namespace gridpath::bench {
namespace {

template <class Work>
Figure best_milliseconds(Work work) {
  double best = seconds_of(work);
  for (int pass = 1; pass < 5; ++pass) best = std::min(best, seconds_of(work));
  return {best * 1e3, "ms"};
}

struct Arc {
  Cost cost = 0;
};

// Boost.Graph's most compact graph, built before the clock starts.
using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Arc,
                                                 boost::no_property, std::uint32_t, std::uint32_t>;

std::uint32_t vertex_at(const Grid& grid, Point p) { return p.y * grid.width() + p.x; }

// Every step backwards, so that costs from a goal are the costs of reaching it.
Graph reversed_steps(const Grid& grid) {
  std::vector<std::pair<std::uint32_t, std::uint32_t>> ends;
  std::vector<Arc> arcs;
  for (Point p; p.y < grid.height(); ++p.y) {
    for (p.x = 0; p.x < grid.width(); ++p.x) {
      const Moves moves = grid.open(p) ? legal_moves(grid, grid.diagonal(), p) : 0;
      for (int direction = 0; direction < 8; ++direction) {
        if ((moves >> direction & 1) == 0) continue;
        ends.emplace_back(vertex_at(grid, p), vertex_at(grid, p + kSteps[direction]));
        arcs.push_back({step_cost(grid, p, direction)});
      }
    }
  }
  return {boost::edges_are_sorted, ends.begin(), ends.end(), arcs.begin(),
          vertex_at(grid, {0, grid.height()})};
}

void measure_flow_field(const Map& map) {
  const IndexedGrid indexed(map.grid);
  FlowFieldQuery query{.goals = {map.scenarios.back().goal}};
  const Figure ours = best_milliseconds([&] { keep(flow_field(indexed, query)); });

  const Graph graph = reversed_steps(*map.grid);
  std::vector<Cost> costs(num_vertices(graph));
  std::vector<std::uint32_t> next(costs.size());
  const Figure theirs = best_milliseconds([&] {
    boost::dijkstra_shortest_paths_no_color_map(graph, vertex_at(*map.grid, query.goals[0]),
                                                boost::weight_map(get(&Arc::cost, graph))
                                                    .distance_map(costs.data())
                                                    .predecessor_map(next.data()));
  });

  query.distances = true;
  if (flow_field(indexed, query)->distances != costs) throw std::runtime_error("wrong flow field");
  report({"whole flow field", map.name, ours, "Boost.Graph Dijkstra", theirs, faster(3)});
}

void measure_matrix(const Map& map) {
  const IndexedGrid indexed(map.grid);
  indexed.attach({Index::build(map.grid)});
  MatrixQuery query;
  for (std::size_t i = 0; i < 100; ++i) {
    const Scenario& trip = map.scenarios[i * map.scenarios.size() / 100];
    query.sources.push_back(trip.start);
    query.targets.push_back(trip.goal);
  }

  std::vector<Cost> costs;
  const Figure paths = best_milliseconds([&] {
    costs.clear();
    PathQuery path{.shape = Shape::none};
    for (const Point source : query.sources) {
      path.start = source;
      for (const Point target : query.targets) {
        path.goal = target;
        costs.push_back(find_path(indexed, path)->cost);
      }
    }
  });
  const Figure ours = best_milliseconds([&] {
    if (cost_matrix(indexed, query)->costs != costs) throw std::runtime_error("wrong matrix");
  });
  report({"100×100 matrix, indexed", map.name, ours, "10,000 paths, costs only", paths, faster(5)});

  indexed.drop_indexes();
  const double direct = seconds_of([&] {
    if (cost_matrix(indexed, query)->costs != costs) throw std::runtime_error("wrong matrix");
  });
  report({"100×100 matrix, no index", map.name, {direct * 1e3, "ms"}});
}

void measure_chokepoints(const Map& map) {
  const IndexedGrid indexed(map.grid);
  const ChokepointsQuery query{{{map.scenarios.back().start, map.scenarios.back().goal}}};
  report({"chokepoints", map.name, best_milliseconds([&] { keep(chokepoints(indexed, query)); })});
}

void measure_wide_unit(const Map& map) {
  QueryCache cache(std::size_t{64} << 20);
  GridPtr grid = map.grid;
  const ConnectedPair pair{.from = map.scenarios[0].start, .to = map.scenarios[0].goal, .size = 3};
  auto edit_and_check = [&, trip = map.scenarios.begin()](QueryCache* with) mutable {
    grid = *grid->patched({.runs = {{(++trip)->start, 1, *grid->legend().resolve("wall")}}});
    keep(blocked_pairs(grid, {&pair, 1}, {.cache = with}));
  };
  const Figure afresh = best_milliseconds([&] { edit_and_check(nullptr); });
  const Figure patched = best_milliseconds([&] { edit_and_check(&cache); });
  report({"edit, then keep_connected for size 3", map.name, patched, "with no cache", afresh,
          faster(0)});
}

}  // namespace

void run() {
  const Map* map = find_map("TheFrozenSea");
  if (map == nullptr) return;
  measure_flow_field(*map);
  measure_matrix(*map);
  measure_chokepoints(*map);
  measure_wide_unit(*map);
}

}  // namespace gridpath::bench
