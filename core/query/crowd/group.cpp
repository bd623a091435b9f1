#include "core/query/crowd/group.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <queue>
#include <utility>

namespace gridpath::crowds {
namespace {

// The positions that can be walked to from one, cheapest first, and in reading order among equals.
class Outwards {
 public:
  Outwards(const Ground& ground, Point from) : topology_(ground.grid(), ground.rule()) {
    offer(from, 0);
  }

  std::optional<Point> next() {
    for (; !queue_.empty(); queue_.pop()) {
      const auto [cost, packed] = queue_.top();
      if (costs_[packed] != cost) continue;
      queue_.pop();
      const Point at = unpack_point(packed);
      topology_.successors(
          at, [&, so_far = cost](Point to, Cost step, Move) { offer(to, so_far + step); });
      return at;
    }
    return std::nullopt;
  }

 private:
  using Entry = std::pair<Cost, std::uint32_t>;

  void offer(Point cell, Cost cost) {
    const auto [known, is_new] = costs_.try_emplace(pack_point(cell), cost);
    if (!is_new && known->second <= cost) return;
    known->second = cost;
    queue_.emplace(cost, known->first);
  }

  WorldTopology topology_;
  std::unordered_map<std::uint32_t, Cost> costs_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue_;
};

class Group {
 public:
  Group(Crowd& crowd, const Goal& centre)
      : crowd_(crowd), centre_(centre), ways_(crowd.grid, {}), free_(crowd.grid, kNoGoal) {}

  bool find_places(std::size_t count, CellTable<bool>& taken) {
    const Ground& ground = *centre_.ground;
    // Each place's own field starts far enough out for the group to fan out before it is there.
    const double cells = static_cast<double>(count) * static_cast<double>(ground.area());
    const auto slack = static_cast<std::uint32_t>(std::sqrt(cells)) + Distances::kUsualSlack;
    Outwards outwards(ground, centre_.cell);
    for (std::size_t looked_at = 1; count > 0 && !is_late(looked_at); ++looked_at) {
      const std::optional<Point> place = outwards.next();
      if (!place) return false;
      if (ground.any_cell(*place, [&](Point cell) { return taken.at(cell); })) continue;
      ground.for_each_cell(*place, [&](Point cell) { taken[cell] = true; });
      add_place(*place, slack);
      --count;
    }
    return true;
  }

  // The last to arrive takes the place nearest to where it comes in, and so on back to the first.
  // So a unit seldom has to get past one that is there already.
  void hand_out(std::span<const UnitId> units) {
    for (const UnitId unit : units) crowd_.trips[unit] = way_from(crowd_.start.places[unit]).steps;
    std::vector<UnitId> latest_first(units.begin(), units.end());
    std::ranges::stable_sort(latest_first, std::greater<>(),
                             [&](UnitId unit) { return crowd_.trips[unit]; });
    for (const UnitId unit : latest_first) {
      if (crowd_.deadline.passed()) return;
      crowd_.start.goals[unit] = take_place_near(way_from(crowd_.start.places[unit]).entrance);
    }
  }

 private:
  static constexpr GoalId kNoGoal = std::numeric_limits<GoalId>::max();
  static constexpr std::uint32_t kUnknown = std::numeric_limits<std::uint32_t>::max();

  // A route to the centre, and the first place on it.
  struct Way {
    std::uint32_t steps = kUnknown;
    std::uint32_t entrance = 0;
  };

  bool is_late(std::size_t round) const { return round % 256 == 0 && crowd_.deadline.passed(); }

  void add_place(Point place, std::uint32_t slack) {
    Distances& own = crowd_.distances.emplace_back(*centre_.ground, place, crowd_.deadline);
    own.cover({&centre_.cell, 1}, slack);
    free_[place] = crowd_.group_places[pack_point(place)] =
        static_cast<GoalId>(crowd_.goals.size());
    crowd_.goals.push_back({place, centre_.ground, &own, centre_.own});
  }

  // Routes merge, so each cell is walked once.
  Way way_from(Point start) {
    ways_[centre_.cell] = {0, pack_point(centre_.cell)};
    Point at = start;
    for (; ways_[at].steps == kUnknown; at = centre_.own->downhill_from(at)) walked_.push_back(at);
    for (Way way = ways_[at]; !walked_.empty(); walked_.pop_back()) {
      ++way.steps;
      if (free_.at(walked_.back()) != kNoGoal) way.entrance = pack_point(walked_.back());
      ways_[walked_.back()] = way;
    }
    return ways_[start];
  }

  // Past a one-way step there may be none left, but every place can be reached from the centre, and
  // that from every start.
  GoalId take_place_near(std::uint32_t entrance) {
    for (const std::uint32_t from : {entrance, pack_point(centre_.cell)}) {
      Outwards& outwards =
          searches_.try_emplace(from, *centre_.ground, unpack_point(from)).first->second;
      while (const std::optional<Point> place = outwards.next()) {
        if (free_.at(*place) != kNoGoal) return std::exchange(free_[*place], kNoGoal);
      }
    }
    return 0;
  }

  Crowd& crowd_;
  const Goal& centre_;
  CellTable<Way> ways_;
  CellTable<GoalId> free_;
  std::vector<Point> walked_;
  std::unordered_map<std::uint32_t, Outwards> searches_;  // By entrance.
};

}  // namespace

bool place_group(Crowd& crowd, const Goal& centre, std::span<const UnitId> units,
                 CellTable<bool>& taken) {
  Group group(crowd, centre);
  if (!group.find_places(units.size(), taken)) return false;
  group.hand_out(units);
  return true;
}

}  // namespace gridpath::crowds
