// How the search pool's rate of indexed paths grows from one thread to two.
// Links: gridpath_runtime
#include <algorithm>
#include <future>
#include <stdexcept>

#include "core/index/index.hpp"
#include "core/query/path/path.hpp"
#include "server/runtime/search_pool.hpp"
#include "tests/bench/rig/bench.hpp"

namespace gridpath::bench {
namespace {

constexpr std::size_t kPart = 64;
constexpr std::size_t kPairs = 41;

// Runs the scenarios over and over as one batch, and checks the costs once it is timed.
double paths_a_second(const IndexedGrid& indexed, std::span<const Scenario> trips,
                      unsigned threads) {
  std::vector<Cost> costs(kPart * (full() ? 8000 : 1000));
  const auto part = [&](std::size_t number) {
    for (std::size_t i = number * kPart; i < (number + 1) * kPart; ++i) {
      const Scenario& trip = trips[i % trips.size()];
      const auto answer =
          find_path(indexed, {.start = trip.start, .goal = trip.goal, .shape = Shape::turns});
      costs[i] = answer ? answer->cost : kNoCost;
    }
  };
  std::promise<void> done;
  service::SearchPool pool({.threads = threads});
  const double seconds = seconds_of([&] {
    if (!pool.spread(std::make_shared<service::Client>(), service::Lane::heavy,
                     costs.size() / kPart, part, [&] { done.set_value(); })) {
      throw std::runtime_error("the pool refused the batch");
    }
    done.get_future().wait();
  });
  for (std::size_t i = 0; i < costs.size(); ++i) {
    check_cost(trips[i % trips.size()], scenario_cost(costs[i]));
  }
  return static_cast<double>(costs.size()) / seconds;
}

struct Rates {
  double one_thread = 0;
  double two_threads = 0;
};

// The machine's pace drifts, so only rates that were taken back to back are compared.
Rates median_rates(const IndexedGrid& indexed, std::span<const Scenario> trips) {
  std::vector<Rates> pairs(kPairs);
  for (Rates& pair : pairs) {
    pair = {paths_a_second(indexed, trips, 1), paths_a_second(indexed, trips, 2)};
  }
  std::ranges::sort(pairs, {},
                    [](const Rates& pair) { return pair.two_threads / pair.one_thread; });
  return pairs[kPairs / 2];
}

}  // namespace

void run() {
  for (const char* name : {"den520d", "brc202d"}) {
    const Map* map = find_map(name);
    if (map == nullptr) continue;
    const IndexedGrid indexed(map->grid);
    indexed.attach({Index::build(map->grid)});
    if (!indexed.own_indexes().index) throw std::runtime_error("no index was built");
    const auto [one, two] = median_rates(indexed, map->scenarios);
    report({"the pool with two threads, turns", name, Figure{two, "/s"}, "one thread",
            Figure{one, "/s"}, reaches(1.7)});
  }
}

}  // namespace gridpath::bench
