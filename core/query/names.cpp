// The API's names for the query layer's enumerations, each list in the order of its enumerators.
#include <array>

#include "core/query/crowd/plan.hpp"
#include "core/query/game/game_queries.hpp"
#include "core/query/path/path.hpp"

namespace gridpath {
namespace {

template <std::size_t N>
using Names = std::array<std::string_view, N>;

constexpr Names<5> kAlgorithmNames{"auto", "astar", "dfs", "jps", "dijkstra"};
constexpr Names<4> kShapeNames{"cells", "turns", "smooth", "none"};
constexpr Names<3> kPreferNames{"any", "straight", "fewest_turns"};
constexpr Names<3> kMetricNames{"square", "circle", "diamond"};
constexpr Names<4> kStatusNames{"found", "partial", "no_path", "gave_up"};
constexpr Names<7> kReasonNames{"",         "start_blocked", "goal_blocked", "unreachable",
                                "max_cost", "max_expanded",  "timeout"};
constexpr Names<6> kFaultNames{"",         "start_blocked", "blocked", "not_straight",
                               "diagonal", "max_cost"};
constexpr Names<9> kPlanReasonNames{"",           "start_blocked", "goal_blocked",
                                    "same_start", "same_goal",     "unreachable",
                                    "no_room",    "deadlock",      "timeout"};

}  // namespace

std::string_view name_of(Algorithm algorithm) {
  return kAlgorithmNames[static_cast<std::size_t>(algorithm)];
}
std::string_view name_of(Shape shape) { return kShapeNames[static_cast<std::size_t>(shape)]; }
std::string_view name_of(Prefer prefer) { return kPreferNames[static_cast<std::size_t>(prefer)]; }
std::string_view name_of(Metric metric) { return kMetricNames[static_cast<std::size_t>(metric)]; }
std::string_view name_of(PathStatus status) {
  return kStatusNames[static_cast<std::size_t>(status)];
}
std::string_view name_of(PathReason reason) {
  return kReasonNames[static_cast<std::size_t>(reason)];
}
std::string_view name_of(RouteFault fault) { return kFaultNames[static_cast<std::size_t>(fault)]; }
std::string_view name_of(PlanReason reason) {
  return kPlanReasonNames[static_cast<std::size_t>(reason)];
}

}  // namespace gridpath
