// A map that changes: edits, and the larger of the competition's dynamic runs.
#include <algorithm>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <random>
#include <stdexcept>

#include "core/grid/edit.hpp"
#include "core/query/path/path.hpp"
#include "tests/bench/rig/bench.hpp"

namespace gridpath::bench {
namespace {

GridPtr edited(const Grid& grid, const Grid& original, const EditList& list) {
  auto result = apply_edits(grid, original, list);
  if (!result) throw std::runtime_error(result.error().detail);
  return result->grid;
}

EditList one_cell(Point at, const char* to) { return {.edits = {{{at.x, at.y, 1, 1}, to}}}; }

Point open_cell(const Grid& grid, std::mt19937& random) {
  for (;;) {
    const Point p{static_cast<int>(random() % grid.width()),
                  static_cast<int>(random() % grid.height())};
    if (grid.open(p)) return p;
  }
}

// In units, or -1.
double jps_cost(const IndexedGrid& indexed, const Scenario& trip) {
  const auto answer = find_path(
      indexed,
      {.start = trip.start, .goal = trip.goal, .algorithm = Algorithm::jps, .shape = Shape::turns});
  return scenario_cost(answer->cost);
}

Figure time_copying_a_mebibyte() {
  const std::vector<char> from(1 << 20, 1);
  std::vector<char> to(from.size());
  std::vector<double> seconds(500);
  for (double& taken : seconds) {
    taken = seconds_of([&] {
      std::memcpy(to.data(), from.data(), from.size());
      keep(to[0]);
    });
  }
  return summarise(seconds);
}

// Each time includes freeing the version before.
void measure_edit(const Map& map) {
  std::mt19937 random(2);
  GridPtr grid = map.grid;
  std::vector<double> seconds(2000);
  for (double& taken : seconds) {
    const EditList wall = one_cell(open_cell(*grid, random), "wall");
    taken = seconds_of([&] { grid = edited(*grid, *map.grid, wall); });
  }
  report({"one-cell edit with connectivity", map.name, summarise(seconds), "memcpy of 1 MiB",
          time_copying_a_mebibyte(), within(1)});
}

// A command of a dynamic run: an edit, or else a query.
struct Command {
  EditList edits;
  Scenario trip;
};

struct DynamicRun {
  GridData blank{.diagonal = Diagonal::no_corners, .legend = Legend(".", "@")};
  std::vector<Command> commands;
};

std::vector<std::vector<std::string>> read_blocks(const std::string& file) {
  std::vector<std::vector<std::string>> blocks;
  std::ifstream in(file);
  std::size_t height = 0;
  for (std::string word; in >> word;) {
    if (word == "height") in >> height;
    if (word != "map") continue;
    for (std::string& row : blocks.emplace_back(height)) {
      in >> row;
      for (char& c : row) c = c == '.' || c == 'G' || c == 'S' ? '.' : '@';
    }
  }
  return blocks;
}

DynamicRun read_run(const std::string& stem) {
  const auto blocks = read_blocks(stem + ".patch");
  DynamicRun run;
  std::ifstream in(stem + ".scen");
  int bucket = 0;
  for (std::string word; in >> word;) {
    if (word == "width") in >> run.blank.width;
    if (word == "height") in >> run.blank.height;
    if (word == "P") {
      std::size_t block = 0;
      Edit& edit = run.commands.emplace_back().edits.edits.emplace_back();
      in >> bucket >> block >> edit.area.x >> edit.area.y;
      edit.rows = blocks.at(block);
    } else if (word == "Q") {
      Scenario& trip = run.commands.emplace_back().trip;
      in >> bucket >> trip.start.x >> trip.start.y >> trip.goal.x >> trip.goal.y >> trip.cost;
    }
  }
  run.blank.cells.resize(static_cast<std::size_t>(run.blank.width) * run.blank.height);
  return run;
}

// The blocks that stand between two queries become one edit list.
std::vector<Command> batched(const std::vector<Command>& commands) {
  std::vector<Command> batches;
  for (const Command& command : commands) {
    if (command.edits.edits.empty() || batches.empty() || batches.back().edits.edits.empty()) {
      batches.push_back(command);
    } else {
      batches.back().edits.edits.push_back(command.edits.edits.front());
    }
  }
  return batches;
}

void replay(const GridData& blank, const std::vector<Command>& commands, const char* subject) {
  const GridPtr original = make_grid(blank);
  IndexedGridPtr indexed = std::make_shared<IndexedGrid>(original);
  double editing = 0;
  double asking = 0;
  for (const Command& command : commands) {
    if (command.edits.edits.empty()) {
      double cost = 0;
      asking += seconds_of([&] { cost = jps_cost(*indexed, command.trip); });
      check_cost(command.trip, cost);
    } else {
      editing += seconds_of([&] {
        indexed = std::make_shared<IndexedGrid>(edited(indexed->grid(), *original, command.edits));
      });
    }
  }
  report({"larger dynamic run, edits and queries", subject, Figure{editing + asking, "s"},
          "its jps queries alone", Figure{asking, "s"}, within(1.5)});
}

}  // namespace

void run() {
  const Map* map = find_map("TheFrozenSea");
  if (map == nullptr) return;
  measure_edit(*map);

  const std::string stem = maps_folder() + "/dynamic/switch_sc1_Aurora_TheFrozenSea";
  if (!std::filesystem::exists(stem + ".scen")) return;
  const DynamicRun dynamic = read_run(stem);
  replay(dynamic.blank, dynamic.commands, "a version per block");
  replay(dynamic.blank, batched(dynamic.commands), "a version per run of blocks");
}

}  // namespace gridpath::bench
