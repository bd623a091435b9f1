// What has become cheaper on a grid since its index was built, kept so that a query can prove that
// none of it matters: that no route on the new grid costs less than the index says.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/index/index.hpp"

namespace gridpath {
namespace indexing {
struct ImprovedArea;
}

// Immutable, so any number of threads may query it. It holds neither the index nor the grid.
class Improvements {
 public:
  // Past these, a proof would seldom succeed or would take longer than a search.
  static constexpr std::size_t kMaxCells = 1024;
  static constexpr std::size_t kMaxAreas = 128;

  Improvements() = default;  // None.

  // `grid` has the size and rule of the index's. `cells` has every cell that is cheaper on it than
  // on the index's grid, or newly open; any others are ignored. With `previous`, made for the same
  // index, it needs only those that are so since that one's grid, and only they cost time.
  Improvements(const Index& index, const Grid& grid, std::span<const Point> cells,
               const Improvements* previous = nullptr);

  // A route that none on `grid`, the new one, costs less than: the index's own, or a cheaper one
  // through one improved area. It knows nothing of what became dearer, so it is the cheapest only
  // if it can still be walked at its cost. `unreachable` is final. Nothing means that it cannot
  // tell.
  std::optional<Route> route(const Index& index, const Grid& grid, Point start, Point goal,
                             IndexTrace trace = {}) const;

  // Too much has changed, so nothing can be proved. One made from this one is the same.
  bool overflowed() const { return overflowed_; }

 private:
  bool add_areas(const Index& index, const Grid& grid, std::span<const Point> seeds);

  std::vector<std::shared_ptr<const indexing::ImprovedArea>> areas_;  // The largest gain first.
  bool overflowed_ = false;
};

}  // namespace gridpath
