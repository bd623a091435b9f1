// Pushing cannot get two units past each other in a corridor. One of them backs out to a junction,
// and draws the other after it (Okumura, "Improving LaCAM", 2023).
#include <utility>

#include "core/query/crowd/pibt.hpp"

namespace gridpath::crowds {

// The unit that this one should lead out, in place of stepping to `best`; or nobody.
UnitId Pibt::partner_for_swap(UnitId unit, Point best) {
  const Ground& ground = ground_of(unit);
  const Point at = place_of(unit);
  if (exits(ground, best, at).count >= 2) return kNobody;
  UnitId partner = kNobody;
  ground.successors(at, [&](Point beside, Cost, Move) {
    const UnitId other = cells_.at(beside).now;
    if (other == kNobody || other == unit || &ground_of(other) != &ground) return;
    if (goal_of(unit).shared != nullptr && goal_of(unit).shared == goal_of(other).shared) return;
    // It may meet the one ahead, or be followed in by one that has further to go.
    if (beside == best) {
      if (turns_[other] == Turn::to_come && must_swap(unit, other, at, best)) partner = other;
    } else if (partner == kNobody && must_swap(other, unit, at, best)) {
      partner = other;
    }
  });
  return partner != kNobody && can_back_out(ground, at, best) ? partner : kNobody;
}

bool Pibt::wants(UnitId unit, Point from, Point to) const {
  const Goal& goal = goal_of(unit);
  const Ground& ground = *goal.ground;
  if (!ground.is_reversible() &&
      (ground.passage(from, to).price == kNoCost || !ground.connected(from, goal.cell))) {
    return false;
  }
  return goal.guide_at(from).slope_at(from).rise_to(to) < 0;
}

// A dead end that holds a unit at its goal is no way out.
Pibt::Exits Pibt::exits(const Ground& ground, Point at, Point behind) {
  Exits found;
  ground.successors(at, [&](Point next, Cost, Move) {
    if (next == behind || found.count >= 2 || (found.count == 1 && next == found.any)) return;
    const UnitId there = cells_.at(next).now;
    if (there != kNobody && is_at_goal(there)) {
      bool leads_on = false;
      ground.successors(next, [&](Point beyond, Cost, Move) { leads_on |= beyond != at; });
      if (!leads_on) return;
    }
    found = {found.count + 1, next};
  });
  return found;
}

// Whether pushing, from `from` into `to` and on, would end with no side way met, and with the
// pushed unit wanting to go back.
bool Pibt::must_swap(UnitId pusher, UnitId pushed, Point from, Point to) {
  bool pushes = wants(pusher, from, to);
  for (std::uint64_t left = crowd_.grid.open_cells(); pushes && left > 0; --left) {
    const Exits onward = exits(ground_of(pusher), to, from);
    if (onward.count >= 2) return false;
    if (onward.count == 0) break;
    from = std::exchange(to, onward.any);
    pushes = wants(pusher, from, to);
  }
  return (pushes || from == goal_of(pusher).cell) && wants(pushed, to, from);
}

// Whether there is a junction at `at` or behind it.
bool Pibt::can_back_out(const Ground& ground, Point at, Point ahead) {
  const Point first = ahead;
  for (std::uint64_t left = crowd_.grid.open_cells(); at != first && left > 0; --left) {
    const Exits back = exits(ground, at, ahead);
    if (back.count != 1) return back.count > 1;
    ahead = std::exchange(at, back.any);
  }
  return false;
}

void Pibt::pull(UnitId partner, Point to) {
  if (turns_[partner] != Turn::to_come) return;
  const Ground& ground = ground_of(partner);
  const Move how = ground.passage(place_of(partner), to).move;
  if (how == Move::none || !is_free(partner, to, how)) return;
  if (!ground.is_reversible() && !ground.connected(to, goal_of(partner).cell)) return;
  claim(partner, to, Turn::taken);
  moved_.push_back(partner);
}

}  // namespace gridpath::crowds
