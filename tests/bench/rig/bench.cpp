// A suite's main(), and its side of the talk with the driver: lines of tab-separated fields on
// standard output, some of which are answered on standard input (rig/native.py).
#include "tests/bench/rig/bench.hpp"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <iostream>
#include <numeric>
#include <sstream>
#include <stdexcept>

namespace gridpath::bench {
namespace {

std::ostream& operator<<(std::ostream& out, const Figure& figure) {
  out << figure.value << '\t' << figure.unit << '\t';
  if (figure.p99) out << *figure.p99;
  return out;
}

template <class... Fields>
void tell(std::string_view verb, const Fields&... fields) {
  std::cout << verb;
  ((std::cout << '\t' << fields), ...);
  std::cout << std::endl;
}

template <class... Fields>
std::vector<std::string> ask(std::string_view verb, const Fields&... fields) {
  tell(verb, fields...);
  std::string line;
  if (!std::getline(std::cin, line)) throw std::runtime_error("start suites with ./dev bench");
  std::vector<std::string> answer;
  std::istringstream text(line);
  for (std::string field; std::getline(text, field, '\t');) answer.push_back(field);
  return answer;
}

struct Settings {
  bool full;
  int passes;
  std::string maps_folder;
};

const Settings& settings() {
  static const Settings value = [] {
    const auto answer = ask("settings");
    return Settings{answer.at(0) == "1", std::stoi(answer.at(1)),
                    answer.size() > 2 ? answer[2] : ""};
  }();
  return value;
}

}  // namespace

const std::string& maps_folder() { return settings().maps_folder; }
bool full() { return settings().full; }
int passes() { return settings().passes; }

const std::vector<Map>& maps() {
  static const std::vector<Map> chosen = [] {
    std::vector<Map> loaded;
    for (const std::string& name : ask("maps")) {
      const auto files = ask("files", name);
      GridData data = read_movingai(files.at(0));
      GridPtr grid = make_grid(data);
      loaded.push_back({name, std::move(data), std::move(grid), read_scenarios(files.at(1)),
                        read_scenarios(files.at(2))});
    }
    return loaded;
  }();
  return chosen;
}

const Map* find_map(std::string_view name) {
  for (const Map& map : maps()) {
    if (map.name == name) return &map;
  }
  return nullptr;
}

void report(const Row& row) {
  tell("row", row.work, row.subject, row.against, row.goal.kind, row.goal.bound, row.ours,
       row.theirs.value_or(Figure{}));
}

void report_mean(std::string_view work, const Goal& goal) {
  tell("mean", work, goal.kind, goal.bound);
}

std::optional<PeerResult> peer(std::string_view name, const Map& map, Pace pace) {
  const auto answer = ask("peer", name, map.name, pace == Pace::slow ? "slow" : "fast");
  if (answer.empty()) return std::nullopt;
  const auto number = [&](std::size_t at) { return std::stod(answer.at(at)); };
  return PeerResult{
      std::string(name), {number(0), "µs", number(1)}, {number(2), "s"}, {number(3), "MB"}};
}

std::optional<PeerResult> peer_anew(std::string_view name, const Map& map) {
  tell("forget", name, map.name);
  return peer(name, map);
}

std::optional<PeerResult> fastest_peer(std::span<const std::string_view> names, const Map& map) {
  std::optional<PeerResult> best;
  for (const std::string_view name : names) {
    auto result = peer(name, map);
    if (result && (!best || result->query.value < best->query.value)) best = std::move(result);
  }
  return best;
}

Figure summarise(std::vector<double> seconds) {
  if (seconds.empty()) throw std::runtime_error("nothing was timed");
  std::sort(seconds.begin(), seconds.end());
  const double total = std::accumulate(seconds.begin(), seconds.end(), 0.0);
  return {total / static_cast<double>(seconds.size()) * 1e6, "µs",
          seconds[(seconds.size() * 99 + 99) / 100 - 1] * 1e6};
}

std::size_t resident_bytes() {
  std::size_t mapped_pages = 0;
  std::size_t resident_pages = 0;
  std::ifstream("/proc/self/statm") >> mapped_pages >> resident_pages;
  return resident_pages * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

void check_cost(const Scenario& scenario, double cost) {
  if (std::abs(cost - scenario.cost) <= 0.006 + 1e-5 * scenario.cost) return;
  std::ostringstream message;
  message << "from " << scenario.start.x << ',' << scenario.start.y << " to " << scenario.goal.x
          << ',' << scenario.goal.y << " the cost is " << scenario.cost << ", not " << cost;
  throw std::runtime_error(message.str());
}

}  // namespace gridpath::bench

int main() {
  try {
    gridpath::bench::run();
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
