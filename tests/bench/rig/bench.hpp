// What an in-process suite uses. A suite is one file, NAME_bench.cpp, that defines run(). The
// driver (run.py) starts it, tells it the maps, measures the peers and keeps the table.
#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tests/bench/rig/maps.hpp"

namespace gridpath::bench {

// Defined by each suite. Throw to fail the run.
void run();

// The chosen public maps; none if there is no maps folder.
const std::vector<Map>& maps();

// The public map of that name, or null if it was not chosen.
const Map* find_map(std::string_view name);

// The folder that holds movingai/ and dynamic/, or empty.
const std::string& maps_folder();

// Whether --full asked for the long form of each measurement.
bool full();

struct Figure {
  double value = 0;
  std::string unit;
  std::optional<double> p99;
};

// What a row must show. The first three compare `ours` with `theirs`.
struct Goal {
  std::string kind;
  double bound = 0;
};
inline Goal faster(double times) { return {"faster", times}; }      // theirs / ours >= times
inline Goal within(double times) { return {"within", times}; }      // ours / theirs <= times
inline Goal reaches(double times) { return {"reaches", times}; }    // ours / theirs >= times
inline Goal at_most(double value) { return {"at_most", value}; }    // ours <= value
inline Goal at_least(double value) { return {"at_least", value}; }  // ours >= value

struct Row {
  std::string work;     // What was done; rows of one work stand together.
  std::string subject;  // On what, usually a map.
  Figure ours;
  std::string against;
  std::optional<Figure> theirs;
  Goal goal;  // With a bound of 0, the ratio is shown but not judged.
};

void report(const Row& row);

// Adds a row with the geometric means of the rows of `work` reported so far.
void report_mean(std::string_view work, const Goal& goal);

struct PeerResult {
  std::string name;
  Figure query;  // Microseconds.
  Figure build;  // Seconds.
  Figure index;  // Megabytes on disk.
};

// A peer on map.scenarios or map.sample, measured once a run. Nothing if it was not given with
// --peer or did not build this map.
std::optional<PeerResult> peer(std::string_view name, const Map& map, Pace pace = Pace::fast);

// The same on map.scenarios, but measured now.
std::optional<PeerResult> peer_anew(std::string_view name, const Map& map);

// The fastest of `names` on map.scenarios.
std::optional<PeerResult> fastest_peer(std::span<const std::string_view> names, const Map& map);

inline std::optional<Figure> query_time(const std::optional<PeerResult>& result) {
  return result ? std::optional(result->query) : std::nullopt;
}

template <class Work>
double seconds_of(Work&& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// Keeps the optimiser from dropping the work that made `value`.
template <class T>
void keep(const T& value) {
  asm volatile("" : : "g"(&value) : "memory");
}

// The mean and p99 of durations in seconds, as microseconds.
Figure summarise(std::vector<double> seconds);

// The memory that the process holds now.
std::size_t resident_bytes();

// Throws unless `cost` is the scenario's, as closely as it was published.
void check_cost(const Scenario& scenario, double cost);

// How often a list of scenarios is run, by us and by the peers alike.
int passes();

// Times `query`, which makes the waypoints and returns the cost in units (-1 for no route), the way
// the peers are timed: each query alone, in order, and the best pass counts. Checks every cost.
template <class Query>
Figure time_queries(std::span<const Scenario> scenarios, Query&& query) {
  constexpr double kEnoughMicroseconds = 1e6;  // A pass this long gains nothing from a warm-up.
  std::optional<Figure> best;
  for (int pass = 0; pass < passes(); ++pass) {
    std::vector<double> seconds;
    seconds.reserve(scenarios.size());
    for (const Scenario& scenario : scenarios) {
      double cost = 0;
      seconds.push_back(seconds_of([&] { cost = query(scenario); }));
      check_cost(scenario, cost);
    }
    const Figure figure = summarise(std::move(seconds));
    if (!best || figure.value < best->value) best = figure;
    if (figure.value * static_cast<double>(scenarios.size()) > kEnoughMicroseconds) break;
  }
  return best.value_or(Figure{});
}

}  // namespace gridpath::bench
