// The wording of shared refusals.
#include "core/query/checks.hpp"

#include <string>

#include "core/grid/wording.hpp"

namespace gridpath {
std::optional<EngineError> check_inside(const Grid& grid, Point p, std::string_view field) {
  if (grid.lattice().contains(p)) return std::nullopt;
  return outside(grid.lattice(), p, {field});
}

std::optional<EngineError> check_inside(const Grid& grid, std::span<const Point> points,
                                        std::string_view field) {
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (!grid.lattice().contains(points[i])) return outside(grid.lattice(), points[i], {field, i});
  }
  return std::nullopt;
}

std::optional<EngineError> check_not_empty(std::span<const Point> points, std::string_view field) {
  if (!points.empty()) return std::nullopt;
  return EngineError{
      ErrorKind::invalid_argument, std::string(field) + " needs at least one point", {field}};
}

std::optional<EngineError> check_movement(const Grid& grid, const Movement& movement) {
  if (movement.size < 1)
    return EngineError{ErrorKind::invalid_argument, "size must be at least 1", {"size"}};
  for (const Terrain& terrain : movement.costs) {
    if (terrain.weight <= kMaxWeight) continue;
    return EngineError{ErrorKind::invalid_argument, "a cost is from 0.001 to 10000", {"costs"}};
  }
  if (auto error =
          check_diagonals(grid.geometry().layout, movement.diagonal.value_or(Diagonal::never),
                          movement.diagonal_cost.value_or(kRootTwo))) {
    return error;
  }
  return check_inside(grid, movement.avoid, "avoid");
}

std::optional<EngineError> check_max_cost(std::optional<double> max_cost) {
  if (!max_cost || *max_cost >= 0) return std::nullopt;
  return EngineError{ErrorKind::invalid_argument, "max_cost must be 0 or more", {"max_cost"}};
}

Cost cost_limit(std::optional<double> max_cost) {
  if (!max_cost) return kNoCost;
  // Our diagonal is 4.4e-8 longer than the true one, and a caller may pass back a cost that was
  // rounded for printing. Neither should lose it the route.
  constexpr double kTolerance = 1e-7;
  const double limit = *max_cost * (1 + kTolerance) * (kStraightLength * kUnitWeight) + 1.5;
  return limit < static_cast<double>(kMaxTotalCost) ? static_cast<Cost>(limit) : kNoCost;
}

EngineError over_budget() { return {ErrorKind::over_budget, "too much work"}; }

EngineError timed_out(std::string_view operation) {
  return {ErrorKind::timeout, std::string(operation) + " ran out of time"};
}

EngineError too_many_items(const QueryContext& context, std::string_view items,
                           std::string_view advice, std::string_view field) {
  return {ErrorKind::too_large,
          "the answer would hold more than " + std::to_string(context.max_items) + " " +
              std::string(items) + "; " + std::string(advice),
          {field}};
}

EngineError total_cost_too_large(std::string_view field) {
  return {ErrorKind::too_large,
          "the route's cost is too large to add exactly; ask for it in parts",
          {field}};
}

}  // namespace gridpath
