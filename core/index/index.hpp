// An exact index of one grid snapshot under the grid's own rule; docs/index.md has the method.
// It is immutable, so any number of threads may query it. The same grid and budgets give the same
// index and the same routes, unless the time budget ran out.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/grid/grid.hpp"
#include "core/search/search.hpp"

namespace gridpath {

struct IndexOptions {
  // The most that the finished index may take. Building takes up to kBuildMemoryFactor times this.
  static constexpr std::size_t kBuildMemoryFactor = 4;
  std::size_t memory_budget = std::size_t{512} << 20;

  // Bounds the whole build, in wall time.
  std::chrono::milliseconds time_budget = std::chrono::minutes(2);

  // Polled every few milliseconds. Once it is true, the build returns null.
  const std::atomic<bool>* cancelled = nullptr;

  // Called on the building thread as each stage starts and about once a second within it, with the
  // stage's name and how much of that stage is done, from 0 to 1.
  std::function<void(std::string_view stage, double done)> progress;

  // The time budget from now, and the flag.
  Deadline deadline() const {
    // The clock counts nanoseconds, so milliseconds::max() would overflow it.
    constexpr std::chrono::milliseconds kForever = std::chrono::hours(24 * 365);
    return {std::chrono::steady_clock::now() + std::min(time_budget, kForever), cancelled};
  }
};

// Receives the first `limit` cells that a query looks at.
struct IndexTrace {
  std::vector<Point>* cells = nullptr;
  std::size_t limit = 0;
};

namespace indexing {
struct Hierarchy;
}

class Index;
using IndexPtr = std::shared_ptr<const Index>;

class Index {
 public:
  // Past a budget the index is lighter and slower, or null. It keeps `grid` alive, and charges its
  // memory to MemoryUse::indexes. Every rule and any weights can be indexed.
  static IndexPtr build(GridPtr grid, const IndexOptions& options = {});

  // A rough guess from one pass over the grid's bitmap, for deciding whether a build would pay.
  static std::chrono::microseconds estimate_build_time(const Grid& grid);

  // `hierarchy` was built from `grid`.
  Index(GridPtr grid, indexing::Hierarchy hierarchy);
  Index(const Index&) = delete;
  Index& operator=(const Index&) = delete;
  ~Index();

  const GridPtr& grid() const { return grid_; }
  const indexing::Hierarchy& hierarchy() const { return *hierarchy_; }

  // A cheapest route. The outcome is `found` or `unreachable`, which is also the answer for an end
  // that is a wall or outside. `expanded` counts the graph's nodes that were looked at.
  Route route(Point start, Point goal, IndexTrace trace = {}) const;

  // A cheapest route to any cell within `range` (the larger of dx and dy) of any of `goals`, which
  // are inside the grid and may be walls. It is one query, whose work grows with the squares' rims.
  // A range needs one sheet of plain squares.
  Route route_to_nearest(Point start, std::span<const Point> goals, std::int32_t range,
                         IndexTrace trace = {}) const;

  // The cost of route(), or kNoCost, without working out its turns.
  Cost cost(Point start, Point goal) const;

  // cost(sources[i], targets[j]) at i * targets.size() + j, or nothing if the deadline passed.
  std::optional<std::vector<Cost>> matrix(std::span<const Point> sources,
                                          std::span<const Point> targets,
                                          const Deadline& deadline = {}) const;

  // Without the grid.
  std::size_t memory_bytes() const { return charge_.bytes(); }

  // One line for a log, such as "subgoal graph of 4210 nodes, 900 in the core, 3310 labelled".
  std::string describe() const;

 private:
  GridPtr grid_;
  std::unique_ptr<const indexing::Hierarchy> hierarchy_;
  MemoryCharge charge_;
};

}  // namespace gridpath
