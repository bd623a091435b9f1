// Reads the public benchmark files, which are trusted, so that a suite needs nothing but core.
#include "tests/bench/rig/maps.hpp"

#include <fstream>
#include <stdexcept>
#include <string_view>

#include "core/search/search.hpp"

namespace gridpath::bench {

GridData read_movingai(const std::string& file) {
  GridData data{.diagonal = Diagonal::no_corners, .legend = Legend(".", "@")};
  std::ifstream in(file);
  for (std::string word; in >> word && word != "map";) {
    if (word == "height") in >> data.height;
    if (word == "width") in >> data.width;
  }
  for (char symbol = 0; in >> symbol;) {
    const std::string_view name(&symbol, 1);
    const bool open = symbol == '.' || symbol == 'G' || symbol == 'S';
    const auto known = data.legend.find(name);
    data.cells.push_back(known ? *known : *data.legend.set(name, open ? kUnitWeight : kWall));
  }
  return data;
}

std::vector<Scenario> read_scenarios(const std::string& file) {
  std::ifstream in(file);
  std::string unused;
  std::getline(in, unused);
  std::vector<Scenario> scenarios;
  for (Scenario next; in >> unused >> unused >> unused >> unused >> next.start.x >> next.start.y >>
                      next.goal.x >> next.goal.y >> next.cost;) {
    scenarios.push_back(next);
  }
  return scenarios;
}

GridPtr make_grid(const GridData& data) {
  auto grid = Grid::create(data);
  if (!grid) throw std::runtime_error(grid.error().detail);
  return *std::move(grid);
}

std::vector<Scenario> rescored(const Grid& grid, Diagonal rule, std::span<const Scenario> trips) {
  std::vector<Scenario> scenarios(trips.begin(), trips.end());
  for (Scenario& trip : scenarios) {
    trip.cost = grid.connected(trip.start, trip.goal, rule)
                    ? to_units(astar(grid, rule, trip.start, {.goals = {&trip.goal, 1}}).cost)
                    : -1;
  }
  return scenarios;
}

}  // namespace gridpath::bench
