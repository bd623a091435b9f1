#include "core/query/path/destination.hpp"

#include <algorithm>

#include "core/query/checks.hpp"
#include "core/query/path/rim.hpp"
#include "core/query/sight/view.hpp"
#include "core/query/unit/footprint.hpp"

namespace gridpath {
namespace {

// All of a small rect. The rim of a larger one has so many cells that they are bounded as one box.
std::vector<Point> outline_of(Rect rect) {
  constexpr std::size_t kSmall = 64;
  std::vector<Point> cells;
  const bool whole = rect.area() <= kSmall || std::min(rect.width, rect.height) <= 2;
  for (Point p{rect.x, rect.y}; p.y < rect.y + rect.height; ++p.y) {
    const bool all = whole || p.y == rect.y || p.y == rect.y + rect.height - 1;
    for (p.x = rect.x; p.x < rect.x + rect.width; p.x += all ? 1 : rect.width - 1)
      cells.push_back(p);
  }
  return cells;
}

// Where lines are pushed, the nearest cell of a rect may be one aside from the obvious one.
bool is_near_a_cell_of(const Lattice& lattice, Rect rect, Point cell, const Radius& radius) {
  const Point turn{lattice.wraps_x() ? lattice.width() : 0,
                   lattice.wraps_y() ? lattice.floor_height() : 0};
  for (const std::int32_t dx : {0, -1, 1, -turn.x, turn.x}) {
    for (const std::int32_t dy : {0, -1, 1, -turn.y, turn.y}) {
      const Point nearest{std::clamp(cell.x + dx, rect.x, rect.x + rect.width - 1),
                          std::clamp(cell.y + dy, rect.y, rect.y + rect.height - 1)};
      for (const Point aside : {Point{}, Point{-1, 0}, Point{1, 0}, Point{0, -1}, Point{0, 1}}) {
        if (rect.contains(nearest + aside) && radius.holds(cell, nearest + aside)) return true;
      }
    }
  }
  return false;
}

}  // namespace

Destination::Destination(const PathQuery& query, const UnitGrid& unit)
    : query_(query),
      unit_(unit),
      lattice_(unit.grid().lattice()),
      target_{query.goal ? std::span(&*query.goal, 1) : std::span(query.goals),
              std::min(query.range.value_or(0), kMaxRange), query.flee} {}

std::optional<EngineError> Destination::prepare(const QueryContext& context) {
  if (!query_.no_stop.empty()) {
    no_stop_.emplace(lattice_, query_.no_stop, query_.movement.size);
    if (!query_.target) in_range_.emplace(lattice_, target_);
    target_.ends = this;
  }
  return query_.target ? mark_target(*query_.target, context) : std::nullopt;
}

std::optional<EngineError> Destination::mark_target(const PathTarget& target,
                                                    const QueryContext& context) {
  const UnitSize size = may_fit(lattice_, query_.movement.size) ? query_.movement.size : 1;
  const Radius radius(lattice_, target.metric, target.within);
  const std::vector<Point> sweeps = footprint_sweeps(lattice_, size);
  outline_ = outline_of(target.rect);
  target_ = {outline_, std::min(radius.steps() + size.longest() - 1, kMaxRange), false, this};
  window_ = lattice_.around(target.rect, target_.range);

  constexpr double kWorkPerMark = 8;
  const double passes = kWorkPerMark * static_cast<double>(window_.area());
  const double views =
      target.sight ? work_of_view(unit_.ground(), radius) * static_cast<double>(target.rect.area())
                   : 0;
  if (!context.allows({passes * static_cast<double>(sweeps.size() + 2) + views, passes}))
    return over_budget();
  const auto is_late = [&, is_long = passes + views > 1e5] {
    return is_long && context.deadline.passed();
  };

  marks_.resize(window_.area());
  bool in_time = true;
  if (target.sight) {
    for_each_in(target.rect, [&](Point cell) {
      in_time = in_time && !is_late() &&
                mark_view(unit_.ground(), unit_.rule(), cell, radius, target.rect,
                          {window_, marks_}, context.deadline);
    });
  } else {
    mark_near(target, radius);
  }
  for (const Point heading : sweeps) {
    in_time = in_time && !is_late();
    if (in_time)
      sweep(
          lattice_, window_, heading, marks_,
          [](char& own, char more) { own = std::max(own, more); }, [](char&) {});
  }
  return in_time ? std::nullopt
                 : std::optional(timed_out("finding the cells in reach of the target"));
}

void Destination::mark_near(const PathTarget& target, const Radius& radius) {
  const CentreBox box = lattice_.box_of(target.rect);
  const Rect near = lattice_.unwrapped_around(target.rect, radius.steps());
  lattice_.for_each_on(near, box.low.floor, [&](Point cell) {
    marks_[window_.index_of(cell)] = static_cast<char>(
        radius.holds(lattice_.gap(lattice_.centre(cell), box)) &&
        (lattice_.is_square() || is_near_a_cell_of(lattice_, target.rect, cell, radius)));
  });
}

bool Destination::contains(Point position) const {
  return (in_range_ ? in_range_->contains(position) : is_marked(position)) && may_stop(position);
}

// A route comes in over the rim, by a link, or from a position where it could not stop.
bool Destination::for_each_first(const std::function<bool(Point)>& visit) const {
  const Grid& grid = unit_.grid();
  bool more = true;
  const std::function<bool(Point)> offer = [&](Point p) {
    return more = more && (!grid.open(p) || !contains(p) || visit(p));
  };
  if (in_range_) {
    if (target_.flee || rim_cells(target_.goals.size(), target_.range) > kMaxRimCells) return false;
    for (const Point goal : target_.goals) for_each_on_rim(lattice_, goal, target_.range, offer);
  } else {
    for_each_on_rim_of_marks(offer);
  }
  if (grid.links() != nullptr) for_each_landing(*grid.links(), offer);
  if (!no_stop_) return true;
  const UnitSize size = query_.movement.size;
  if (query_.no_stop.size() * size.width > kMaxRimCells / size.height) return false;
  for (const Point cell : query_.no_stop) {
    const Rect near = lattice_.unwrapped_around({cell.x, cell.y, 1, 1}, size.longest());
    if (more) lattice_.for_each_on(near, lattice_.floor_of(cell), offer);
  }
  return true;
}

// Those with an open neighbour that is not marked.
void Destination::for_each_on_rim_of_marks(const std::function<bool(Point)>& visit) const {
  const Grid& grid = unit_.grid();
  const Moves moves = lattice_.edges() | (unit_.rule() == Diagonal::never ? 0 : lattice_.corners());
  const Rect inner = lattice_.is_staggered() ? Rect{} : window_.widened(-1);
  const auto is_deep = [&](Point p) {
    if (inner.width < 1 || inner.height < 1 || !inner.contains(p)) return false;
    const char* const own = &marks_[window_.index_of(p)];
    int all = 1;
    for (const char* const row : {own - window_.width, own, own + window_.width})
      all &= row[-1] & row[0] & row[1];
    return all != 0;
  };
  bool more = true;
  for_each_in(window_, [&](Point p) {
    if (!more || marks_[window_.index_of(p)] == 0 || is_deep(p) || !grid.open(p)) return;
    bool is_first = false;
    for_each_direction(moves, [&](int direction) {
      const Point next = lattice_.neighbour(p, direction);
      is_first = is_first || (!is_marked(next) && grid.contains(next) && grid.open(next));
    });
    if (is_first) more = visit(p);
  });
}

}  // namespace gridpath
