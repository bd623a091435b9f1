// The flood's window, queue and inner loop.
#include "core/query/flood.hpp"

#include <algorithm>
#include <bit>

#include "core/grid/movement.hpp"

namespace gridpath {
namespace {

Rect window_around(const Grid& grid, std::span<const Point> seeds, Cost max_cost) {
  if (seeds.size() != 1) return {0, 0, grid.width(), grid.height()};
  const auto reach = static_cast<std::int32_t>(
      std::min<Cost>(max_cost / (kStraightLength * grid.min_weight()), kMaxSide));
  const Point low{std::max(0, seeds[0].x - reach), std::max(0, seeds[0].y - reach)};
  const Point end{std::min(grid.width(), seeds[0].x + reach + 1),
                  std::min(grid.height(), seeds[0].y + reach + 1)};
  return {low.x, low.y, end.x - low.x, end.y - low.y};
}

}  // namespace

Flood::Flood(const UnitGrid& unit, FloodWay way, std::span<const Point> seeds,
             const Deadline& deadline, Cost max_cost)
    : grid_(unit.grid()),
      rule_(unit.rule()),
      way_(way),
      deadline_(deadline),
      max_cost_(max_cost),
      window_(window_around(grid_, seeds, max_cost)),
      stride_(window_.width + 2),
      charge_(MemoryUse::scratch, stride_ * (window_.height + 2) * (sizeof(Cost) + 1)),
      costs_(stride_ * (window_.height + 2), kNoCost),
      arrivals_(costs_.size(), kUnreached),
      bucket_shift_(static_cast<int>(std::bit_width(kStraightLength * grid_.min_weight())) - 1) {
  for (const Point seed : seeds) {
    if (!grid_.open(seed) || cost(seed) == 0) continue;
    costs_[index_of(seed)] = 0;
    arrivals_[index_of(seed)] = kSeed;
    push({0, seed});
  }
}

bool Flood::settle(Point cell) {
  while (!finished() && cost(cell) >> bucket_shift_ > current_bucket_) {
    if (!settle_bucket()) return false;
  }
  return true;
}

bool Flood::settle_all(std::uint64_t limit) {
  while (!finished() && settled_ <= limit) {
    if (!settle_bucket()) return false;
  }
  return true;
}

inline void Flood::push(const Entry& entry) {
  const Cost bucket = entry.cost >> bucket_shift_;
  if (bucket - current_bucket_ >= kBuckets) return far_.push(entry);
  buckets_[bucket % kBuckets].push_back(entry);
  filled_ |= std::uint64_t{1} << (bucket - current_bucket_);
}

template <FloodWay way>
inline void Flood::spread_from(const Entry& entry) {
  Cost* const here = &costs_[index_of(entry.at)];
  if (*here != entry.cost) return;  // A cheaper way here was found after this one.
  ++settled_;

  // Comparing all eight neighbours without a branch leaves only one or two to look at.
  const Cost least = way == FloodWay::to_seeds ? grid_.weight(entry.at) : grid_.min_weight();
  unsigned improvable = 0;
#pragma GCC unroll 8
  for (int direction = 0; direction < 8; ++direction) {
    const Cost known = here[kSteps[direction].y * stride_ + kSteps[direction].x];
    improvable |= unsigned{entry.cost + step_length(direction) * least < known} << direction;
  }

  for (improvable &= legal_moves(grid_, rule_, entry.at); improvable != 0;
       improvable &= improvable - 1) {
    const int direction = std::countr_zero(improvable);
    const Point next = entry.at + kSteps[direction];
    const Cost offer = entry.cost + (way == FloodWay::to_seeds ? step_length(direction) * least
                                                               : step_cost(grid_, next, direction));
    const std::size_t index = index_of(next);
    if (offer >= costs_[index] || offer > max_cost_) continue;
    costs_[index] = offer;
    arrivals_[index] = static_cast<std::uint8_t>(direction);
    push({offer, next});
  }
}

bool Flood::settle_bucket() {
  if (settled_ >= next_clock_check_) {
    if (deadline_.passed()) return false;
    next_clock_check_ = settled_ + 4096;
  }

  if (filled_ == 0) {
    current_bucket_ = far_.top().cost >> bucket_shift_;
  } else {
    current_bucket_ += std::countr_zero(filled_);
    filled_ >>= std::countr_zero(filled_);
  }
  for (; !far_.empty() && (far_.top().cost >> bucket_shift_) - current_bucket_ < kBuckets;
       far_.pop()) {
    push(far_.top());
  }

  std::vector<Entry>& bucket = buckets_[current_bucket_ % kBuckets];
  if (way_ == FloodWay::to_seeds) {
    for (const Entry& entry : bucket) spread_from<FloodWay::to_seeds>(entry);
  } else {
    for (const Entry& entry : bucket) spread_from<FloodWay::from_seeds>(entry);
  }
  bucket.clear();
  filled_ &= ~std::uint64_t{1};
  return true;
}

}  // namespace gridpath
