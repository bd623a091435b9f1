#include "tests/support/sketch.hpp"

#include <cctype>
#include <sstream>
#include <stdexcept>

#include "core/grid/movement.hpp"

namespace gridpath::test {
namespace {

MATCHER_P(LegalRouteCosting, cost, "is a legal route costing " + testing::PrintToString(cost)) {
  if (cost == reference::kUnreachable) return arg.waypoints.empty();
  if (arg.waypoints.empty() || arg.waypoints.front() != arg.start ||
      arg.waypoints.back() != arg.end) {
    *result_listener << "which does not run from the start to the end";
    return false;
  }
  const auto walked = reference::walk(*arg.field, arg.rule, arg.waypoints);
  if (!walked) {
    *result_listener << "which takes an illegal step";
    return false;
  }
  *result_listener << "which costs " << *walked << " to walk";
  return reference::same_cost(*walked, cost) && reference::same_cost(arg.cost, cost);
}

}  // namespace

Attempt attempt(const Field& field, Diagonal rule, Point start, Point end, const Route& route) {
  const double cost = route.cost == kNoCost ? reference::kUnreachable : to_units(route.cost);
  return {&field, rule, start, end, route.turns, cost};
}

void PrintTo(const Attempt& attempt, std::ostream* out) {
  *out << testing::PrintToString(attempt.start) << " to " << testing::PrintToString(attempt.end)
       << " under " << name_of(attempt.rule) << ", said to cost " << attempt.cost
       << draw(*attempt.field, attempt.waypoints);
}

testing::Matcher<const Attempt&> IsLegalRouteCosting(double cost) {
  return LegalRouteCosting(cost);
}

Sketch::Sketch(std::string_view drawing, Diagonal rule) {
  std::istringstream rows{std::string(drawing)};
  for (std::string row; rows >> row; ++field_.height) {
    if (field_.height == 0) field_.width = static_cast<int>(row.size());
    if (std::ssize(row) != field_.width) throw std::invalid_argument("ragged sketch at " + row);
    for (int x = 0; x < field_.width; ++x) {
      const char symbol = row[x];
      if (std::isalpha(symbol) != 0) places_[symbol] = {x, field_.height};
      field_.costs.push_back(std::isdigit(symbol) != 0 ? symbol - '0' : symbol != '#');
    }
  }
  grid_ = grid_of(field_, rule);
}

Attempt Sketch::route(char from, char to) const {
  const Point start = (*this)[from];
  const Point goal = (*this)[to];
  const Diagonal rule = grid_->diagonal();
  return attempt(field_, rule, start, goal, astar(*grid_, rule, start, {{&goal, 1}}));
}

}  // namespace gridpath::test
