// Jump point search, for no_corners and for never.
//
// Among equally short routes it follows only those that sweep first and scan second. With
// diagonals, a sweep is diagonal and scans along its two axes; without, a sweep is vertical and
// scans left and right. Only the jump points that scans find are queued, not the cells where they
// left the sweep. A sweep that leads away from the goal is queued to go on later, so a short query
// does not pay for the open ground around it.
#include "core/search/arrivals.hpp"
#include "core/search/bucket_queue.hpp"
#include "core/search/cpu.hpp"
#include "core/search/jump_scan.hpp"
#include "core/search/progress.hpp"
#include "core/search/scratch.hpp"
#include "core/search/turns.hpp"
#include "core/search/visit_map.hpp"

namespace gridpath {
namespace {

// A queued cell. The search counts lengths; the one weight multiplies them at the end.
struct JumpNode {
  Arrival arrival;
  std::uint32_t cell;
  std::uint32_t parent;
};

// A cell that a scan or sweep came to, before it is compared with what is known.
struct Landing {
  Arrival arrival;
  std::uint32_t cell;
};

struct JumpScratch {
  std::vector<Landing> landings;
  VisitMap visits;
  BucketQueue<std::uint32_t> queue;
  std::vector<JumpNode> nodes;

  std::size_t memory_bytes() const {
    return visits.memory_bytes() + queue.memory_bytes() + nodes.capacity() * sizeof(JumpNode);
  }
};

template <Diagonal kRule>
class JumpSearch {
 public:
  JumpSearch(const Grid& grid, Point goal, const SearchLimits& limits, Progress& progress)
      : grid_(grid), goal_(goal), limits_(limits), progress_(progress) {}

  Route run(Point start) {
    const Weight weight = grid_.min_weight();
    const Cost max_length = limits_.max_cost / weight;
    visits_.reset();
    nodes_.clear();
    // At most two sweeps, or four short ones and one long, each with two landings a step.
    const std::size_t most = 4 * (std::max(grid_.width(), grid_.height()) + 4UL);
    if (scratch_->landings.size() < most) scratch_->landings.resize(most);
    next_landing_ = scratch_->landings.data();
    queue_.reset(to_goal(start), 2 * (kLongestScan * kStraightLength + kOverrun * kDiagonalLength));
    land(start, 0, 0, true);
    queue_landings();
    while (!queue_.empty()) {
      current_ = queue_.pop();
      const JumpNode node = nodes_[current_];
      const Cost length = node.arrival.cost();
      if (visits_.length_to(node.cell) < length) continue;
      if (queue_.floor() > max_length && current_ != 0) {
        progress_.passed_max_cost();
        break;
      }
      const Point at = unpack_point(node.cell);
      if (!progress_.expand(scratch_, at, length * weight, current_)) break;
      if (at == goal_) return progress_.found(length * weight, turns_to_node(current_));
      if (current_ == 0) {
        expand_start(at);
      } else {
        expand(at, length, node.arrival.direction());
      }
      queue_landings();
    }
    return progress_.failed(0, [&](std::uint64_t node) { return turns_to_node(node); });
  }

 private:
  static constexpr bool kDiagonals = kRule != Diagonal::never;
  // How many steps a sweep takes past its last one towards the goal before it waits its turn.
  static constexpr int kOverrun = 16;

  Cost to_goal(Point p) const { return open_distance(kRule, goal_ - p); }

  // Whether a scan ends on a jump point or a wall cannot be predicted, so this does not branch.
  void land(Point cell, Cost length, int direction, bool open) {
    *next_landing_ = {Arrival(length, direction), pack_point(cell)};
    next_landing_ += open ? 1 : 0;
  }

  void queue_landings() {
    Landing* const first = scratch_->landings.data();
    Landing* const end = std::exchange(next_landing_, first);
    visits_.reserve(end - first);
    Landing* kept = first;
    for (const Landing* each = first; each != end; ++each) {
      const Landing landing = *kept = *each;
      kept += visits_.improve(landing.cell, landing.arrival.cost(), landing.arrival.direction());
    }
    for (const Landing* each = first; each != kept; ++each) {
      queue_.push(each->arrival.cost() + to_goal(unpack_point(each->cell)),
                  static_cast<std::uint32_t>(nodes_.size()));
      nodes_.push_back({each->arrival, each->cell, current_});
    }
  }

  template <int kX, int kY>
  void scan(Point from, Cost length) {
    constexpr bool kAlongRow = kY == 0;
    constexpr bool kForward = kX + kY > 0;
    Jump jump = kAlongRow ? scan_line<kForward>(grid_.rows(), from.y, from.x)
                          : scan_line<kForward>(grid_.columns(), from.x, from.y);
    if (kAlongRow ? from.y == goal_.y : from.x == goal_.x) [[unlikely]] {
      const int steps = (goal_.x - from.x) * kX + (goal_.y - from.y) * kY;
      if (steps > 0 && steps < jump.steps) jump = {steps, true};
    }
    constexpr Point kStep{kX, kY};
    land(from + kStep * jump.steps, length + jump.steps * kStraightLength, direction_of(kStep),
         jump.open);
  }

  // The two scans that leave a cell of a sweep.
  template <int kX, int kY>
  void branch(Point at, Cost length) {
    if constexpr (kDiagonals) {
      scan<kX, 0>(at, length);
      scan<0, kY>(at, length);
    } else {
      scan<-1, 0>(at, length);
      scan<1, 0>(at, length);
    }
  }

  template <int kX, int kY>
  bool can_step(Point at) const {
    if constexpr (!kDiagonals) return grid_.open({at.x, at.y + kY});
    // All four cells of the square that a diagonal step crosses.
    const int left = kX > 0 ? at.x : at.x - 1;
    const BitPlane& rows = grid_.rows();
    return (rows.line(at.y).from(left) & rows.line(at.y + kY).from(left) & 3) == 3;
  }

  template <int kX, int kY>
  void sweep(Point at, Cost length) {
    constexpr int kDirection = direction_of({kX, kY});
    const int rows_to_goal = (goal_.y - at.y) * kY;
    const int towards = kDiagonals ? std::min((goal_.x - at.x) * kX, rows_to_goal) : rows_to_goal;
    const bool meets_goal = towards > 0 && at + Point{kX, kY} * towards == goal_;
    int left = meets_goal ? towards : std::max(towards, 0) + (current_ == 0 ? 1 : kOverrun);
    while (can_step<kX, kY>(at)) {
      at = at + Point{kX, kY};
      length += step_length(kDirection);
      if (--left == 0) return land(at, length, kDirection, true);
      branch<kX, kY>(at, length);
    }
  }

  template <int kX, int kY>
  void resume_sweep(Point at, Cost length) {
    branch<kX, kY>(at, length);
    sweep<kX, kY>(at, length);
  }

  // Goes round the wall that has just ended on one side of a scan, if one has.
  template <int kX, int kY, int kSideX, int kSideY>
  void turn(Point at, Cost length) {
    const Point side = at + Point{kSideX, kSideY};
    if (!grid_.open(side) || grid_.open(side - Point{kX, kY})) return;
    if constexpr (kDiagonals) {
      scan<kSideX, kSideY>(at, length);
      sweep<kX + kSideX, kY + kSideY>(at, length);
    } else {
      sweep<kSideX, kSideY>(at, length);
    }
  }

  template <int kX, int kY>
  void resume_scan(Point at, Cost length) {
    scan<kX, kY>(at, length);
    turn<kX, kY, kY, kX>(at, length);
    turn<kX, kY, -kY, -kX>(at, length);
  }

  void expand(Point at, Cost length, int direction) {
    if (direction == direction_of({-1, 0})) return resume_scan<-1, 0>(at, length);
    if (direction == direction_of({1, 0})) return resume_scan<1, 0>(at, length);
    if constexpr (kDiagonals) {
      if (direction == direction_of({0, -1})) return resume_scan<0, -1>(at, length);
      if (direction == direction_of({0, 1})) return resume_scan<0, 1>(at, length);
      if (direction == direction_of({-1, -1})) return resume_sweep<-1, -1>(at, length);
      if (direction == direction_of({1, -1})) return resume_sweep<1, -1>(at, length);
      if (direction == direction_of({-1, 1})) return resume_sweep<-1, 1>(at, length);
      resume_sweep<1, 1>(at, length);
    } else {
      if (direction == direction_of({0, -1})) return resume_sweep<0, -1>(at, length);
      resume_sweep<0, 1>(at, length);
    }
  }

  void expand_start(Point at) {
    if constexpr (kDiagonals) {
      resume_sweep<-1, -1>(at, 0);
      resume_sweep<1, 1>(at, 0);
      sweep<1, -1>(at, 0);
      sweep<-1, 1>(at, 0);
    } else {
      resume_sweep<0, -1>(at, 0);
      sweep<0, 1>(at, 0);
    }
  }

  // Where the way from a node to its child leaves the sweep for the scan.
  static Point elbow(Point from, Point to) {
    if constexpr (!kDiagonals) return {from.x, to.y};
    const Point delta = to - from;
    return from + unit_step(delta) * std::min(std::abs(delta.x), std::abs(delta.y));
  }

  [[gnu::noinline]] std::vector<Point> turns_to_node(std::size_t last) const {
    std::size_t hops = 0;
    for (std::size_t node = last; node != 0; node = nodes_[node].parent) ++hops;
    std::vector<Point> turns;
    turns.reserve(2 * hops + 1);
    turns.push_back(unpack_point(nodes_[last].cell));
    for (std::size_t node = last; node != 0; node = nodes_[node].parent) {
      const Point parent = unpack_point(nodes_[nodes_[node].parent].cell);
      append_turn(turns, elbow(parent, turns.back()));
      append_turn(turns, parent);
    }
    std::ranges::reverse(turns);
    return turns;
  }

  const Grid& grid_;
  const Point goal_;
  const SearchLimits& limits_;
  Progress& progress_;
  const Scratch<JumpScratch> scratch_;
  VisitMap& visits_ = scratch_->visits;
  BucketQueue<std::uint32_t>& queue_ = scratch_->queue;
  std::vector<JumpNode>& nodes_ = scratch_->nodes;
  Landing* next_landing_ = nullptr;
  std::uint32_t current_ = 0;  // The node being expanded; node 0 is the start.
};

}  // namespace

bool jps_serves(const Grid& grid, Diagonal rule) {
  return grid.uniform() && (rule == Diagonal::never || rule == Diagonal::no_corners);
}

Route jump_point_search(const Grid& grid, Diagonal rule, Point start, Point goal,
                        const SearchLimits& limits) {
  const TargetArea area(Target{{&goal, 1}});
  Progress progress(limits, area);
  return with_best_instructions([&] {
    return rule == Diagonal::never
               ? JumpSearch<Diagonal::never>(grid, goal, limits, progress).run(start)
               : JumpSearch<Diagonal::no_corners>(grid, goal, limits, progress).run(start);
  });
}

}  // namespace gridpath
