#include "proto/wire/tactics_fields.hpp"

#include <cmath>

#include "proto/wire/shared_fields.hpp"

namespace gridpath::wire {
namespace {

// These two are as they were written, before their form is checked.
struct WrittenZone {
  std::optional<Point> center;
  std::optional<double> radius;
  std::optional<Rect> rect;
  std::optional<std::vector<Point>> cells;
  Weight add = 0;
};

struct WrittenTarget : PathTarget {
  int places = 0;
};

Weight read_added_cost(FieldReader& in, JsonValue value) {
  if (!in.expect(value, JsonKind::number, "a number from 0 to 10000")) return 0;
  const double thousandths = value.number() * kUnitWeight;
  if (thousandths < 0 || thousandths > kMaxWeight) {
    in.fail(value, "must be a number from 0 to 10000");
    return 0;
  }
  const auto add = static_cast<Weight>(std::lround(thousandths));
  if (add == 0 && thousandths > 0) in.fail(value, "would round to 0; give 0, or 0.001 or more");
  return add;
}

std::int32_t read_wall_distance(FieldReader& in, JsonValue value) {
  return static_cast<std::int32_t>(in.whole(value, 0, kMaxSide));
}

void read_target_cell(FieldReader& in, JsonValue value, WrittenTarget& target) {
  const Point at = in.point(value);
  target.rect = {at.x, at.y, 1, 1};
  ++target.places;
}

void read_target_rect(FieldReader& in, JsonValue value, WrittenTarget& target) {
  target.rect = in.rect(value);
  ++target.places;
}

constexpr Field<WrittenZone> kZoneFields[] = {
    {"center", [](auto& in, auto v, auto& zone) { zone.center = in.point(v); }},
    {"radius", [](auto& in, auto v, auto& zone) { zone.radius = in.amount(v); }},
    {"rect", [](auto& in, auto v, auto& zone) { zone.rect = in.rect(v); }},
    {"cells", [](auto& in, auto v, auto& zone) { zone.cells = read_listed_cells(in, v); }},
    {"add", [](auto& in, auto v, auto& zone) { zone.add = read_added_cost(in, v); }, kRequired},
};

constexpr Field<Clearance> kClearanceFields[] = {
    {"within", [](auto& in, auto v, auto& to) { to.within = read_wall_distance(in, v); }},
    {"add", [](auto& in, auto v, auto& to) { to.add = read_added_cost(in, v); }, kRequired},
};

constexpr Field<WrittenTarget> kTargetFields[] = {
    {"at", read_target_cell},
    {"rect", read_target_rect},
    {"within", [](auto& in, auto v, auto& to) { to.within = in.amount(v); }},
    {"metric", [](auto& in, auto v, auto& to) { to.metric = read_enum<Metric, 3>(in, v); }},
    {"sight", [](auto& in, auto v, auto& to) { to.sight = in.boolean(v); }},
};

Zone read_zone(FieldReader& in, JsonValue value) {
  WrittenZone zone;
  in.object(value, Fields(kZoneFields, zone));
  const bool round = zone.center || zone.radius;
  if (round + zone.rect.has_value() + zone.cells.has_value() != 1) {
    in.fail(value, R"(needs exactly one of "center" with "radius", "rect" and "cells")");
  }
  if (zone.rect) return {*zone.rect, zone.add};
  if (zone.cells) return {std::move(*zone.cells), zone.add};
  if (!zone.center) in.fail_missing(value, "center");
  if (!zone.radius) in.fail_missing(value, "radius");
  return {Circle{zone.center.value_or(Point{}), zone.radius.value_or(0)}, zone.add};
}

}  // namespace

std::vector<Point> read_listed_cells(FieldReader& in, JsonValue value) {
  if (!in.check_length(value, kMostListedCells)) return {};
  return in.points(value);
}

std::vector<Zone> read_zones(FieldReader& in, JsonValue value) {
  if (!in.check_length(value, Zone::kMost)) return {};
  return in.list(value, "a list of zones", [&in](JsonValue item) { return read_zone(in, item); });
}

Clearance read_clearance(FieldReader& in, JsonValue value) {
  Clearance clearance;
  in.object(value, Fields(kClearanceFields, clearance));
  return clearance;
}

PathTarget read_target(FieldReader& in, JsonValue value) {
  WrittenTarget target;
  in.object(value, Fields(kTargetFields, target));
  if (target.places != 1) in.fail(value, R"(needs exactly one of "at" and "rect")");
  return static_cast<const PathTarget&>(target);
}

}  // namespace gridpath::wire
