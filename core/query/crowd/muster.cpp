#include "core/query/crowd/muster.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <string>
#include <utility>

#include "core/query/crowd/group.hpp"

namespace gridpath::crowds {
namespace {

class Muster {
 public:
  Muster(const IndexedGrid& indexed, const PlanQuery& query, const QueryContext& context,
         Crowd& crowd)
      : indexed_(indexed), query_(query), context_(context), crowd_(crowd) {}

  Expected<Fault> run() {
    if (auto error = find_grounds()) return *error;
    if (Fault fault = find_fault(); fault.reason != PlanReason::none) return fault;
    const std::size_t count = query_.units.size();
    for (const PlanUnit& unit : query_.units) crowd_.start.places.push_back(unit.start);
    crowd_.start.goals.resize(count);
    crowd_.trips.resize(count);
    if (Fault fault = give_goals(); fault.reason != PlanReason::none) return fault;

    // A unit that is near its goal is soon out of the way.
    crowd_.start.order.resize(count);
    std::iota(crowd_.start.order.begin(), crowd_.start.order.end(), UnitId{0});
    std::ranges::stable_sort(crowd_.start.order, {},
                             [&](UnitId unit) { return crowd_.trips[unit] - 1; });
    return Fault{};
  }

 private:
  using Units = std::vector<std::size_t>;

  Point start_of(std::size_t unit) const { return query_.units[unit].start; }
  Point goal_of(std::size_t unit) const {
    return query_.units[unit].goal.value_or(query_.goal.value_or(Point{}));
  }
  Ground& ground_of(std::size_t unit) const { return crowd_.grounds[kinds_[unit]]; }

  Expected<std::size_t> add_ground(UnitSize size, std::span<const Point> start) {
    if (crowd_.grounds.size() == PlanQuery::kMostKinds) {
      return EngineError{ErrorKind::too_large,
                         "a plan takes at most " + std::to_string(PlanQuery::kMostKinds) +
                             " kinds of unit: each size is one, and so is each unit that starts on "
                             "an avoided cell or leaves a wall",
                         {"units"}};
    }
    Movement movement = query_.movement;
    movement.size = size;
    Expected<UnitGrid> unit = apply_movement(indexed_.grid_ptr(), movement, start, context_);
    if (!unit) return unit.error();
    add_cache(crowd_.grounds.emplace_back(*std::move(unit), size, *crowd_.wave_memory), start);
    return crowd_.grounds.size() - 1;
  }

  // A cell that is opened for the unit that starts on it must stay shut to the others.
  std::optional<EngineError> find_grounds() {
    CellTable<bool> avoided(crowd_.grid, false);
    for (const Point cell : query_.movement.avoid) avoided[cell] = true;
    std::map<std::pair<std::int32_t, std::int32_t>, std::size_t> by_size;
    for (const PlanUnit& unit : query_.units) {
      const UnitSize size = unit.size.value_or(query_.movement.size);
      const auto [known, is_new] = by_size.try_emplace({size.width, size.height});
      Expected<std::size_t> kind = is_new ? add_ground(size, {}) : known->second;
      if (!kind) return kind.error();
      known->second = *kind;
      const Ground& usual = crowd_.grounds[*kind];
      if (!usual.grid().open(unit.start) &&
          (query_.movement.leave_wall ||
           usual.any_cell(unit.start, [&](Point cell) { return avoided.at(cell); }))) {
        kind = add_ground(size, {&unit.start, 1});
        if (!kind) return kind.error();
      }
      kinds_.push_back(*kind);
    }
    return std::nullopt;
  }

  template <class Test>
  Units units_where(Test test) const {
    Units units;
    for (std::size_t unit = 0; unit < kinds_.size(); ++unit) {
      if (test(unit)) units.push_back(unit);
    }
    return units;
  }

  // `place_of` gives nothing for a unit that is left out.
  template <class PlaceOf>
  Units overlapping(PlaceOf place_of) const {
    CellTable<UnitId> first(crowd_.grid, kNobody);
    std::vector<bool> overlaps(kinds_.size());
    for (UnitId unit = 0; unit < count_of(kinds_); ++unit) {
      const std::optional<Point> place = place_of(query_.units[unit]);
      if (!place) continue;
      ground_of(unit).for_each_cell(*place, [&](Point cell) {
        if (first[cell] == kNobody) first[cell] = unit;
        if (first[cell] != unit) overlaps[unit] = overlaps[first[cell]] = true;
      });
    }
    return units_where([&](std::size_t unit) { return overlaps[unit]; });
  }

  Fault find_fault() const {
    Fault fault;
    const auto has = [&](PlanReason reason, Units units) {
      if (!units.empty()) fault = {reason, std::move(units)};
      return fault.reason != PlanReason::none;
    };
    const auto start_is_shut = [&](std::size_t i) {
      return !ground_of(i).grid().open(start_of(i));
    };
    const auto goal_is_shut = [&](std::size_t i) { return !ground_of(i).grid().open(goal_of(i)); };
    const auto is_cut_off = [&](std::size_t i) {
      return !ground_of(i).connected(start_of(i), goal_of(i));
    };
    const auto start = [](const PlanUnit& unit) { return unit.start; };
    const auto goal = [&](const PlanUnit& unit) {
      return query_.horizon ? std::nullopt : unit.goal;
    };
    const bool any = has(PlanReason::start_blocked, units_where(start_is_shut)) ||
                     has(PlanReason::goal_blocked, units_where(goal_is_shut)) ||
                     has(PlanReason::same_start, overlapping(start)) ||
                     has(PlanReason::same_goal, overlapping(goal)) ||
                     has(PlanReason::unreachable, units_where(is_cut_off));
    return any ? fault : Fault{};
  }

  // A whole plan is seldom asked for twice, so only ticks keep their fields.
  void add_cache(const Ground& ground, std::span<const Point> own_start) {
    if (!query_.horizon || context_.cache == nullptr) return;
    const Movement& movement = query_.movement;
    std::string name(1, 'c');
    append_key(name, indexed_.lineage()->id(), ground.rule(), ground.size(), movement.clearance,
               own_start.size());
    for (const Terrain& terrain : movement.costs) append_key(name += terrain.name, terrain.weight);
    const GridPtr derived = ground.derived_grid();
    crowd_.caches.emplace_back(*context_.cache, std::move(name),
                               derived ? derived : indexed_.grid_ptr(), ground.rule());
  }

  // One search serves all of these units, which have one ground and one goal.
  Distances& distances_for(std::span<const UnitId> units) {
    Ground& ground = ground_of(units[0]);
    Distances& distances =
        crowd_.distances.emplace_back(ground, goal_of(units[0]), crowd_.deadline);
    if (!crowd_.caches.empty()) distances.keep_in(crowd_.caches[kinds_[units[0]]]);
    std::vector<Point> starts;
    for (const UnitId unit : units) starts.push_back(start_of(unit));
    query_.horizon || starts.size() > 1 ? distances.cover(starts) : distances.sketch(starts[0]);
    return distances;
  }

  Fault give_goals() {
    // Groups come last, so that their places keep off the others' goals; the largest units first.
    const auto party_of = [&](UnitId unit) {
      const UnitSize size = ground_of(unit).size();
      return std::tuple(!query_.units[unit].goal, -size.width * size.height, kinds_[unit],
                        pack_point(goal_of(unit)));
    };
    std::vector<UnitId> units(kinds_.size());
    std::iota(units.begin(), units.end(), UnitId{0});
    std::ranges::stable_sort(units, {}, party_of);

    CellTable<bool> taken(crowd_.grid, false);
    for (auto first = units.begin(); first != units.end();) {
      const auto end = std::find_if(first, units.end(), [&, party = party_of(*first)](UnitId unit) {
        return party_of(unit) != party;
      });
      const std::span party(std::exchange(first, end), end);
      Ground& ground = ground_of(party[0]);
      const Goal goal{goal_of(party[0]), &ground, &distances_for(party)};
      if (query_.units[party[0]].goal) {
        add_goal(goal, party, taken);
      } else if (!place_group(crowd_, goal, party, taken)) {
        return {PlanReason::no_room,
                units_where([&](std::size_t i) { return !query_.units[i].goal; })};
      }
      if (crowd_.deadline.passed()) return {PlanReason::timeout, {}};
    }
    return {};
  }

  void add_goal(const Goal& goal, std::span<const UnitId> units, CellTable<bool>& taken) {
    if (query_.goal) goal.ground->for_each_cell(goal.cell, [&](Point cell) { taken[cell] = true; });
    for (const UnitId unit : units) {
      crowd_.start.goals[unit] = static_cast<GoalId>(crowd_.goals.size());
      crowd_.trips[unit] =
          goal.own->steps_from(start_of(unit), query_.horizon.value_or(UINT32_MAX));
    }
    crowd_.goals.push_back(goal);
  }

  const IndexedGrid& indexed_;
  const PlanQuery& query_;
  const QueryContext& context_;
  Crowd& crowd_;
  std::vector<std::size_t> kinds_;  // By unit: which of the crowd's grounds it has.
};

}  // namespace

Expected<Fault> muster(const IndexedGrid& indexed, const PlanQuery& query,
                       const QueryContext& context, Crowd& crowd) {
  return Muster(indexed, query, context, crowd).run();
}

}  // namespace gridpath::crowds
