#include "core/query/locate.hpp"

#include "core/grid/wording.hpp"

namespace gridpath {
namespace {

using namespace std::string_view_literals;

// Each calls visit(point, location...) for the points that it holds, and a rect's corner.
void for_each_place(Point& point, auto& visit, auto... location) { visit(point, location...); }

void for_each_place(Rect& rect, auto& visit, auto... location) {
  Point corner{rect.x, rect.y};
  visit(corner, location...);
  rect = {corner.x, corner.y, rect.width, rect.height};
}

void for_each_place(ConnectedPair& pair, auto& visit, auto... location) {
  visit(pair.from, location..., "from"sv);
  visit(pair.to, location..., "to"sv);
}

void for_each_place(SightPair& pair, auto& visit, auto... location) {
  visit(pair.start, location...);
  visit(pair.goal, location...);
}

void for_each_place(Viewer& viewer, auto& visit, auto... location) {
  visit(viewer.at, location..., "at"sv);
}

void for_each_place(PlanUnit& unit, auto& visit, auto... location) {
  visit(unit.start, location..., "start"sv);
  if (unit.goal) visit(*unit.goal, location..., "goal"sv);
}

void for_each_place(PathTarget& target, auto& visit, auto... location) {
  for_each_place(target.rect, visit, location...);
}

void for_each_place(Zone& zone, auto& visit, auto... location) {
  if (auto* circle = std::get_if<Circle>(&zone.area))
    visit(circle->center, location..., "center"sv);
  if (auto* rect = std::get_if<Rect>(&zone.area))
    for_each_place(*rect, visit, location..., "rect"sv);
  auto* cells = std::get_if<std::vector<Point>>(&zone.area);
  for (std::size_t i = 0; cells != nullptr && i < cells->size(); ++i) {
    visit((*cells)[i], location..., "cells"sv, i);
  }
}

template <class T>
void for_each_place(std::vector<T>& items, auto& visit, std::string_view field) {
  for (std::size_t i = 0; i < items.size(); ++i) for_each_place(items[i], visit, field, i);
}

template <class T>
void for_each_place(std::optional<T>& item, auto& visit, std::string_view field) {
  if (item) for_each_place(*item, visit, field);
}

// Each calls visit(field, member) for a query's own members that hold places.
void for_each_field(PathQuery& query, auto visit) {
  visit("start", query.start);
  visit("goal", query.goal);
  visit("goals", query.goals);
  visit("via", query.via);
  visit("target", query.target);
  visit("no_stop", query.no_stop);
}

void for_each_field(FlowFieldQuery& query, auto visit) {
  visit("goals", query.goals);
  visit("rect", query.rect);
}

void for_each_field(ReachableQuery& query, auto visit) {
  visit("start", query.start);
  visit("no_stop", query.no_stop);
}

void for_each_field(MatrixQuery& query, auto visit) {
  visit("sources", query.sources);
  visit("targets", query.targets);
}

void for_each_field(SightQuery& query, auto visit) {
  if (query.pairs) return visit("pairs", query.pairs);
  visit("start", query.start);
  visit("goal", query.goal);
}

void for_each_field(FieldOfViewQuery& query, auto visit) { visit("viewers", query.viewers); }

void for_each_field(NearestQuery& query, auto visit) {
  visit("point", query.point);
  visit("connected_to", query.connected_to);
}

void for_each_field(ValidateQuery& query, auto visit) { visit("waypoints", query.waypoints); }

void for_each_field(ChokepointsQuery& query, auto visit) {
  visit("keep_connected", query.keep_connected);
}

void for_each_field(PlanQuery& query, auto visit) {
  visit("units", query.units);
  visit("goal", query.goal);
}

void for_each_in_query(auto& query, auto& visit) {
  const auto each = [&](std::string_view field, auto& member) {
    for_each_place(member, visit, field);
  };
  for_each_field(query, each);
  each("avoid", query.movement.avoid);
  each("zones", query.movement.zones);
}

// Keeps the first error.
struct Locator {
  void operator()(Point& point, auto... location) {
    if (error) return;
    if (const std::optional<Point> cell = lattice.cell_at(point)) {
      point = *cell;
    } else {
      error = outside(lattice, point, {location...});
    }
  }

  const Lattice& lattice;
  std::optional<EngineError> error;
};

// Where addresses are cells, the query's own checks find what is outside.
std::optional<EngineError> locate_query(const Lattice& lattice, auto& query) {
  if (lattice.addresses_are_cells()) return std::nullopt;
  Locator locator{lattice};
  for_each_in_query(query, locator);
  return std::move(locator.error);
}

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
std::optional<EngineError> locate(const Lattice& lattice, FieldOfViewQuery& query) {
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
std::optional<EngineError> locate(const Lattice& lattice, PlanQuery& query) {
  return locate_query(lattice, query);
}

std::optional<EngineError> locate(const Lattice& lattice, std::vector<ConnectedPair>& pairs) {
  if (lattice.addresses_are_cells()) return std::nullopt;
  Locator locator{lattice};
  for_each_place(pairs, locator, "keep_connected");
  return std::move(locator.error);
}

void to_addresses(const Lattice& lattice, PathQuery& query) {
  const auto visit = [&](Point& cell, auto... /*location*/) { cell = lattice.address_of(cell); };
  for_each_in_query(query, visit);
}

void shift_places(PathQuery& query, Point by) {
  const auto visit = [&](Point& cell, auto... /*location*/) { cell = cell + by; };
  for_each_in_query(query, visit);
}

}  // namespace gridpath
