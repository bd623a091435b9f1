// What a snapshot works out from its cells and links, and hands on to the next.
#include "core/grid/grid.hpp"
#include "core/grid/movement.hpp"

namespace gridpath {
namespace {

std::shared_ptr<const LinkCosts> price_links(const Grid& grid) {
  auto costs = std::make_shared<LinkCosts>();
  const Lattice& lattice = grid.lattice();
  const Cost straight = kStraightLength * grid.min_weight();
  const Norm longest = lattice.norm(straight, 2 * straight);  // Under any rule.
  grid.links()->for_each([&](const Link& link) {
    const Cost cost = link.cost_under(grid.weights());
    if (cost == kNoCost) return;
    costs->cheapest = std::min(costs->cheapest, cost);
    costs->dearest = std::max(costs->dearest, cost);
    const std::array ends{lattice.centre(link.from), lattice.centre(link.to)};
    if (cost >= longest(lattice.gap(ends[0], ends[1]))) return;
    costs->cheapest_shortcut = std::min(costs->cheapest_shortcut, cost);
    costs->shortcut_ends.insert(costs->shortcut_ends.end(), ends.begin(), ends.end());
  });
  return costs;
}

// Under any other rule, a diagonal step has a way round.
std::size_t labels_for(Diagonal rule) { return rule == Diagonal::always ? 1 : 0; }

}  // namespace

const LinkCosts& Grid::link_costs() const {
  static const LinkCosts none;
  return links_ ? *world_->link_costs.get([&] { return price_links(*this); }) : none;
}

const Connectivity& Grid::connectivity(Diagonal rule) const {
  return *connectivity_[labels_for(rule)].get([&] {
    return std::make_shared<const Connectivity>(rows_, width_, height_, rule == Diagonal::always,
                                                use_);
  });
}

const Reach& Grid::reach(Diagonal rule) const {
  const std::size_t kind = labels_for(rule);
  return *world_->reach[kind].get([&] {
    return std::make_shared<const Reach>(*this, kind == 1 ? Diagonal::always : Diagonal::never,
                                         world_->stale[kind], use_);
  });
}

void Grid::label(Diagonal rule) const {
  has_plain_steps_ ? static_cast<void>(connectivity(rule)) : static_cast<void>(reach(rule));
}

std::uint64_t Grid::cells_to_label(Diagonal rule) const {
  const std::size_t kind = labels_for(rule);
  if (has_plain_steps_) return connectivity_[kind].is_made() ? 0 : bounds().area();
  return world_->reach[kind].is_made() ? 0 : world_->stale[kind].cells_to_label(*this);
}

bool Grid::connected(Point from, Point to, Diagonal rule, Reach::Memo* memo) const {
  if (!open(from) || !open(to)) return false;
  if (!has_plain_steps_) return reach(rule).leads(from, to, memo);
  const Connectivity& labels = connectivity(rule);
  return labels.label(from) == labels.label(to);
}

void Grid::inherit_connectivity(const Grid& base, std::span<const std::uint32_t> dirty_tiles) {
  for (std::size_t kind = 0; kind < connectivity_.size(); ++kind) {
    if (const auto old = base.connectivity_[kind].peek()) {
      connectivity_[kind].set(std::make_shared<const Connectivity>(*old, rows_, dirty_tiles, use_));
    }
  }
}

// An edit only notes the tiles that it touches. The next query that needs labels brings them up to
// date, so a run of edits pays once.
void Grid::inherit_reach(const Grid& base, const Patch& patch, bool cells_flipped) {
  const bool same_links = links_ == base.links_ && palette_ == base.palette_;
  if (same_links && min_weight_ == base.min_weight_) {
    world_->link_costs.set(base.world_->link_costs.peek());
  }
  for (std::size_t kind = 0; kind < world_->reach.size(); ++kind) {
    auto made = base.world_->reach[kind].peek();
    if (made && same_links && !cells_flipped && patch.barriers.empty()) {
      world_->reach[kind].set(std::move(made));
      continue;
    }
    Reach::Stale& stale = world_->stale[kind];
    stale = made ? Reach::Stale(std::move(made)) : base.world_->stale[kind];
    for (const CellRun& run : cells_flipped ? patch.runs : std::span<const CellRun>()) {
      stale.touch(*lattice_, {run.at.x, run.at.y, run.length, 1});
    }
    for (const BarrierChange& change : patch.barriers) {
      stale.touch(*lattice_, {change.at.x, change.at.y, 1, 1});
    }
  }
}

}  // namespace gridpath
