#include "core/index/query/proof.hpp"

#include <algorithm>

#include "core/index/query/route.hpp"
#include "core/search/scratch.hpp"

namespace gridpath::indexing {
namespace {

constexpr std::size_t kMaxAreasInPairs = 12;
constexpr int kMaxProofQueries = 48;

Bound at_least(Cost cost) { return static_cast<Bound>(std::min<Cost>(cost, kBoundLimit)); }

// An area that a cheaper route may use, with lower bounds on costs.
struct Candidate {
  const ImprovedArea* area = nullptr;
  Bound before = 0;   // The old one from the start to the rim.
  Bound after = 0;    // The old one from an exit to the goal.
  Bound through = 0;  // Of a route that this area alone improves.
  bool refined = false;
};

// Lower bounds on the old distances between one end of a query and each cell of a rim.
struct RimBounds {
  std::vector<Bound> bounds;
  std::vector<bool> exact;

  void reset(std::size_t size, Bound bound) {
    bounds.assign(size, bound);
    exact.assign(size, false);
  }

  // By the triangle inequality, one cell's distance bounds the others'.
  void learn(const ImprovedArea& area, Side side, std::size_t cell, Cost cost) {
    exact[cell] = true;
    for (std::size_t i = 0; i < bounds.size(); ++i) {
      const Bound apart = side == kForward ? area.old_at_most(i, cell) : area.old_at_most(cell, i);
      bounds[i] = std::max(bounds[i], at_least(cost) - apart);
    }
  }
};

// Scratch, which a thread uses for proof after proof.
class Proof {
 public:
  // Keeps the areas that a straight line over the cheapest ground does not rule out.
  void begin(const Index& index, std::span<const std::shared_ptr<const ImprovedArea>> areas,
             Point start, Point goal, Bound old_cost) {
    index_ = &index;
    start_ = start;
    goal_ = goal;
    best_ = old_cost;
    gains_ = 0;
    queries_ = 0;
    candidates_.clear();
    const Bound old_weight = index.grid()->min_weight();
    for (const auto& area : areas) {
      if (area->gain == 0) break;
      const Bound in = length(Box::of(start), area->box);
      const Bound out = length(area->box, Box::of(goal));
      if ((in + out) * area->min_weight >= best_) continue;
      candidates_.push_back(
          {area.get(), in * old_weight, out * old_weight, (in + out) * old_weight});
      gains_ += area->gain;
    }
  }

  bool succeeds(std::optional<Crossing>& best_crossing) {
    if (rule_out()) return true;
    from_start_.find(index_->hierarchy(), kForward, start_);
    to_goal_.find(index_->hierarchy(), kBackward, goal_);
    for (Candidate& candidate : candidates_) bound_by_centre(candidate);
    while (!rule_out()) {
      if (rule_out_refined()) continue;
      const auto next = std::ranges::find(candidates_, false, &Candidate::refined);
      if (next == candidates_.end()) return false;
      const std::optional<Crossing> crossing = refine(*next);
      if (next->through >= best_) continue;
      if (!crossing) return false;
      best_ = next->through;
      best_crossing = crossing;
    }
    return true;
  }

 private:
  Bound length(const Box& from, const Box& to) const {
    const Point near = to.nearest_to(from.low.point());
    return static_cast<Bound>(
        open_distance(index_->grid()->diagonal(), near - from.nearest_to(near)));
  }

  Bound old_distance(const AccessLabel& from, const AccessLabel& to) const {
    return at_least(cost_if_far(index_->hierarchy(), from, to).value_or(0));
  }

  bool is_out(const Candidate& candidate) const {
    return candidate.through - (gains_ - candidate.area->gain) >= best_;
  }

  template <class IsOut>
  bool drop_if(IsOut out) {
    return 0 < std::erase_if(candidates_, [&](const Candidate& candidate) {
             if (!out(candidate)) return false;
             gains_ -= candidate.area->gain;
             return true;
           });
  }

  // Returns whether none is left.
  bool rule_out() {
    while (drop_if([&](const Candidate& candidate) { return is_out(candidate); })) {
    }
    return candidates_.empty();
  }

  void bound_by_centre(Candidate& candidate) const {
    const ImprovedArea& area = *candidate.area;
    if (area.rim.empty()) return;
    const Bound in = old_distance(from_start_, area.arriving);
    const Bound out = old_distance(area.leaving, to_goal_);
    candidate.before = std::max(candidate.before, in - area.to_centre);
    candidate.after = std::max(candidate.after, out - area.from_centre);
    candidate.through =
        std::max({candidate.through, candidate.before + candidate.after, in + out - area.slack});
  }

  // Asks the index about the ends of the most promising crossing, until the area is out or that
  // crossing is known to be the best, which it then returns.
  std::optional<Crossing> refine(Candidate& candidate) {
    const ImprovedArea& area = *candidate.area;
    candidate.refined = true;
    if (area.rim.empty()) return std::nullopt;
    before_.reset(area.rim.size(), candidate.before);
    after_.reset(area.exits, candidate.after);
    for (; queries_ < kMaxProofQueries; ++queries_) {
      const auto [from, to] = bound_by_rim(candidate);
      if (is_out(candidate)) break;
      if (!before_.exact[from] && (after_.exact[to] || queries_ % 2 == 0)) {
        before_.learn(area, kForward, from, index_->cost(start_, area.rim[from]));
      } else if (!after_.exact[to]) {
        after_.learn(area, kBackward, to, index_->cost(area.rim[to], goal_));
      } else {
        return Crossing{area.rim[from], area.rim[to],
                        static_cast<Cost>(area.new_at_least(from, to))};
      }
    }
    return std::nullopt;
  }

  // Returns the ends of the most promising crossing.
  std::pair<std::size_t, std::size_t> bound_by_rim(Candidate& candidate) const {
    const ImprovedArea& area = *candidate.area;
    std::pair<std::size_t, std::size_t> ends;
    Bound least = kUnbounded;
    for (std::size_t from = 0; from < area.rim.size(); ++from) {
      for (std::size_t to = 0; to < area.exits; ++to) {
        const Bound cost = before_.bounds[from] + area.new_at_least(from, to) + after_.bounds[to];
        if (cost < least) ends = {from, to};
        least = std::min(least, cost);
      }
    }
    candidate.before = std::ranges::min(before_.bounds);
    candidate.after = std::ranges::min(after_.bounds);
    candidate.through = std::max(candidate.through, least);
    return ends;
  }

  // Large gains, as of holes in long walls, keep each other in. But if no cheaper route can use two
  // of the areas refined so far, each of those has only the gains of the rest to help it.
  bool rule_out_refined() {
    const auto rest = std::ranges::find(candidates_, false, &Candidate::refined);
    const std::span<const Candidate> refined(candidates_.begin(), rest);
    if (refined.size() < 2 || refined.size() > kMaxAreasInPairs) return false;
    Bound help = gains_;
    for (const Candidate& candidate : refined) help -= candidate.area->gain;
    const auto out = [&](const Candidate& each) {
      return each.refined && each.through - help >= best_;
    };
    if (std::ranges::none_of(refined, out)) return false;
    for (const Candidate& first : refined) {
      for (const Candidate& last : refined) {
        if (&first != &last && may_win_together(first, last, help)) return false;
      }
    }
    return drop_if(out);
  }

  // For a route whose first and last refined areas are these, and which the rest save `help`.
  bool may_win_together(const Candidate& first, const Candidate& last, Bound help) const {
    const ImprovedArea& from = *first.area;
    const ImprovedArea& to = *last.area;
    const Bound allowed = best_ + help - first.before - last.after;
    if (length(from.box, to.box) * from.min_weight >= allowed) return false;
    if (from.rim.empty() || to.rim.empty()) return true;
    const Bound old = old_distance(from.leaving, to.arriving) - from.from_centre - to.to_centre;
    return old - (gains_ - help - from.gain - to.gain) < allowed;
  }

  const Index* index_ = nullptr;
  Point start_;
  Point goal_;
  Bound best_ = 0;   // The cost to beat.
  Bound gains_ = 0;  // Of all the candidates.
  int queries_ = 0;
  std::vector<Candidate> candidates_;
  AccessLabel from_start_;
  AccessLabel to_goal_;
  RimBounds before_;
  RimBounds after_;
};

}  // namespace

bool prove_cheapest(const Index& index, std::span<const std::shared_ptr<const ImprovedArea>> areas,
                    Point start, Point goal, Cost old_cost, std::optional<Crossing>& crossing) {
  if (!can_stand(*index.grid(), start) || !can_stand(*index.grid(), goal)) return false;
  const Bound most = areas.empty() ? 0 : areas[0]->gain;
  if (most == 0) return true;
  // Areas of bounded gain join nothing that was apart.
  if (old_cost >= kBoundLimit) return old_cost == kNoCost && most < kBoundLimit;
  Proof& proof = PerThread<Proof>::get();
  proof.begin(index, areas, start, goal, static_cast<Bound>(old_cost));
  return proof.succeeds(crossing);
}

}  // namespace gridpath::indexing
