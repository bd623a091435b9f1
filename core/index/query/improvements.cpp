#include "core/index/query/improvements.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <unordered_set>

#include "core/index/query/improved_area.hpp"
#include "core/index/query/route.hpp"

namespace gridpath {
namespace indexing {
namespace {

// Past these, a proof would seldom succeed or would take longer than a search.
constexpr std::size_t kMaxImprovedCells = 2048;
constexpr std::size_t kMaxAreas = 128;
constexpr std::size_t kMaxAreasInPairs = 12;
constexpr int kMaxProofQueries = 128;

Bound at_least(Cost cost) { return static_cast<Bound>(std::min<Cost>(cost, kBoundLimit)); }

// An area that a cheaper route may use, with lower bounds on old distances.
struct Candidate {
  const ImprovedArea* area = nullptr;
  Bound before = 0;      // From the start to the rim.
  Bound after = 0;       // From an exit to the goal.
  Bound through = 0;     // A route that this area alone improves.
  bool settled = false;  // Whether `through` is as good as it gets.
};

// Lower bounds on the old distances between one end of a query and each cell of a rim.
struct RimBounds {
  std::vector<Bound> bounds;
  std::vector<bool> exact;

  void reset(std::size_t size, Bound bound) {
    bounds.assign(size, bound);
    exact.assign(size, false);
  }
};

// Rules out area after area, by ever dearer bounds. An area is out once the route through it is so
// much longer than the old one that all the others' gains together cannot make up for it.
class Proof {
 public:
  Proof(const Index& index, Weight min_weight, Point start, Point goal, Bound old_cost)
      : index_(index),
        rule_(index.grid()->diagonal()),
        old_weight_(index.grid()->min_weight()),
        new_weight_(min_weight),
        start_(start),
        goal_(goal),
        old_cost_(old_cost) {
    candidates_.clear();
  }

  void consider(const ImprovedArea& area) {
    const Bound before = length(Box::of(start_), area.box);
    const Bound after = length(area.box, Box::of(goal_));
    if ((before + after) * new_weight_ >= old_cost_) return;
    candidates_.push_back(
        {&area, before * old_weight_, after * old_weight_, (before + after) * old_weight_});
    gains_ += area.gain;
  }

  bool succeeds() {
    if (rule_out()) return true;
    from_start_.find(index_.hierarchy(), kForward, start_);
    to_goal_.find(index_.hierarchy(), kBackward, goal_);
    for (Candidate& candidate : candidates_) bound_by_centre(candidate);
    while (!rule_out()) {
      const auto next = std::ranges::find(candidates_, false, &Candidate::settled);
      if (next == candidates_.end()) return no_two_can_win();
      bound_by_rim(*next);
      if (next->through < old_cost_) return false;
    }
    return true;
  }

 private:
  Bound length(const Box& from, const Box& to) const {
    const Point near = to.nearest_to(from.low.point());
    return static_cast<Bound>(open_distance(rule_, near - from.nearest_to(near)));
  }

  Bound enough_for(const Candidate& candidate) const {
    return old_cost_ + gains_ - candidate.area->gain;
  }

  // Returns whether none is left.
  bool rule_out() {
    const auto is_out = [&](const Candidate& candidate) {
      if (candidate.through < enough_for(candidate)) return false;
      gains_ -= candidate.area->gain;
      return true;
    };
    while (std::erase_if(candidates_, is_out) > 0) {
    }
    return candidates_.empty();
  }

  Bound old_distance(const AccessLabel& from, const AccessLabel& to) const {
    return at_least(cost_if_far(index_.hierarchy(), from, to).value_or(0));
  }

  void bound_by_centre(Candidate& candidate) const {
    const ImprovedArea& area = *candidate.area;
    if (area.rim.empty()) return;
    const Bound before = old_distance(from_start_, area.arriving);
    const Bound after = old_distance(area.leaving, to_goal_);
    candidate.before = std::max(candidate.before, before - area.to_centre);
    candidate.after = std::max(candidate.after, after - area.from_centre);
    candidate.through = std::max(
        {candidate.through, candidate.before + candidate.after, before + after - area.slack});
  }

  // Asks the index about the ends of the most promising crossing, until that is dear enough or
  // known. By the triangle inequality, each answer bounds the rest of the rim too.
  void bound_by_rim(Candidate& candidate) {
    const ImprovedArea& area = *candidate.area;
    candidate.settled = true;
    if (area.rim.empty()) return;
    before_.reset(area.rim.size(), candidate.before);
    after_.reset(area.exits, candidate.after);
    for (; queries_ < kMaxProofQueries; ++queries_) {
      const auto [from, to] = best_crossing(candidate);
      if (candidate.through >= enough_for(candidate)) break;
      if (!before_.exact[from] && (after_.exact[to] || queries_ % 2 == 0)) {
        const Bound cost = at_least(index_.cost(start_, area.rim[from]));
        before_.exact[from] = true;
        for (std::size_t i = 0; i < area.rim.size(); ++i)
          before_.bounds[i] = std::max(before_.bounds[i], cost - area.old_at_most(i, from));
      } else if (!after_.exact[to]) {
        const Bound cost = at_least(index_.cost(area.rim[to], goal_));
        after_.exact[to] = true;
        for (std::size_t i = 0; i < area.exits; ++i)
          after_.bounds[i] = std::max(after_.bounds[i], cost - area.old_at_most(to, i));
      } else {
        break;
      }
    }
    candidate.before = std::ranges::min(before_.bounds);
    candidate.after = std::ranges::min(after_.bounds);
  }

  std::pair<std::size_t, std::size_t> best_crossing(Candidate& candidate) const {
    const ImprovedArea& area = *candidate.area;
    std::pair<std::size_t, std::size_t> best;
    Bound least = kUnbounded;
    for (std::size_t from = 0; from < area.rim.size(); ++from) {
      for (std::size_t to = 0; to < area.exits; ++to) {
        const Bound cost = before_.bounds[from] + area.new_at_least(from, to) + after_.bounds[to];
        if (cost < least) best = {from, to};
        least = std::min(least, cost);
      }
    }
    candidate.through = std::max(candidate.through, least);
    return best;
  }

  // Large gains, as of holes in long walls, keep each other in. But a route that uses several areas
  // must still get to the first, from that to the last, and from there to the goal.
  bool no_two_can_win() const {
    if (candidates_.size() > kMaxAreasInPairs) return false;
    for (const Candidate& first : candidates_) {
      for (const Candidate& last : candidates_) {
        if (&first != &last &&
            first.before + between(*first.area, *last.area) + last.after < old_cost_)
          return false;
      }
    }
    return true;
  }

  Bound between(const ImprovedArea& first, const ImprovedArea& last) const {
    const Bound apart = length(first.box, last.box);
    Bound old = apart * old_weight_;
    if (!first.rim.empty() && !last.rim.empty()) {
      old = std::max(
          old, old_distance(first.leaving, last.arriving) - first.from_centre - last.to_centre);
    }
    return std::max(apart * new_weight_, old - (gains_ - first.gain - last.gain));
  }

  struct Workspace {
    std::vector<Candidate> candidates;
    AccessLabel from_start;
    AccessLabel to_goal;
    RimBounds before;
    RimBounds after;
  };
  static Workspace& workspace() {
    thread_local Workspace space;
    return space;
  }

  const Index& index_;
  Diagonal rule_;
  Bound old_weight_;
  Bound new_weight_;
  Point start_;
  Point goal_;
  Bound old_cost_;
  Bound gains_ = 0;  // Of all the candidates.
  int queries_ = 0;
  std::vector<Candidate>& candidates_ = workspace().candidates;
  AccessLabel& from_start_ = workspace().from_start;
  AccessLabel& to_goal_ = workspace().to_goal;
  RimBounds& before_ = workspace().before;
  RimBounds& after_ = workspace().after;
};

}  // namespace
}  // namespace indexing

Improvements::Improvements(const Index& index, const Grid& grid, std::span<const Point> cells,
                           const Improvements* previous)
    : min_weight_(grid.min_weight()), overflowed_(previous != nullptr && previous->overflowed_) {
  if (overflowed_) return;
  std::vector<Point> seeds(cells.begin(), cells.end());
  if (previous != nullptr) {
    for (const auto& area : previous->areas_) {
      if (area->is_same_on(grid)) {
        areas_.push_back(area);
      } else {
        seeds.insert(seeds.end(), area->cells.begin(), area->cells.end());
      }
    }
  }
  overflowed_ = !add_areas(index, grid, seeds);
  if (overflowed_) areas_.clear();
  std::ranges::stable_sort(areas_, std::greater(), [](const auto& area) { return area->gain; });
}

// Floods from each seed. An area that the floods run into is replaced.
bool Improvements::add_areas(const Index& index, const Grid& grid, std::span<const Point> seeds) {
  using namespace indexing;
  const Grid& before = *index.grid();
  std::unordered_set<std::uint64_t> flooded;
  const auto claim = [&](Point p) {
    return can_stand(grid, p) && (!before.open(p) || grid.weight(p) < before.weight(p)) &&
           flooded.insert(std::bit_cast<std::uint64_t>(p)).second;
  };
  std::vector<std::vector<Point>> found;
  for (const Point seed : seeds) {
    if (!claim(seed)) continue;
    std::vector<Point>& cells = found.emplace_back(1, seed);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (flooded.size() > kMaxImprovedCells) return false;
      for (const Point step : kSteps) {
        if (claim(cells[i] + step)) cells.push_back(cells[i] + step);
      }
    }
  }
  std::erase_if(areas_, [&](const auto& area) {
    return flooded.contains(std::bit_cast<std::uint64_t>(area->cells[0]));
  });
  if (areas_.size() + found.size() > kMaxAreas) return false;
  for (std::vector<Point>& cells : found)
    areas_.push_back(std::make_shared<ImprovedArea>(index, grid, std::move(cells)));
  return true;
}

bool Improvements::cannot_beat(const Index& index, Point start, Point goal, Cost old_cost) const {
  using namespace indexing;
  if (overflowed_ || !can_stand(*index.grid(), start) || !can_stand(*index.grid(), goal))
    return false;
  const Bound most = areas_.empty() ? 0 : areas_[0]->gain;
  if (most == 0) return true;
  if (old_cost >= kBoundLimit) return old_cost == kNoCost && most < kBoundLimit;

  Proof proof(index, min_weight_, start, goal, static_cast<Bound>(old_cost));
  for (const auto& area : areas_) {
    if (area->gain > 0) proof.consider(*area);
  }
  return proof.succeeds();
}

std::size_t Improvements::memory_bytes() const {
  std::size_t bytes = sizeof(Improvements) + indexing::bytes_of(areas_);
  for (const auto& area : areas_) bytes += area->charge.bytes();
  return bytes;
}

}  // namespace gridpath
