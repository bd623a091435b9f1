#include "core/grid/barriers.hpp"

#include <algorithm>

namespace gridpath {
namespace {

SharedRows<Moves> rows_after(const SharedRows<Moves>* base, Rect bounds, MemoryUse use) {
  if (base != nullptr) return {*base, use};
  return {static_cast<std::size_t>(bounds.height), static_cast<std::size_t>(bounds.width), use,
          Filled::on_demand};
}

}  // namespace

Barriers::Barriers(const Barriers* base, const Lattice& lattice,
                   std::span<const BarrierChange> changes, MemoryUse use)
    : barred_(rows_after(base != nullptr ? &base->barred_ : nullptr, lattice.bounds(), use)),
      size_(base != nullptr ? base->size_ : 0) {
  for (const auto& [at, wanted] : changes) {
    for_each_direction(barred(at) ^ wanted, [&, p = at](int direction) {
      Moves& own = barred_.writable_row(p.y)[p.x];
      own ^= 1U << direction;
      if (!is_barred_back(lattice, p, direction)) (own >> direction & 1) != 0 ? ++size_ : --size_;
    });
  }
}

bool Barriers::is_barred_back(const Lattice& lattice, Point p, int direction) const {
  const Point other = lattice.neighbour(p, direction);
  return lattice.contains(other) && (barred(other) >> opposite(direction) & 1) != 0;
}

void Barriers::list_row(const Lattice& lattice, std::int32_t y, std::vector<Barrier>& out) const {
  // Most rows have none, and a row that equals itself shifted by one is told many cells at a time.
  const Moves* const row = barred_.row(y);
  if (row[0] == 0 && std::equal(row + 1, row + lattice.width(), row)) return;
  for (Point p{0, y}; p.x < lattice.width(); ++p.x) {
    for_each_direction(barred(p), [&](int direction) {
      const bool both_ways = is_barred_back(lattice, p, direction);
      if (both_ways && direction < opposite(direction)) return;
      out.push_back({p, lattice.neighbour(p, direction), !both_ways});
    });
  }
}

std::vector<BarrierChange> Barriers::difference(const Barriers* before, const Barriers* after,
                                                Rect bounds) {
  std::vector<BarrierChange> changes;
  if (before == after) return changes;
  const std::vector<Moves> none(bounds.width);
  for (std::int32_t y = 0; y < bounds.height; ++y) {
    const Moves* const was = before != nullptr ? before->barred_.row(y) : none.data();
    const Moves* const is = after != nullptr ? after->barred_.row(y) : none.data();
    if (was == is || std::equal(was, was + bounds.width, is)) continue;
    for (std::int32_t x = 0; x < bounds.width; ++x) {
      if (was[x] != is[x]) changes.push_back({{x, y}, is[x]});
    }
  }
  return changes;
}

}  // namespace gridpath
