// One route: search upwards from both ends, find the best meeting, and copy out the turns.
#include "core/index/query/route.hpp"

#include <algorithm>

#include "core/index/graph/runs.hpp"
#include "core/index/query/upward_search.hpp"
#include "core/search/scratch.hpp"
#include "core/search/turns.hpp"

namespace gridpath::indexing {
namespace {

// The route leaves the forward search at `from` and joins the backward one at `to`. They are one
// node, or two access nodes with the core between them.
struct Meeting {
  Cost cost = kInfinity;
  NodeId from = kNoNode;
  NodeId to = kNoNode;
};

template <class Distances>
Meeting meet_in_core(Distances between, std::span<const Reached> entrances,
                     std::span<const Reached> exits) {
  Meeting best;
  for (const Reached& exit : exits) {
    Cost cost = kInfinity;
    for (const Reached& entrance : entrances) {
      cost = std::min(cost, entrance.distance + between(entrance.node, exit.node));
    }
    cost += exit.distance;
    best.to = cost < best.cost ? exit.node : best.to;
    best.cost = std::min(best.cost, cost);
  }
  if (best.cost == kInfinity) return best;

  // Finding the entrance again is cheaper than keeping track of it in the loop above.
  best.from = std::ranges::min_element(entrances, {}, [&](const Reached& entrance) {
                return entrance.distance + between(entrance.node, best.to);
              })->node;
  return best;
}

// Both searches have been started, and the boxes are round the cells that they started from.
Meeting meet(const Hierarchy& hierarchy, UpwardSearch& up, UpwardSearch& down, Box start,
             Box goal) {
  up.find_access_nodes();
  down.find_access_nodes();
  Meeting best = hierarchy.core.with_distances(
      [&](auto between) { return meet_in_core(between, up.access_nodes(), down.access_nodes()); });

  if (up.box().overlaps(down.box())) {
    up.find_hubs(goal, best.cost);
    down.find_hubs(start, best.cost);
  }
  for (const NodeId node : up.below_core()) {
    const Cost cost = up.distance(node) + down.distance(node);
    if (cost < best.cost) best = {cost, node, node};
  }
  return best;
}

Meeting meet(const Hierarchy& hierarchy, UpwardSearch& up, UpwardSearch& down, Point start,
             Point goal) {
  up.start(hierarchy, kForward, start);
  down.start(hierarchy, kBackward, goal);
  return meet(hierarchy, up, down, Box::of(start), Box::of(goal));
}

// Writes turning points into room that is known to be enough.
class TurnWriter {
 public:
  TurnWriter(Point* room, Point start) : last_(room) { *last_ = start; }

  Point* end() const { return last_ + 1; }

  void run_to(Point next) {
    if (next == *last_) return;
    const Point from = *last_;
    begin_run(next - from);
    *last_ = next;
    heading_ = next - from;
  }

  void follow(std::span<const PackedPoint> shape) {
    const Point origin = *last_;
    const std::size_t runs = shape.size() - 1;
    begin_run(shape[1].point());
    for (std::size_t i = 0; i < runs; ++i) last_[i] = origin + shape[i + 1].point();
    last_ += runs - 1;
    heading_ = shape[runs].point() - shape[runs - 1].point();
  }

  void follow_backwards(std::span<const PackedPoint> shape) {
    const std::size_t runs = shape.size() - 1;
    const Point origin = *last_ - shape[runs].point();
    begin_run(shape[runs - 1].point() - shape[runs].point());
    for (std::size_t i = 0; i < runs; ++i) last_[i] = origin + shape[runs - 1 - i].point();
    last_ += runs - 1;
    heading_ = Point{} - shape[1].point();
  }

  // Crosses to `next` in two runs, in the order that carries on the way it was heading, if one
  // does.
  void cross_to(Diagonal rule, Point next) {
    const Point turn = straight_first(rule, *last_, next);
    run_to(goes_on(turn - *last_) ? turn : straight_first(rule, next, *last_));
    run_to(next);
  }

 private:
  // A cheapest route never doubles back, so parallel runs point the same way.
  bool goes_on(Point run) const { return run.x * heading_.y == run.y * heading_.x; }

  // Makes last_ the place for the run's end: the old end is overwritten if it is no turn.
  void begin_run(Point run) { last_ += goes_on(run) ? 0 : 1; }

  Point* last_;
  Point heading_{1, 2};  // Parallel to no run.
};

// The shapes of a route's arcs, from start to goal.
struct PackedRoute {
  std::vector<EntryId> arcs;
  std::vector<std::span<const PackedPoint>> shapes;
  std::size_t forward_count = 0;  // The shapes after these are to be followed backwards.
  Point first_node;

  void fill(const Hierarchy& hierarchy, const UpwardSearch& up, const UpwardSearch& down,
            Meeting meeting) {
    arcs.clear();
    first_node = up.retrace(meeting.from, arcs);
    std::ranges::reverse(arcs);
    const Arcs& forward = hierarchy.arcs(kForward);
    for (NodeId at = meeting.from; at != meeting.to; at = forward.heads.node(arcs.back())) {
      arcs.push_back(forward.first[at] + hierarchy.core.next_arc(at, meeting.to));
    }
    forward_count = arcs.size();
    down.retrace(meeting.to, arcs);

    shapes.resize(arcs.size());
    for (std::size_t i = 0; i < arcs.size(); ++i) {
      const Side side = i < forward_count ? kForward : kBackward;
      shapes[i] = hierarchy.shapes[hierarchy.arcs(side).shapes[arcs[i]]];
    }
  }

  std::vector<Point> turns(Diagonal rule, Point start, Point goal) const {
    std::vector<Point> points(room());
    TurnWriter writer(points.data(), start);
    writer.run_to(first_turn(rule, start));
    writer.run_to(first_node);
    for (std::size_t i = 0; i < forward_count; ++i) writer.follow(shapes[i]);
    for (std::size_t i = forward_count; i < shapes.size(); ++i) writer.follow_backwards(shapes[i]);
    writer.cross_to(rule, goal);
    points.resize(writer.end() - points.data());
    return points;
  }

  // The same on any grid. Only at a join can two legs be one.
  std::vector<Point> turns(const WorldTopology& topology, Point start, Point goal) const {
    std::vector<Point> points;
    points.reserve(room());
    const auto cross = [&](Point from, Point to) {
      for (const Point p : {from, straight_first(topology.rule(), from, to), to}) {
        append_turn(topology, points, p);
      }
    };
    cross(start, first_node);
    for (std::size_t i = 0; i < shapes.size(); ++i) {
      const std::size_t last = shapes[i].size() - 1;
      const auto offset = [&](std::size_t n) {
        return shapes[i][i < forward_count ? n : last - n].point();
      };
      const Point origin = points.back() - offset(0);
      append_turn(topology, points, origin + offset(1));
      for (std::size_t n = 2; n <= last; ++n) points.push_back(origin + offset(n));
    }
    cross(points.back(), goal);
    return points;
  }

  std::size_t room() const {
    std::size_t points = 5;  // The start, and two runs at each end.
    for (const std::span<const PackedPoint> shape : shapes) points += shape.size() - 1;
    return points;
  }

  // Arrives at the first node heading the way that the first arc leaves it, if that can be done.
  Point first_turn(Diagonal rule, Point start) const {
    const Point turn = straight_first(rule, start, first_node);
    const bool goes_on =
        forward_count > 0 && unit_step(first_node - turn) == unit_step(shapes[0][1].point());
    return goes_on ? turn : straight_first(rule, first_node, start);
  }
};

// Counts and traces the nodes that the searches reached.
std::uint64_t record(const Hierarchy& hierarchy, const UpwardSearch& up, const UpwardSearch& down,
                     IndexTrace trace) {
  const auto add = [&](NodeId node) {
    if (trace.cells->size() < trace.limit)
      trace.cells->push_back(hierarchy.positions[node].point());
  };
  std::uint64_t count = 0;
  for (const UpwardSearch* search : {&up, &down}) {
    count += search->below_core().size() + search->access_nodes().size();
    if (trace.cells == nullptr) continue;
    for (const NodeId node : search->below_core()) add(node);
    for (const Reached& access : search->access_nodes()) add(access.node);
  }
  return count;
}

Route direct_route(const Grid& grid, const Hierarchy& hierarchy, Point start, Point goal,
                   Cost cost) {
  Route route{Outcome::found, hierarchy.connector->grid_cost(cost, start, goal)};
  route.turns.reserve(3);
  for (const Point p : {start, straight_first(grid.diagonal(), start, goal), goal})
    append_turn(route.turns, p);
  return route;
}

Route unpack(const Grid& grid, const Hierarchy& hierarchy, const UpwardSearch& up,
             const UpwardSearch& down, Meeting meeting, Point start, Point goal) {
  PackedRoute& packed = PerThread<PackedRoute>::get();
  packed.fill(hierarchy, up, down, meeting);
  return {.outcome = Outcome::found,
          .cost = hierarchy.connector->grid_cost(meeting.cost, start, goal),
          .turns = grid.is_plain()
                       ? packed.turns(grid.diagonal(), start, goal)
                       : packed.turns(WorldTopology(grid, grid.diagonal()), start, goal)};
}

bool is_cheapest(const Grid& grid, Cost direct) {
  return direct != kInfinity && (direct == 0 || grid.links() == nullptr);
}

// Goals that come in rows or columns, as those round a target do, are quicker as one box.
void add_to_lines(Point goal, std::vector<Box>& lines) {
  constexpr std::size_t kRecent = 4;
  for (Box& line : std::span(lines).last(std::min(lines.size(), kRecent))) {
    if (goal == Point{line.high.x + 1, line.low.y} && line.low.y == line.high.y)
      return void(++line.high.x);
    if (goal == Point{line.low.x, line.high.y + 1} && line.low.x == line.high.x)
      return void(++line.high.y);
  }
  lines.push_back(Box::of(goal));
}

}  // namespace

Route find_route(const Grid& grid, const Hierarchy& hierarchy, Point start, Point goal,
                 IndexTrace trace) {
  const Cost direct = hierarchy.connector->direct(start, goal);
  if (is_cheapest(grid, direct)) return direct_route(grid, hierarchy, start, goal, direct);
  if (auto near = hierarchy.local.find(grid, start, goal, trace)) return *std::move(near);

  UpwardSearch& up = thread_search(kForward);
  UpwardSearch& down = thread_search(kBackward);
  const Meeting meeting = meet(hierarchy, up, down, start, goal);
  Route route = meeting.cost < direct ? unpack(grid, hierarchy, up, down, meeting, start, goal)
                : direct != kInfinity ? direct_route(grid, hierarchy, start, goal, direct)
                                      : Route{};
  route.expanded = record(hierarchy, up, down, trace);
  return route;
}

std::optional<Cost> cost_if_far(const Hierarchy& hierarchy, const AccessLabel& from,
                                const AccessLabel& to) {
  Cost cost = hierarchy.connector->direct(from.cell, to.cell);
  if (cost == kInfinity) {
    if (from.box.overlaps(to.box)) return std::nullopt;
    cost = hierarchy.core.with_distances(
        [&](auto between) { return meet_in_core(between, from.nodes, to.nodes).cost; });
  }
  return cost == kInfinity ? kNoCost : hierarchy.connector->grid_cost(cost, from.cell, to.cell);
}

}  // namespace gridpath::indexing

namespace gridpath {

Route Index::route(Point start, Point goal, IndexTrace trace) const {
  if (!indexing::can_stand(*grid_, start) || !indexing::can_stand(*grid_, goal)) return {};
  return find_route(*grid_, *hierarchy_, start, goal, trace);
}

Route Index::route_to_nearest(Point start, std::span<const Point> goals, std::int32_t range,
                              IndexTrace trace) const {
  using namespace indexing;
  if (goals.empty() || !can_stand(*grid_, start)) return {};
  const Connector& connector = *hierarchy_->connector;

  // A route that needs no node ends at the cell of a box that is nearest the start.
  std::vector<Box>& boxes = PerThread<std::vector<Box>>::get();
  boxes.clear();
  for (const Point goal : goals) {
    if (range == 0) {
      add_to_lines(goal, boxes);
    } else {
      boxes.push_back(Box::around(*grid_, goal, std::min(range, kMaxSide)));
    }
  }
  Box all;
  Cost shortest = kInfinity;
  Cost direct_length = kInfinity;
  Cost direct = kInfinity;
  Point direct_end;
  for (const Box& box : boxes) {
    all.add(box);
    const Point end = box.nearest_to(start);
    const Cost length = open_distance(grid_->diagonal(), end - start);
    shortest = std::min(shortest, length);
    if (length >= direct_length || !grid_->open(end)) continue;
    if (const Cost cost = connector.direct(start, end); cost != kInfinity) {
      direct_length = length;
      direct = cost;
      direct_end = end;
    }
  }
  if (direct_length == shortest && is_cheapest(*grid_, direct))
    return direct_route(*grid_, *hierarchy_, start, direct_end, direct);

  UpwardSearch& up = thread_search(kForward);
  UpwardSearch& down = thread_search(kBackward);
  up.start(*hierarchy_, kForward, start);
  down.start(*grid_, *hierarchy_, boxes);
  Meeting meeting = meet(*hierarchy_, up, down, Box::of(start), all);
  Route route;
  if (meeting.cost < direct) {
    const Point end = down.goal_of(meeting.to);
    meeting.cost -= connector.arrival_cost(end);
    route = unpack(*grid_, *hierarchy_, up, down, meeting, start, end);
  } else if (direct != kInfinity) {
    route = direct_route(*grid_, *hierarchy_, start, direct_end, direct);
  }
  route.expanded = record(*hierarchy_, up, down, trace);
  return route;
}

Cost Index::cost(Point start, Point goal) const {
  using namespace indexing;
  if (!can_stand(*grid_, start) || !can_stand(*grid_, goal)) return kNoCost;
  Cost cost = hierarchy_->connector->direct(start, goal);
  if (!is_cheapest(*grid_, cost)) {
    if (const auto near = hierarchy_->local.find(*grid_, start, goal)) return near->cost;
    cost = std::min(
        cost,
        meet(*hierarchy_, thread_search(kForward), thread_search(kBackward), start, goal).cost);
  }
  return cost == kInfinity ? kNoCost : hierarchy_->connector->grid_cost(cost, start, goal);
}

}  // namespace gridpath
