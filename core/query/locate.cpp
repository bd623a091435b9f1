#include "core/query/locate.hpp"

#include "core/grid/wording.hpp"

namespace gridpath {
namespace {

// Keeps the first error. Where addresses are cells it does nothing, and the query's own checks find
// what is outside.
class Locator {
 public:
  explicit Locator(const Lattice& lattice) : lattice_(lattice) {}

  void operator()(std::string_view field, Point& point) { find(point, field); }
  void operator()(std::string_view field, std::optional<Point>& point) {
    if (point) find(*point, field);
  }
  void operator()(std::string_view field, std::vector<Point>& points) {
    for (std::size_t i = 0; i < points.size() && is_busy(); ++i) find(points[i], field, i);
  }
  void operator()(std::string_view field, std::vector<ConnectedPair>& pairs) {
    for (std::size_t i = 0; i < pairs.size() && is_busy(); ++i) {
      find(pairs[i].from, field, i, std::string_view("from"));
      find(pairs[i].to, field, i, std::string_view("to"));
    }
  }
  void operator()(std::string_view field, std::optional<Rect>& rect) {
    if (!rect) return;
    Point corner{rect->x, rect->y};
    find(corner, field);
    rect = {corner.x, corner.y, rect->width, rect->height};
  }

  std::optional<EngineError> error() && { return std::move(error_); }

 private:
  bool is_busy() const { return !error_ && !lattice_.addresses_are_cells(); }

  template <class... Steps>
  void find(Point& point, Steps... location) {
    if (!is_busy()) return;
    if (const std::optional<Point> cell = lattice_.cell_at(point)) {
      point = *cell;
    } else {
      error_ = outside(lattice_, point, {location...});
    }
  }

  const Lattice& lattice_;
  std::optional<EngineError> error_;
};

// Each calls visit(field, member) for the members that hold points, but for the movement's.
void for_each_place(PathQuery& query, auto& visit) {
  visit("start", query.start);
  visit("goal", query.goal);
  visit("goals", query.goals);
  visit("via", query.via);
}

void for_each_place(FlowFieldQuery& query, auto& visit) {
  visit("goals", query.goals);
  visit("rect", query.rect);
}

void for_each_place(ReachableQuery& query, auto& visit) { visit("start", query.start); }

void for_each_place(MatrixQuery& query, auto& visit) {
  visit("sources", query.sources);
  visit("targets", query.targets);
}

void for_each_place(SightQuery& query, auto& visit) {
  visit("start", query.start);
  visit("goal", query.goal);
}

void for_each_place(NearestQuery& query, auto& visit) {
  visit("point", query.point);
  visit("connected_to", query.connected_to);
}

void for_each_place(ValidateQuery& query, auto& visit) { visit("waypoints", query.waypoints); }

void for_each_place(ChokepointsQuery& query, auto& visit) {
  visit("keep_connected", query.keep_connected);
}

template <class Query>
std::optional<EngineError> locate_query(const Lattice& lattice, Query& query) {
  if (lattice.addresses_are_cells()) return std::nullopt;
  Locator locator(lattice);
  for_each_place(query, locator);
  locator("avoid", query.movement.avoid);
  return std::move(locator).error();
}

struct Addresser {
  void operator()(std::string_view /*field*/, Point& cell) const {
    cell = lattice.address_of(cell);
  }
  void operator()(std::string_view field, std::optional<Point>& cell) const {
    if (cell) (*this)(field, *cell);
  }
  void operator()(std::string_view field, std::vector<Point>& cells) const {
    for (Point& cell : cells) (*this)(field, cell);
  }

  const Lattice& lattice;
};

}  // namespace

std::optional<EngineError> locate(const Lattice& lattice, PathQuery& query) {
  return locate_query(lattice, query);
}
std::optional<EngineError> locate(const Lattice& lattice, FlowFieldQuery& query) {
  return locate_query(lattice, query);
}
std::optional<EngineError> locate(const Lattice& lattice, ReachableQuery& query) {
  return locate_query(lattice, query);
}
std::optional<EngineError> locate(const Lattice& lattice, MatrixQuery& query) {
  return locate_query(lattice, query);
}
std::optional<EngineError> locate(const Lattice& lattice, SightQuery& query) {
  return locate_query(lattice, query);
}
std::optional<EngineError> locate(const Lattice& lattice, NearestQuery& query) {
  return locate_query(lattice, query);
}
std::optional<EngineError> locate(const Lattice& lattice, ValidateQuery& query) {
  return locate_query(lattice, query);
}
std::optional<EngineError> locate(const Lattice& lattice, ChokepointsQuery& query) {
  return locate_query(lattice, query);
}

std::optional<EngineError> locate(const Lattice& lattice, std::vector<ConnectedPair>& pairs) {
  Locator locator(lattice);
  locator("keep_connected", pairs);
  return std::move(locator).error();
}

void to_addresses(const Lattice& lattice, PathQuery& query) {
  const Addresser addresser{lattice};
  for_each_place(query, addresser);
  addresser("avoid", query.movement.avoid);
}

}  // namespace gridpath
