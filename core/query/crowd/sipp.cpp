#include "core/query/crowd/sipp.hpp"

#include <algorithm>
#include <functional>

namespace gridpath::crowds {
namespace {

// Nodes that a search may make: a few, and some for each tick that the trip would take.
constexpr std::size_t kFewNodes = 4000;
constexpr std::size_t kNodesPerTick = 60;
constexpr std::size_t kMostNodes = 400'000;

}  // namespace

bool Sipp::find(const Trip& trip, Cost most, std::uint64_t salt, PricedTrack& found) {
  const Ground& ground = *trip.goal->ground;
  goal_ = trip.goal;
  wait_ = ground.tick_price();
  most_ = most;
  dice_ = Dice(salt);
  goal_is_free_ = 0;
  ground.for_each_cell(goal_->cell, [&](Point cell) {
    const std::span<const Stay> stays = timetable_.stays_from(cell, 0);
    if (!stays.empty()) goal_is_free_ = std::max(goal_is_free_, stays.back().last + 1);
  });
  ++search_;
  nodes_.resize(1);
  queue_.clear();
  offer({trip.start, 0, timetable_.free_from(ground, trip.start, 0).last, 0, trip.least});
  const std::size_t limit =
      std::min<Cost>(kFewNodes + kNodesPerTick * (trip.least / wait_), kMostNodes);
  for (std::size_t taken = 1; !queue_.empty() && nodes_.size() < limit; ++taken) {
    if (taken % 1024 == 0 && until_.passed()) return false;
    std::ranges::pop_heap(queue_, std::greater<>());
    const std::uint32_t index = queue_.back().node;
    queue_.pop_back();
    const Node& node = nodes_[index];
    if (node.is_outdone) continue;
    if (node.at == goal_->cell && node.free_until == kForever) {
      trace(index, found);
      return true;
    }
    expand(index);
  }
  return false;
}

// The unit cannot be done before the last other has left its goal.
Cost Sipp::bound_of(Tick tick, Cost price, Cost rest) const {
  return price + std::max(rest, std::max(goal_is_free_ - tick, 0) * wait_);
}

// Most nodes are left by a step of a cheapest route, so their other steps wait until they are due.
void Sipp::expand(std::uint32_t index) {
  const Node node = nodes_[index];
  const Distances::Slope slope = goal_->own->slope_at(node.at);
  Cost later = kNoCost;
  goal_->ground->successors(node.at, [&](Point to, Cost price, Move move) {
    const std::int64_t rise = slope.rise_to(to);
    if (rise == Distances::kLost) return;
    const Cost rest = node.rest + static_cast<Cost>(rise);
    const bool is_downhill = rest + price <= node.rest;
    if (is_downhill != node.has_gone_downhill) {
      step(index, to, move, price, rest);
    } else if (!is_downhill) {
      later = std::min(later, bound_of(node.tick + 1, node.price + price, rest));
    }
  });
  nodes_[index].has_gone_downhill = true;
  if (later <= most_) enqueue(index, later);
}

// Offers the earliest arrival in each free interval that the unit can wait for.
void Sipp::step(std::uint32_t parent, Point to, Move move, Cost price, Cost rest) {
  const Node from = nodes_[parent];
  const Ground& ground = *goal_->ground;
  const Tick latest = std::min(from.free_until + 1, kForever - 1);
  for (Tick tick = from.tick + 1; tick <= latest;) {
    const Stay free = timetable_.free_from(ground, to, tick);
    tick = free.first;
    const Cost paid = from.price + (tick - from.tick - 1) * wait_ + price;
    if (tick > latest || bound_of(tick, paid, rest) > most_) return;
    if (timetable_.meets_any(ground, from.at, to, move, tick, tick > from.free_until)) {
      ++tick;
    } else {
      offer({to, tick, free.last, paid, rest, parent, kNoNode, ground.is_diagonal(move)});
      tick = free.last + 1;
    }
  }
}

void Sipp::offer(Node node) {
  const Cost bound = bound_of(node.tick, node.price, node.rest);
  if (bound > most_) return;
  Visit& visit = visits_[node.at];
  if (visit.search != search_) visit = {search_, kNoNode};
  for (std::uint32_t index = visit.node; index != kNoNode; index = nodes_[index].sibling) {
    Node& other = nodes_[index];
    if (other.free_until != node.free_until) continue;
    if (other.tick <= node.tick && other.price <= node.price) return;
    if (node.tick <= other.tick && node.price <= other.price) other.is_outdone = true;
  }
  node.sibling = std::exchange(visit.node, static_cast<std::uint32_t>(nodes_.size()));
  nodes_.push_back(node);
  enqueue(visit.node, bound);
}

// Ties go to the node nearest the goal, then to a straight step, then by chance: tracks spread out.
void Sipp::enqueue(std::uint32_t index, Cost bound) {
  const auto near = static_cast<std::uint32_t>(std::min<Cost>(nodes_[index].rest / wait_, 1 << 23));
  const auto chance = static_cast<std::uint32_t>(dice_.below(128));
  queue_.push_back({bound, near << 8 | (nodes_[index].came_diagonally ? 128 : 0) | chance, index});
  std::ranges::push_heap(queue_, std::greater<>());
}

void Sipp::trace(std::uint32_t index, PricedTrack& found) const {
  found.price = nodes_[index].price;
  found.track.resize(nodes_[index].tick + 1);
  for (auto end = found.track.end(); index != kNoNode; index = nodes_[index].parent) {
    const auto first = found.track.begin() + nodes_[index].tick;
    std::fill(first, std::exchange(end, first), nodes_[index].at);
  }
}

}  // namespace gridpath::crowds
