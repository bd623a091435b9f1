// The maps and scenarios that suites measure on.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/grid/grid.hpp"

namespace gridpath::bench {

struct Scenario {
  Point start;
  Point goal;
  double cost = 0;  // In units; -1 if there is no route.
};

// An engine's cost as a scenario has it.
inline double scenario_cost(Cost cost) { return cost == kNoCost ? -1 : to_units(cost); }

// Which of a map's two lists a method is timed on.
enum class Pace : std::uint8_t { fast, slow };

struct Map {
  std::string name;
  GridData data;  // Copy it to try another rule or legend.
  GridPtr grid;
  std::vector<Scenario> scenarios;  // For fast methods, with the published no_corners costs.
  std::vector<Scenario> sample;     // Fewer, for methods that visit every cell.
};

GridData read_movingai(const std::string& file);
std::vector<Scenario> read_scenarios(const std::string& file);

// Throws if the data is not a grid.
GridPtr make_grid(const GridData& data);

// The same trips with the costs that A* finds on `grid` under `rule`.
std::vector<Scenario> rescored(const Grid& grid, Diagonal rule, std::span<const Scenario> trips);

}  // namespace gridpath::bench
