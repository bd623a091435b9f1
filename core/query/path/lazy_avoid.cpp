#include "core/query/path/lazy_avoid.hpp"

#include <algorithm>
#include <array>
#include <functional>

namespace gridpath {
namespace {

// Past so many points, it is quicker to apply the whole list than to look round each.
constexpr std::size_t kMostPoints = 256;

// How far round a blocked route the next round looks. The one after applies everything.
constexpr std::array<std::int32_t, 3> kMargins{2, 32, kMaxSide};

}  // namespace

LazyAvoid::LazyAvoid(const PathQuery& query) : query_(query) {
  query_.keep_turns = true;
  if (query.goals.size() + query.via.size() > kMostPoints) return;
  left_out_.swap(query_.movement.avoid);
  if (query.goal) apply_near(*query.goal, *query.goal, 0);
  for (const Point goal : query.goals) apply_near(goal, goal, 0);
  for (const Point stop : query.via) apply_near(stop, stop, 0);
  if (query.target && query.target->sight) {
    const auto [x, y, width, height] = query.target->rect;
    const double within = std::min<double>(query.target->within + 1, kMaxSide);
    apply_near({x, y}, {x + width - 1, y + height - 1}, static_cast<std::int32_t>(within));
  }
}

bool LazyAvoid::accepts(const PathAnswer& answer) {
  // With more walls there is no route either, but a route that was only too dear may be gone.
  if (left_out_.empty() || (answer.turns.empty() && answer.reason != PathReason::max_cost)) {
    return true;
  }
  const bool any_angle = query_.shape == Shape::smooth;
  const std::size_t points = answer.turns.size() + (any_angle ? answer.waypoints.size() : 0);
  if (points == 0 || points > kMostPoints || answer.reason == PathReason::max_cost) {
    return !apply_near(query_.start, query_.start, kMaxSide);
  }
  const auto apply_along = [&](std::span<const Point> route, std::int32_t margin) {
    bool any = false;
    for (std::size_t i = 1; i < route.size(); ++i)
      any |= apply_near(route[i - 1], route[i], margin);
    return any;
  };
  const bool touched = apply_along(answer.turns, 0);
  if (!(any_angle && apply_along(answer.waypoints, 0)) && !touched) return true;
  apply_along(answer.turns, kMargins[std::min<std::size_t>(rounds_++, kMargins.size() - 1)]);
  return false;
}

bool LazyAvoid::apply_near(Point a, Point b, std::int32_t margin) {
  const Point low{std::min(a.x, b.x) - margin, std::min(a.y, b.y) - margin};
  const std::uint32_t beyond = 2 * margin + std::min(query_.movement.size.longest(), kMaxSide);
  const std::uint32_t width = std::abs(a.x - b.x) + beyond;
  const std::uint32_t height = std::abs(a.y - b.y) + beyond;
  const auto is_near = [=](Point cell) {
    return (static_cast<std::uint32_t>(cell.x - low.x) < width) &
           (static_cast<std::uint32_t>(cell.y - low.y) < height);
  };
  // Counting has no branches, and most boxes hold nothing.
  if (std::ranges::count_if(left_out_, is_near) == 0) return false;
  const auto near = std::partition(left_out_.begin(), left_out_.end(), std::not_fn(is_near));
  query_.movement.avoid.insert(query_.movement.avoid.end(), near, left_out_.end());
  left_out_.erase(near, left_out_.end());
  return true;
}

}  // namespace gridpath
