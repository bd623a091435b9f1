#include "core/query/crowd/lower_bound.hpp"

namespace gridpath::crowds {

std::uint64_t sum_of_fewest_steps(const Crowd& crowd, std::span<const GoalId> goals) {
  std::uint64_t sum = 0;
  for (std::size_t unit = 0; unit < goals.size(); ++unit) {
    const Goal& goal = crowd.goals[goals[unit]];
    if (goal.shared == nullptr && goal.ground->counts_steps()) {
      sum += crowd.trips[unit];
    } else {
      sum += goal.ground->waves()
                 .fewest_steps(crowd.start.places[unit], goal.cell, crowd.deadline)
                 .value_or(0);
    }
  }
  return sum;
}

}  // namespace gridpath::crowds
