// What the size of a map costs: memory for each cell, and time for a query that stays in one spot.
#include <random>

#include "core/search/search.hpp"
#include "tests/bench/rig/bench.hpp"

namespace gridpath::bench {
namespace {

constexpr int kSmallSide = 256;
constexpr int kLargeSide = 4096;

// One seeded square of the small size, repeated, so that a trip meets the same cells on any side.
GridData repeated_square(int side, unsigned wall_percent) {
  std::mt19937 random(1);
  std::vector<TerrainId> square(kSmallSide * kSmallSide);
  for (TerrainId& cell : square) cell = random() % 100 < wall_percent ? 1 : 0;
  GridData data{.width = side, .height = side, .legend = Legend()};
  for (int y = 0; y < side; ++y) {
    const auto row = square.begin() + y % kSmallSide * kSmallSide;
    for (int x = 0; x < side; x += kSmallSide) {
      data.cells.insert(data.cells.end(), row, row + kSmallSide);
    }
  }
  return data;
}

// Trips of up to ten cells each way, about the middle of the small square.
std::vector<Scenario> short_trips(const Grid& grid, Diagonal rule) {
  std::mt19937 random(2);
  std::uniform_int_distribution<int> middle(96, 160);
  std::uniform_int_distribution<int> offset(-10, 10);
  std::vector<Scenario> trips;
  while (trips.size() < 2000) {
    const Point start{middle(random), middle(random)};
    const Point goal = start + Point{offset(random), offset(random)};
    if (grid.connected(start, goal, rule)) trips.push_back({start, goal});
  }
  return rescored(grid, rule, trips);
}

void compare_sides(const std::string& unit, unsigned wall_percent) {
  const GridPtr small = make_grid(repeated_square(kSmallSide, wall_percent));
  const GridPtr large = make_grid(repeated_square(kLargeSide, wall_percent));
  for (const Diagonal rule : {Diagonal::never, Diagonal::no_corners}) {
    const std::vector<Scenario> trips = short_trips(*small, rule);
    const auto compare = [&](const std::string& method, const auto& search) {
      const auto time_on = [&](const Grid& grid) {
        return time_queries(
            trips, [&](const Scenario& trip) { return to_units(search(grid, trip).cost); });
      };
      std::string subject = method + (rule == Diagonal::never ? ", never, " : ", no_corners, ");
      subject += unit;
      report({"short query on 4096²", subject, time_on(*large), "on 256²", time_on(*small),
              within(2)});
    };
    compare("astar", [rule](const Grid& grid, const Scenario& trip) {
      return astar(grid, rule, trip.start, {.goals = {&trip.goal, 1}});
    });
    compare("jps", [rule](const Grid& grid, const Scenario& trip) {
      return jump_point_search(grid, rule, trip.start, trip.goal);
    });
  }
}

void report_bytes(const std::string& subject, std::size_t bytes, const GridData& data) {
  const double each = static_cast<double>(bytes) / static_cast<double>(data.cells.size());
  report({.work = "grid memory", .subject = subject, .ours = {each, "B/cell"}, .goal = at_most(8)});
}

void measure_memory() {
  // Measured from outside first, while no freed memory is there to be used again.
  const GridData data = repeated_square(kLargeSide, 20);
  const std::size_t before = resident_bytes();
  const GridPtr grid = make_grid(data);
  report_bytes("4096², 20% walls, resident", resident_bytes() - before, data);
  for (const Map& map : maps()) report_bytes(map.name, map.grid->memory_bytes(), map.data);
}

}  // namespace

void run() {
  measure_memory();
  compare_sides("open", 0);
  compare_sides("20% walls", 20);
}

}  // namespace gridpath::bench
