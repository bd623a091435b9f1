// The requests of the game queries, but for those of sight.
#include "proto/wire/shared_fields.hpp"
#include "proto/wire/tactics_fields.hpp"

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
    {"max_cost", [](auto& in, auto v, auto& to) { to.max_cost = in.amount(v); }},
    {"no_stop", [](auto& in, auto v, auto& to) { to.no_stop = read_listed_cells(in, v); }},
    {"parents", [](auto& in, auto v, auto& to) { to.parents = in.boolean(v); }},
    {"sample", [](auto& in, auto v, auto& to) { to.sample = in.whole(v, 1); }},
};

void read_seed(FieldReader& in, JsonValue value, ReachableRequest& request) {
  request.query.seed = in.whole(value);
  request.has_seed = true;
}

constexpr Field<ReachableRequest> kSeedField[] = {{"seed", read_seed}};

constexpr Field<MatrixQuery> kMatrixFields[] = {
    {"sources", [](auto& in, auto v, auto& to) { to.sources = in.points(v); }, kRequired},
    {"targets", [](auto& in, auto v, auto& to) { to.targets = in.points(v); }, kRequired},
    {"max_cost", [](auto& in, auto v, auto& to) { to.max_cost = in.amount(v); }},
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

}  // namespace

Result<QueryRequest<FlowFieldQuery>> read_flow_field(JsonValue fields) {
  return read_game_query(fields, kFlowFieldFields);
}

Result<ReachableRequest> read_reachable(JsonValue fields) {
  FieldReader in(fields);
  ReachableRequest request;
  ReachableQuery& query = request.query;
  read_query_object(in, fields, request, Fields(kReachableFields, query),
                    Fields(kSeedField, request), Fields(kLeaveWallField, query.movement));
  if (request.has_seed && !query.sample) {
    in.fail(fields["seed"], "needs sample: how many cells to draw");
  }
  if (query.sample && query.parents) {
    in.fail(fields["parents"], "cannot go with sample, which leaves the parents out; drop one");
  }
  if (!query.sample && !query.max_cost) in.fail_missing(fields, "max_cost");
  return in.finish(std::move(request));
}

Result<QueryRequest<MatrixQuery>> read_matrix(JsonValue fields) {
  return read_game_query(fields, kMatrixFields);
}

Result<QueryRequest<NearestQuery>> read_nearest(JsonValue fields) {
  return read_game_query(fields, kNearestFields);
}

Result<QueryRequest<ValidateQuery>> read_validate(JsonValue fields) {
  FieldReader in(fields);
  QueryRequest<ValidateQuery> request;
  read_query_object(in, fields, request, Fields(kValidateFields, request.query),
                    Fields(kLeaveWallField, request.query.movement));
  return in.finish(std::move(request));
}

Result<QueryRequest<ChokepointsQuery>> read_chokepoints(JsonValue fields) {
  return read_game_query(fields, kChokepointsFields);
}

}  // namespace gridpath::wire
