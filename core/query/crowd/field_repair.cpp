// A field is right if no step changes it by more than one, and every cell but the goal has a step
// down. Away from the edit both still hold, so only the cells round it are checked.
#include "core/query/crowd/field_repair.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "core/grid/difference.hpp"

namespace gridpath::crowds {

std::optional<FieldRepair> FieldRepair::between(const Grid& before, const Grid& after,
                                                Diagonal rule) {
  if (!before.lattice().matches(after.lattice())) return std::nullopt;
  std::vector<Point> changed;
  const bool is_small = for_each_difference(before, after, [&](Point cell, Weight was, Weight is) {
    if ((was == kWall) != (is == kWall)) changed.push_back(cell);
    return changed.size() <= kMostChanged;
  });
  return is_small ? std::optional(FieldRepair(before, after, rule, changed)) : std::nullopt;
}

FieldRepair::FieldRepair(const Grid& before, const Grid& after, Diagonal rule,
                         std::span<const Point> changed)
    : after_(after, rule) {
  std::vector<Point> near;
  for (const Point cell : changed) after_.dependents(cell, [&](Point at) { near.push_back(at); });
  std::ranges::sort(near, reads_before);
  near.erase(std::unique(near.begin(), near.end()), near.end());
  const auto steps_on = [&](const WorldTopology& topology, Point at) {
    std::vector<std::size_t> steps;
    if (!topology.grid().open(at)) return steps;
    topology.successors(at, [&](Point to, Cost, Move) {
      const auto found = std::ranges::lower_bound(near, to, reads_before);
      if (found != near.end() && *found == to) steps.push_back(found - near.begin());
    });
    return steps;
  };
  const WorldTopology earlier(before, rule);
  for (const Point at : near) {
    cells_.push_back(
        {at, before.open(at), after.open(at), steps_on(earlier, at), steps_on(after_, at)});
  }
}

bool FieldRepair::spares(const StepField& field) const {
  return std::ranges::none_of(cells_,
                              [&](const Cell& cell) { return residue_in(field, cell.at) != 0; });
}

std::optional<StepField> FieldRepair::repaired(const StepField& field, Point goal) const {
  std::optional<std::vector<Height>> heights = old_heights(field);
  if (!heights) return std::nullopt;
  add_opened(*heights);
  StepField next = field;
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    const Cell& cell = cells_[i];
    if (!is_consistent(i, *heights)) return std::nullopt;
    if (cell.was_open == cell.is_open || (*heights)[i].patch == 0) continue;
    if (next.find(tile_of(cell.at)) == nullptr) return std::nullopt;
    const auto residue = static_cast<unsigned>(((*heights)[i].steps % 3 + 3) % 3 + 1);
    next[tile_of(cell.at)].set(place_in_tile(cell.at), cell.is_open ? residue : 0);
  }
  for (const Cell& cell : cells_) {
    const unsigned own = residue_in(next, cell.at);
    if (own == 0 || cell.at == goal) continue;
    bool leads_down = false;
    after_.successors(cell.at, [&](Point to, Cost, Move) {
      leads_down |= rise_between(own, residue_in(next, to)) < 0;
    });
    if (!leads_down) return std::nullopt;
  }
  return next;
}

// Residues give heights only along steps. There are none where the field ends among these cells.
std::optional<std::vector<FieldRepair::Height>> FieldRepair::old_heights(
    const StepField& field) const {
  std::vector<Height> heights(cells_.size());
  std::vector<std::size_t> pending;
  for (std::size_t first = 0; first < cells_.size(); ++first) {
    const unsigned residue = residue_in(field, cells_[first].at);
    if (residue == 0 || heights[first].patch != 0) continue;
    heights[first] = {first + 1, static_cast<int>(residue) - 1};
    for (pending.push_back(first); !pending.empty();) {
      const std::size_t from = pending.back();
      pending.pop_back();
      for (const std::size_t to : cells_[from].old_steps) {
        if (heights[to].patch != 0) continue;
        const unsigned there = residue_in(field, cells_[to].at);
        if (there == 0) return std::nullopt;
        heights[to] = {first + 1, heights[from].steps +
                                      rise_between(residue_in(field, cells_[from].at), there)};
        pending.push_back(to);
      }
    }
  }
  return heights;
}

void FieldRepair::add_opened(std::vector<Height>& heights) const {
  for (bool is_settled = false; !std::exchange(is_settled, true);) {
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      if (cells_[i].was_open) continue;
      for (const std::size_t to : cells_[i].new_steps) {
        const Height way{heights[to].patch, heights[to].steps + 1};
        if (way.patch == 0 || (heights[i].patch != 0 && heights[i].steps <= way.steps)) continue;
        heights[i] = way;
        is_settled = false;
      }
    }
  }
}

// A step that joins two patches, as an opened door does, cannot be judged.
bool FieldRepair::is_consistent(std::size_t cell, std::span<const Height> heights) const {
  return std::ranges::all_of(cells_[cell].new_steps, [&](std::size_t to) {
    return heights[to].patch == heights[cell].patch &&
           std::abs(heights[to].steps - heights[cell].steps) <= 1;
  });
}

}  // namespace gridpath::crowds
