// The requests of line-of-sight and field-of-view.
#include "proto/wire/shared_fields.hpp"

namespace gridpath::wire {
namespace {

struct WrittenEnds {
  std::optional<Point> start;
  std::optional<Point> goal;
};

constexpr Field<WrittenEnds> kStartAndGoalFields[] = {
    {"start", [](auto& in, auto v, auto& ends) { ends.start = in.point(v); }},
    {"goal", [](auto& in, auto v, auto& ends) { ends.goal = in.point(v); }},
};

constexpr Field<WrittenEnds> kFromAndToFields[] = {
    {"from", [](auto& in, auto v, auto& ends) { ends.start = in.point(v); }},
    {"to", [](auto& in, auto v, auto& ends) { ends.goal = in.point(v); }},
};

SightPair read_two_points(FieldReader& in, JsonValue value) {
  JsonValue::Iterator item = value.begin();
  const Point start = in.point(*item);
  ++item;
  return {start, in.point(*item)};
}

SightPair read_sight_pair(FieldReader& in, JsonValue value) {
  if (value.is(JsonKind::array) && value.size() == 2) return read_two_points(in, value);
  if (!in.expect(value, JsonKind::object, "{start, goal}, {from, to} or two points")) return {};
  WrittenEnds ends;
  WrittenEnds others;
  in.object(value, Fields(kStartAndGoalFields, ends), Fields(kFromAndToFields, others));
  if (ends.start && ends.goal && !others.start && !others.goal) return {*ends.start, *ends.goal};
  if (others.start && others.goal && !ends.start && !ends.goal)
    return {*others.start, *others.goal};
  in.fail(value, R"(needs "start" and "goal", or "from" and "to")");
  return {};
}

void read_sight_pairs(FieldReader& in, JsonValue value, SightQuery& query) {
  if (!in.check_length(value, SightQuery::kMostPairs)) return;
  query.pairs = in.list(value, "a list of pairs",
                        [&in](JsonValue item) { return read_sight_pair(in, item); });
}

constexpr Field<SightQuery> kSightFields[] = {{"pairs", read_sight_pairs}};

constexpr Field<Viewer> kViewerFields[] = {
    {"at", [](auto& in, auto v, auto& viewer) { viewer.at = in.point(v); }, kRequired},
    {"radius", [](auto& in, auto v, auto& viewer) { viewer.radius = in.amount(v); }, kRequired},
};

void read_viewers(FieldReader& in, JsonValue value, FieldOfViewQuery& query) {
  if (!in.check_length(value, FieldOfViewQuery::kMostViewers)) return;
  query.viewers = in.list(value, "a list of {at, radius} viewers", [&in](JsonValue item) {
    Viewer viewer;
    in.object(item, Fields(kViewerFields, viewer));
    return viewer;
  });
  if (query.viewers.empty()) in.fail(value, "needs at least one viewer");
}

constexpr Field<FieldOfViewQuery> kFieldOfViewFields[] = {{"viewers", read_viewers, kRequired}};

}  // namespace

Result<QueryRequest<SightQuery>> read_line_of_sight(JsonValue fields) {
  FieldReader in(fields);
  QueryRequest<SightQuery> request;
  SightQuery& query = request.query;
  WrittenEnds ends;
  read_query_object(in, fields, request, Fields(kStartAndGoalFields, ends),
                    Fields(kSightFields, query));
  if (!query.pairs) {
    if (!ends.start) in.fail_missing(fields, "start");
    if (!ends.goal) in.fail_missing(fields, "goal");
  } else if (ends.start || ends.goal) {
    in.fail(fields["pairs"], "takes the place of start and goal; give one or the other");
  }
  query.start = ends.start.value_or(Point{});
  query.goal = ends.goal.value_or(Point{});
  return in.finish(std::move(request));
}

Result<QueryRequest<FieldOfViewQuery>> read_field_of_view(JsonValue fields) {
  return read_game_query(fields, kFieldOfViewFields);
}

}  // namespace gridpath::wire
