#include "core/search/arrivals.hpp"

#include <algorithm>

#include "core/grid/movement.hpp"

namespace gridpath {

[[gnu::noinline]] std::vector<Point> turns_to(Arrivals& arrivals, Point end) {
  std::vector<Point> turns;
  turns.reserve(16);
  int heading = -1;
  Point at = end;
  for (Arrival arrival = arrivals[at]; arrival.cost() != 0; arrival = arrivals[at]) {
    if (arrival.direction() != heading) turns.push_back(at);
    heading = arrival.direction();
    at = at - kSteps[heading];
  }
  turns.push_back(at);
  std::ranges::reverse(turns);
  return turns;
}

}  // namespace gridpath
