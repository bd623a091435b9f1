#include "core/query/crowd/neighbourhoods.hpp"

#include <algorithm>
#include <utility>

#include "core/query/crowd/sipp.hpp"

namespace gridpath::crowds {
namespace {

constexpr std::size_t kLargestTeam = 8;

class Improver {
 public:
  Improver(const Crowd& crowd, Dice& dice, const Deadline& until)
      : dice_(dice), until_(until), timetable_(crowd.grid), sipp_(crowd.grid, timetable_, until) {}

  void add(const Goal& goal, Track track) {
    const Ground& ground = *goal.ground;
    const Cost price = ground.price_of(track);
    timetable_.add(static_cast<UnitId>(trips_.size()), ground, track);
    goal.own->cover({track.data(), 1});
    trips_.push_back({track[0], &goal, goal.own->price_from(track[0])});
    tracks_.push_back({std::move(track), price});
  }

  void run() {
    std::vector<UnitId> late;
    for (std::size_t round = 0; !until_.passed(); ++round) {
      late.clear();
      for (UnitId unit = 0; unit < count_of(trips_); ++unit) {
        if (delay_of(unit) > 0) late.push_back(unit);
      }
      if (late.empty()) return;
      std::ranges::stable_sort(late, {}, [&](UnitId unit) { return trips_[unit].least; });
      for (const UnitId unit : late) {
        if (until_.passed()) return;
        if (delay_of(unit) == 0) continue;
        gather_team(unit, round == 0 ? 1 : 1 + dice_.below(kLargestTeam));
        replan_team();
      }
    }
  }

  Track take(UnitId unit) { return std::move(tracks_[unit].track); }

 private:
  const Ground& ground_of(UnitId unit) const { return *trips_[unit].goal->ground; }
  Cost delay_of(UnitId unit) const { return tracks_[unit].price - trips_[unit].least; }

  void enlist(UnitId unit, std::size_t size) {
    if (unit == kNobody || team_.size() >= size) return;
    if (std::ranges::find(team_, unit) == team_.end()) team_.push_back(unit);
  }

  void gather_team(UnitId first, std::size_t size) {
    team_.assign(1, first);
    for (std::size_t tries = 0; team_.size() < size && tries < 2 * size; ++tries) {
      const UnitId unit = tries == 0 ? first : team_[dice_.below(team_.size())];
      enlist_from_goal(unit, size);
      enlist_from_way(unit, size);
    }
    dice_.shuffle(std::span(team_).subspan(1));
  }

  // The last to cross a unit's goal keep it from arriving.
  void enlist_from_goal(UnitId unit, std::size_t size) {
    const Trip& trip = trips_[unit];
    const auto earliest = static_cast<Tick>(trip.least / ground_of(unit).tick_price());
    const std::span<const Stay> stays = timetable_.stays_from(trip.goal->cell, earliest);
    const auto arrival = static_cast<Tick>(tracks_[unit].track.size()) - 1;
    if (stays.size() < 2 || stays[stays.size() - 2].last + 3 < arrival) return;
    for (std::size_t i = stays.size(); i-- > 0;) enlist(stays[i].unit, size);
  }

  // Those that it would meet if it went straight on from some point of its track.
  void enlist_from_way(UnitId unit, std::size_t size) {
    const Goal& goal = *trips_[unit].goal;
    const Track& track = tracks_[unit].track;
    auto tick = static_cast<Tick>(dice_.below(2) == 0 ? 0 : dice_.below(track.size()));
    for (Point at = track[tick]; at != goal.cell && team_.size() < size; ++tick) {
      const Distances::Slope slope = goal.own->slope_at(at);
      Point next = goal.cell;
      std::size_t ways = 0;
      goal.ground->successors(at, [&](Point to, Cost price, Move) {
        if (slope.rise_to(to) == -static_cast<std::int64_t>(price) && dice_.below(++ways) == 0)
          next = to;
      });
      goal.ground->for_each_cell(
          next, [&](Point cell) { enlist(timetable_.unit_on(cell, tick + 1), size); });
      const UnitId ahead = timetable_.unit_on(next, tick);
      if (ahead != kNobody && timetable_.unit_on(at, tick + 1) == ahead) enlist(ahead, size);
      at = next;
    }
  }

  void replan_team() {
    Cost spare = 0;
    std::int64_t steps_saved = 0;
    for (const UnitId unit : team_) {
      spare += delay_of(unit);
      timetable_.remove(ground_of(unit), tracks_[unit].track);
    }
    trials_.resize(std::max(trials_.size(), team_.size()));
    std::size_t planned = 0;
    for (; planned < team_.size(); ++planned) {
      const UnitId unit = team_[planned];
      PricedTrack& trial = trials_[planned];
      if (!sipp_.find(trips_[unit], trips_[unit].least + spare, dice_.roll(), trial)) break;
      spare -= std::min(spare, trial.price - trips_[unit].least);
      steps_saved += std::ssize(tracks_[unit].track) - std::ssize(trial.track);
      timetable_.add(unit, ground_of(unit), trial.track);
    }
    if (planned == team_.size() && steps_saved >= 0) {
      for (std::size_t i = 0; i < planned; ++i) std::swap(tracks_[team_[i]], trials_[i]);
      return;
    }
    for (std::size_t i = 0; i < planned; ++i)
      timetable_.remove(ground_of(team_[i]), trials_[i].track);
    for (const UnitId unit : team_) timetable_.add(unit, ground_of(unit), tracks_[unit].track);
  }

  Dice& dice_;
  const Deadline& until_;
  Timetable timetable_;
  Sipp sipp_;
  std::vector<Trip> trips_;
  std::vector<PricedTrack> tracks_;
  std::vector<UnitId> team_;
  std::vector<PricedTrack> trials_;  // The team's new tracks.
};

}  // namespace

void search_neighbourhoods(const Crowd& crowd, std::span<const GoalId> goals,
                           std::vector<Track>& tracks, Dice& dice, const Deadline& until) {
  Improver improver(crowd, dice, until);
  for (std::size_t unit = 0; unit < tracks.size(); ++unit) {
    if (until.passed()) return;
    improver.add(crowd.goals[goals[unit]], tracks[unit]);
  }
  improver.run();
  for (UnitId unit = 0; unit < count_of(tracks); ++unit) tracks[unit] = improver.take(unit);
}

}  // namespace gridpath::crowds
