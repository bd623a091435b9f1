// Where a path may end, by its `goal`, `goals`, `range`, `flee`, `target` and `no_stop`.
#pragma once

#include <optional>
#include <vector>

#include "core/query/path/path.hpp"
#include "core/query/unit/no_stop.hpp"
#include "core/query/unit/unit_grid.hpp"
#include "core/search/target_area.hpp"

namespace gridpath {

class Destination final : public Ends {
 public:
  // The query has been checked. Both must outlive this.
  Destination(const PathQuery& query, const UnitGrid& unit);

  // Call it once, first. It fails for the context's budget or deadline.
  std::optional<EngineError> prepare(const QueryContext& context);

  const Target& target() const { return target_; }

  // Null if the route may stop anywhere.
  const CellSet* no_stop() const { return no_stop_ ? &*no_stop_ : nullptr; }
  bool may_stop(Point position) const { return !no_stop_ || !no_stop_->contains(position); }

  bool contains(Point position) const override;
  bool for_each_first(const std::function<bool(Point)>& visit) const override;

 private:
  std::optional<EngineError> mark_target(const PathTarget& target, const QueryContext& context);
  void mark_near(const PathTarget& target, const Radius& radius);
  bool is_marked(Point p) const { return window_.contains(p) && marks_[window_.index_of(p)] != 0; }
  void for_each_on_rim_of_marks(const std::function<bool(Point)>& visit) const;

  const PathQuery& query_;
  const UnitGrid& unit_;
  const Lattice& lattice_;
  Target target_;
  std::optional<NoStop> no_stop_;
  std::optional<TargetArea> in_range_;  // With `no_stop` and no `target`.

  // With a `target`: cells that stand for it, and the positions from which the unit reaches it.
  std::vector<Point> outline_;
  Rect window_;
  std::vector<char> marks_;
};

}  // namespace gridpath
