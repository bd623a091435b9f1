// The requests of the game queries.
#include "proto/wire/shared_fields.hpp"

namespace gridpath::wire {
namespace {

bool read_is_smooth(FieldReader& in, JsonValue value) {
  constexpr std::string_view kShapes[] = {"cells", "turns", "smooth"};
  return kShapes[in.choice(value, kShapes)] == "smooth";
}

constexpr Field<FlowFieldQuery> kFlowFieldFields[] = {
    {"goals", [](auto& in, auto v, auto& to) { to.goals = in.points(v); }, kRequired},
    {"rect", [](auto& in, auto v, auto& to) { to.rect = in.rect(v); }},
    {"distances", [](auto& in, auto v, auto& to) { to.distances = in.boolean(v); }},
};

constexpr Field<ReachableQuery> kReachableFields[] = {
    {"start", [](auto& in, auto v, auto& to) { to.start = in.point(v); }, kRequired},
    {"max_cost", [](auto& in, auto v, auto& to) { to.max_cost = in.amount(v); }, kRequired},
};

constexpr Field<MatrixQuery> kMatrixFields[] = {
    {"sources", [](auto& in, auto v, auto& to) { to.sources = in.points(v); }, kRequired},
    {"targets", [](auto& in, auto v, auto& to) { to.targets = in.points(v); }, kRequired},
};

constexpr Field<SightQuery> kSightFields[] = {
    {"start", [](auto& in, auto v, auto& to) { to.start = in.point(v); }, kRequired},
    {"goal", [](auto& in, auto v, auto& to) { to.goal = in.point(v); }, kRequired},
};

constexpr Field<NearestQuery> kNearestFields[] = {
    {"point", [](auto& in, auto v, auto& to) { to.point = in.point(v); }, kRequired},
    {"connected_to", [](auto& in, auto v, auto& to) { to.connected_to = in.point(v); }},
};

constexpr Field<ValidateQuery> kValidateFields[] = {
    {"waypoints", [](auto& in, auto v, auto& to) { to.waypoints = in.points(v); }, kRequired},
    {"shape", [](auto& in, auto v, auto& to) { to.smooth = read_is_smooth(in, v); }},
    {"max_cost", [](auto& in, auto v, auto& to) { to.max_cost = in.amount(v); }},
};

constexpr Field<ChokepointsQuery> kChokepointsFields[] = {
    {"keep_connected", [](auto& in, auto v, auto& to) { to.keep_connected = read_pairs(in, v); },
     kRequired},
};

template <class Query, std::size_t N>
Result<QueryRequest<Query>> read_game_query(JsonValue fields, const Field<Query> (&own)[N]) {
  FieldReader in(fields);
  QueryRequest<Query> request;
  read_query_object(in, fields, request, Fields(own, request.query));
  return in.finish(std::move(request));
}

}  // namespace

Result<QueryRequest<FlowFieldQuery>> read_flow_field(JsonValue fields) {
  return read_game_query(fields, kFlowFieldFields);
}

Result<QueryRequest<ReachableQuery>> read_reachable(JsonValue fields) {
  return read_game_query(fields, kReachableFields);
}

Result<QueryRequest<MatrixQuery>> read_matrix(JsonValue fields) {
  return read_game_query(fields, kMatrixFields);
}

Result<QueryRequest<SightQuery>> read_line_of_sight(JsonValue fields) {
  return read_game_query(fields, kSightFields);
}

Result<QueryRequest<NearestQuery>> read_nearest(JsonValue fields) {
  return read_game_query(fields, kNearestFields);
}

Result<QueryRequest<ValidateQuery>> read_validate(JsonValue fields) {
  return read_game_query(fields, kValidateFields);
}

Result<QueryRequest<ChokepointsQuery>> read_chokepoints(JsonValue fields) {
  return read_game_query(fields, kChokepointsFields);
}

}  // namespace gridpath::wire
