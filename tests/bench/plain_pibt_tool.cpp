// PIBT as its paper has it, on a Moving AI map with no diagonals. It prints the goals reached.
//
// Its input is the number of units, of each one's goals, and of ticks; each unit's start and goals;
// and then edits, each a tick, a cell and 1 for a wall. An edit under a unit is left out.
#include <algorithm>
#include <array>
#include <fstream>
#include <iostream>
#include <numeric>
#include <random>
#include <string>
#include <utility>
#include <vector>

namespace {

constexpr int kNone = -1;
constexpr int kUnreached = 1 << 30;

struct Unit {
  int at = 0;
  int next = kNone;
  int waited = 0;  // Ticks since its last goal.
  std::size_t leg = 0;
  std::vector<int> goals;
  std::vector<int> distances;  // Empty when they are out of date.
};

class Game {
 public:
  // Cells are numbered inside a border of walls.
  explicit Game(std::istream& map) {
    std::string word;
    int height = 0;
    map >> word >> word >> word >> height >> word >> stride_ >> word;
    stride_ += 2;
    open_.resize(static_cast<std::size_t>(stride_) * (height + 2));
    for (int y = 1; y <= height && map >> word; ++y) {
      for (int x = 1; x + 1 < stride_; ++x)
        open_[y * stride_ + x] = word[x - 1] == '.' || word[x - 1] == 'G';
    }
  }

  int play(std::istream& in) {
    std::size_t count = 0;
    std::size_t goals = 0;
    int ticks = 0;
    in >> count >> goals >> ticks;
    units_.resize(count);
    for (Unit& unit : units_) {
      unit.at = read_cell(in);
      std::generate_n(std::back_inserter(unit.goals), goals, [&] { return read_cell(in); });
    }
    int reached = 0;
    int edit_tick = kNone;
    in >> edit_tick;
    for (int now = 0; now < ticks; ++now) {
      if (now == edit_tick) {
        edit(in);
        in >> edit_tick;
      }
      reached += tick();
    }
    return reached;
  }

 private:
  int read_cell(std::istream& in) const {
    int x = 0;
    int y = 0;
    in >> x >> y;
    return (y + 1) * stride_ + x + 1;
  }

  void edit(std::istream& in) {
    const int cell = read_cell(in);
    int is_wall = 0;
    in >> is_wall;
    if (std::ranges::find(units_, cell, &Unit::at) != units_.end()) return;
    open_[cell] = is_wall == 0;
    for (Unit& unit : units_) unit.distances.clear();
  }

  void measure(Unit& unit) const {
    unit.distances.assign(open_.size(), kUnreached);
    std::vector<int> queue{unit.goals.at(unit.leg)};
    unit.distances[queue[0]] = 0;
    for (std::size_t i = 0; i < queue.size(); ++i) {
      for (const int next : {queue[i] - 1, queue[i] + 1, queue[i] - stride_, queue[i] + stride_}) {
        if (!open_[next] || unit.distances[next] != kUnreached) continue;
        unit.distances[next] = unit.distances[queue[i]] + 1;
        queue.push_back(next);
      }
    }
  }

  int tick() {
    standing_.assign(open_.size(), kNone);
    taken_.assign(open_.size(), false);
    std::vector<int> order(units_.size());
    std::iota(order.begin(), order.end(), 0);
    for (const int i : order) {
      standing_[units_[i].at] = i;
      if (units_[i].distances.empty()) measure(units_[i]);
    }
    std::ranges::stable_sort(order, {}, [&](int i) { return -units_[i].waited; });
    for (const int i : order) {
      if (units_[i].next == kNone) move(units_[i], kNone);
    }
    int reached = 0;
    for (Unit& unit : units_) {
      unit.at = std::exchange(unit.next, kNone);
      ++unit.waited;
      if (unit.at != unit.goals[unit.leg]) continue;
      unit = {unit.at, kNone, 0, unit.leg + 1, std::move(unit.goals)};
      ++reached;
    }
    return reached;
  }

  // NOLINTNEXTLINE(misc-no-recursion): once for each unit at most.
  bool move(Unit& unit, int pusher_at) {
    std::array cells{unit.at, unit.at - 1, unit.at + 1, unit.at - stride_, unit.at + stride_};
    std::ranges::shuffle(cells, random_);
    std::ranges::stable_sort(cells, {}, [&](int cell) {
      return std::pair(unit.distances[cell], standing_[cell] != kNone);
    });
    for (const int cell : cells) {
      if (!open_[cell] || taken_[cell] || cell == pusher_at) continue;
      taken_[unit.next = cell] = true;
      const int other = standing_[cell];
      if (other == kNone || units_[other].next != kNone || move(units_[other], unit.at))
        return true;
    }
    taken_[unit.next = unit.at] = true;
    return false;
  }

  int stride_ = 0;
  std::vector<bool> open_;
  std::vector<bool> taken_;
  std::vector<int> standing_;
  std::vector<Unit> units_;
  std::mt19937 random_;
};

}  // namespace

int main(int count, char** arguments) {
  std::ifstream map(count == 2 ? arguments[1] : "");
  if (!map) return 2;
  std::cout << Game(map).play(std::cin) << '\n';
}
