#include "tests/support/reference.hpp"

#include <cmath>
#include <functional>
#include <queue>
#include <tuple>

namespace gridpath::reference {

double Field::at(Point p) const {
  return p.x < 0 || p.y < 0 || p.x >= width || p.y >= height ? 0 : costs[index(p)];
}

std::optional<double> step_cost(const Field& field, Diagonal rule, Point from, Point to) {
  const int dx = std::abs(to.x - from.x);
  const int dy = std::abs(to.y - from.y);
  if (dx > 1 || dy > 1 || dx + dy == 0 || field.at(from) == 0 || field.at(to) == 0) return {};
  if (dx + dy == 1) return field.at(to);

  const int open_sides = (field.at({from.x, to.y}) > 0) + (field.at({to.x, from.y}) > 0);
  if (rule == Diagonal::never) return {};
  if (rule == Diagonal::no_corners && open_sides < 2) return {};
  if (rule == Diagonal::one_corner && open_sides < 1) return {};
  return std::sqrt(2.0) * field.at(to);
}

std::vector<double> costs_from(const Field& field, Diagonal rule, Point start) {
  std::vector<double> best(field.costs.size(), kUnreachable);
  if (field.at(start) == 0) return best;

  using Entry = std::tuple<double, int, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  best[field.index(start)] = 0;
  queue.emplace(0, start.x, start.y);
  while (!queue.empty()) {
    const auto [cost, x, y] = queue.top();
    queue.pop();
    if (cost > best[field.index({x, y})]) continue;
    for (int next_y = y - 1; next_y <= y + 1; ++next_y) {
      for (int next_x = x - 1; next_x <= x + 1; ++next_x) {
        const Point next{next_x, next_y};
        const auto step = step_cost(field, rule, {x, y}, next);
        if (!step || cost + *step >= best[field.index(next)]) continue;
        best[field.index(next)] = cost + *step;
        queue.emplace(cost + *step, next_x, next_y);
      }
    }
  }
  return best;
}

double cheapest_cost(const Field& field, Diagonal rule, Point start, Point goal) {
  return costs_from(field, rule, start)[field.index(goal)];
}

std::optional<double> walk(const Field& field, Diagonal rule, const std::vector<Point>& waypoints) {
  if (waypoints.empty() || field.at(waypoints.front()) == 0) return {};
  double total = 0;
  for (std::size_t i = 1; i < waypoints.size(); ++i) {
    Point at = waypoints[i - 1];
    const int dx = waypoints[i].x - at.x;
    const int dy = waypoints[i].y - at.y;
    const int steps = std::max(std::abs(dx), std::abs(dy));
    if (steps == 0 || dx % steps != 0 || dy % steps != 0) return {};
    for (int taken = 0; taken < steps; ++taken) {
      const Point next{at.x + dx / steps, at.y + dy / steps};
      const auto step = step_cost(field, rule, at, next);
      if (!step) return {};
      total += *step;
      at = next;
    }
  }
  return total;
}

bool same_cost(double a, double b) {
  return a == b || std::abs(a - b) <= 1e-6 * std::min(std::abs(a), std::abs(b));
}

}  // namespace gridpath::reference
