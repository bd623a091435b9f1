#include "core/query/game/world_cuts.hpp"

#include <algorithm>

#include "core/grid/world_topology.hpp"
#include "core/query/unit/footprint.hpp"
#include "core/search/cell_table.hpp"

namespace gridpath {
namespace {

class WorldCuts {
 public:
  WorldCuts(const Grid& grid, Diagonal rule, std::span<const Point> route, const Deadline& deadline,
            std::uint64_t& tries)
      : grid_(grid), topology_(grid, rule), route_(route), deadline_(deadline), tries_(tries) {
    marks_.reset(grid, {});
    for (std::size_t i = 0; i < route.size(); ++i) marks_[route[i]].place = static_cast<int>(i);
  }

  // The dominators of the route's end. A cell is one unless the route before it, and the ground off
  // the route that it leads to, has a step onto the route after it. No cell is looked at twice.
  std::optional<std::vector<Point>> for_one_cell() {
    std::vector<Point> cuts;
    std::int32_t furthest = 0;
    for (std::int32_t place = 0; place < std::ssize(route_); ++place) {
      if (furthest == place) cuts.push_back(route_[place]);
      for (waiting_ = {route_[place]}; !waiting_.empty() && furthest + 1 < std::ssize(route_);) {
        if (++tries_ % 4096 == 0 && deadline_.passed()) return std::nullopt;
        const Point at = waiting_.back();
        waiting_.pop_back();
        topology_.successors(at, [&](Point next, Cost, Move) {
          Mark& mark = marks_[next];
          furthest = std::max(furthest, mark.place);
          if (mark.place == kOffRoute && std::exchange(mark.round, 1) == 0)
            waiting_.push_back(next);
        });
      }
    }
    return cuts;
  }

  // One wall takes many positions from a large unit, so each cell under the route is tried.
  std::optional<std::vector<Point>> for_size(UnitSize size) {
    std::vector<Point> cuts;
    bool in_time = true;
    for (const Point position : route_) {
      if (deadline_.passed()) return std::nullopt;
      for_each_covered(grid_.lattice(), position, size, [&](Point cell) {
        if (!in_time || std::exchange(marks_[cell].tried, true)) return;
        ++tries_;
        if (parts_the_ends(cell, size)) cuts.push_back(cell);
        in_time = !deadline_.passed();
      });
    }
    return in_time ? std::optional(std::move(cuts)) : std::nullopt;
  }

 private:
  static constexpr std::int32_t kOffRoute = -1;

  struct Mark {
    std::int32_t place = kOffRoute;
    std::uint32_t round = 0;  // The last search that has no need to enter it.
    bool tried = false;
  };

  bool parts_the_ends(Point cell, UnitSize size) {
    const auto weights = grid_.weights();
    const auto wall = static_cast<TerrainId>(std::ranges::find(weights, kWall) - weights.begin());
    Patch lost;
    auto first = static_cast<std::int32_t>(route_.size());
    std::int32_t last = 0;
    ++round_;
    for_each_position_over(grid_.lattice(), cell, size, [&](Point position) {
      lost.runs.push_back({position, 1, wall});
      Mark& mark = marks_[position];
      mark.round = round_;
      if (mark.place == kOffRoute) return;
      first = std::min(first, mark.place);
      last = std::max(last, mark.place);
    });
    if (first == 0 || last + 1 == std::ssize(route_)) return true;
    constexpr std::size_t kLookedAtPerLost = 32;
    if (has_short_way_round(route_[first - 1], last, kLookedAtPerLost * lost.runs.size())) {
      return false;
    }
    const GridPtr walled = *grid_.patched(lost, MemoryUse::scratch);
    return !walled->connected(route_.front(), route_.back(), topology_.rule());
  }

  bool has_short_way_round(Point from, std::int32_t last_lost, std::size_t most_cells) {
    bool found = false;
    waiting_ = {from};
    for (std::size_t next = 0; next < std::min(waiting_.size(), most_cells) && !found; ++next) {
      topology_.successors(Point(waiting_[next]), [&](Point cell, Cost, Move) {
        Mark& mark = marks_[cell];
        found = found || mark.place > last_lost;
        if (std::exchange(mark.round, round_) != round_) waiting_.push_back(cell);
      });
    }
    return found;
  }

  const Grid& grid_;
  const WorldTopology topology_;
  std::span<const Point> route_;
  const Deadline& deadline_;
  std::uint64_t& tries_;
  CellTable<Mark> marks_;
  std::vector<Point> waiting_;
  std::uint32_t round_ = 0;
};

}  // namespace

std::optional<std::vector<Point>> cuts_in_world(const Grid& positions, Diagonal rule, UnitSize size,
                                                std::span<const Point> route,
                                                const Deadline& deadline, std::uint64_t& tries) {
  WorldCuts cuts(positions, rule, route, deadline, tries);
  return size == 1 ? cuts.for_one_cell() : cuts.for_size(size);
}

}  // namespace gridpath
