#include "core/query/sight/segment_cost.hpp"

#include <cmath>
#include <utility>

#include "core/grid/topology.hpp"
#include "core/query/sight/segment.hpp"

namespace gridpath {
namespace {

template <Topology T>
SegmentVerdict judge_leg(const T& topology, Point from, Point to) {
  SegmentVerdict verdict;
  Point at = from;
  const bool is_leg = topology.walk(from, to, [&](Point entered, Move move) {
    const Step step = topology.step(std::exchange(at, entered), move);
    if (step.cost == kNoCost) {
      verdict.fault = step.barred ? RouteFault::diagonal : RouteFault::blocked;
      return false;
    }
    verdict.cost += step.cost;
    ++verdict.cells;
    return true;
  });
  return is_leg ? verdict : SegmentVerdict{RouteFault::not_straight};
}

SegmentVerdict judge_line(const UnitGrid& unit, Point from, Point to) {
  Cost weights = 0;
  std::uint64_t cells = 0;
  const auto wall = follow_segment(unit.grid(), unit.rule(), {}, from, to, [&](Point at) {
    weights += unit.grid().weight(at);
    ++cells;
    return true;
  });
  if (wall) return {RouteFault::blocked, 0, cells};

  const Lattice& lattice = unit.grid().lattice();
  if (const std::optional<Run> run = lattice.run(from, to)) {
    if (unit.grid().is_plain(Diagonal::always)) {
      return {RouteFault::none, weights * step_length(run->direction), cells};
    }
    // Under this rule, a run along a clear line is legal.
    return judge_leg(WorldTopology(unit.grid(), Diagonal::always), from, to);
  }
  const Centre a = lattice.centre(from);
  const Centre b = lattice.centre(to);
  const double length = lattice.length({b.u - a.u, b.v - a.v}) * kStraightLength;
  const double mean_weight = static_cast<double>(weights) / static_cast<double>(cells);
  return {RouteFault::none, static_cast<Cost>(std::llround(length * mean_weight)), cells};
}

// A clear line or, if that is cheaper, a jump.
SegmentVerdict judge_smooth(const UnitGrid& unit, Point from, Point to) {
  const SegmentVerdict line = judge_line(unit, from, to);
  if (unit.grid().has_plain_steps()) return line;
  const WorldTopology topology(unit.grid(), unit.rule());
  if (!topology.jump(from, to)) return line;
  const SegmentVerdict jump = judge_leg(topology, from, to);
  const bool line_wins =
      line.fault == RouteFault::none && (jump.fault != RouteFault::none || line.cost <= jump.cost);
  return line_wins ? line : jump;
}

}  // namespace

SegmentVerdict judge_segment(const UnitGrid& unit, Point from, Point to, bool smooth) {
  if (from == to) return {};
  if (smooth) return judge_smooth(unit, from, to);
  return with_topology(unit.grid(), unit.rule(),
                       [&](const auto& topology) { return judge_leg(topology, from, to); });
}

}  // namespace gridpath
