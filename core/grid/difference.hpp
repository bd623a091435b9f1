// The cells, links and barriers in which two snapshots of one lattice differ, in time that follows
// the rows they do not share.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "core/grid/grid.hpp"

namespace gridpath {

// Whether a cell that has the same terrain id in both snapshots is sure to have the same weight.
inline bool weigh_alike(const Grid& a, const Grid& b) {
  const std::span<const Weight> in_a = a.weights();
  const std::span<const Weight> in_b = b.weights();
  if (in_a.data() == in_b.data()) return true;
  for (std::size_t i = 0; i < std::min(in_a.size(), in_b.size()); ++i) {
    const auto id = static_cast<TerrainId>(i);
    if (in_a[id] != in_b[id] && a.cells_of(id) != 0 && b.cells_of(id) != 0) return false;
  }
  return true;
}

inline bool is_cheaper(Weight was, Weight is) { return is != kWall && (was == kWall || is < was); }

// Calls visit(cell, was, is), in reading order, for each cell whose weight differs, until it
// returns false. Returns whether it never did.
template <class Visit>
bool for_each_difference(const Grid& before, const Grid& after, Visit visit) {
  constexpr std::int32_t kStretch = 32;
  const bool alike = weigh_alike(before, after);
  const auto same = [&](const TerrainId* a, const TerrainId* b, std::int32_t cells) {
    return alike && (a == b || std::memcmp(a, b, cells * sizeof(TerrainId)) == 0);
  };
  const std::int32_t width = before.width();
  for (std::int32_t y = 0; y < before.height(); ++y) {
    const TerrainId* const old_row = before.terrain_row(y).data();
    const TerrainId* const new_row = after.terrain_row(y).data();
    if (same(old_row, new_row, width) || before.lattice().is_gap(y)) continue;
    for (std::int32_t first = 0; first < width; first += kStretch) {
      const std::int32_t end = std::min(first + kStretch, width);
      if (same(old_row + first, new_row + first, end - first)) continue;
      for (std::int32_t x = first; x < end; ++x) {
        const Weight was = before.weights()[old_row[x]];
        const Weight is = after.weights()[new_row[x]];
        if (was != is && !visit(Point{x, y}, was, is)) return false;
      }
    }
  }
  return true;
}

// Whether the two have the same cells, with steps of the same lengths between them.
inline bool move_alike(const Grid& a, const Grid& b) {
  return a.lattice().matches(b.lattice()) && a.diagonal() == b.diagonal() &&
         (a.diagonal() == Diagonal::never ||
          a.geometry().diagonal_cost == b.geometry().diagonal_cost);
}

inline std::vector<BarrierChange> barrier_changes(const Grid& before, const Grid& after) {
  return Barriers::difference(before.barriers(), after.barriers(), after.bounds());
}

inline Moves barred_at(const Grid& grid, Point cell) {
  return grid.barriers() != nullptr ? grid.barriers()->barred(cell) : 0;
}

// Calls visit(was, is) for each link that differs, or whose terrain's weight does. Either may be
// null.
template <class Visit>
void for_each_link_difference(const Grid& before, const Grid& after, Visit visit) {
  const Links* const old = before.links();
  for (const LinkChange& change : Links::difference(old, after.links())) {
    visit(old != nullptr ? old->find(change.id) : nullptr, change.link.get());
  }
  if (old == nullptr || after.links() == nullptr) return;
  if (before.weights().data() == after.weights().data()) return;
  old->for_each([&](const Link& link) {
    const Link* const same = link.terrain ? after.links()->find(link.id) : nullptr;
    if (same == nullptr || *same != link) return;
    if (link.cost_under(before.weights()) != link.cost_under(after.weights())) visit(&link, same);
  });
}

// The cells whose barriers differ, and the ends of the links that do.
inline std::vector<Point> ends_of_changed_passages(const Grid& before, const Grid& after) {
  std::vector<Point> cells;
  for (const BarrierChange& change : barrier_changes(before, after)) cells.push_back(change.at);
  for_each_link_difference(before, after, [&](const Link* was, const Link* is) {
    for (const Link* link : {was, is}) {
      if (link != nullptr) cells.insert(cells.end(), {link->from, link->to});
    }
  });
  return cells;
}

}  // namespace gridpath
