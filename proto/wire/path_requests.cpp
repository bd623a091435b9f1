// Requests that hold a path query: path, paths, watch and image.png.
#include <algorithm>

#include "proto/wire/shared_fields.hpp"
#include "proto/wire/tactics_fields.hpp"

namespace gridpath::wire {
namespace {

void read_start(FieldReader& in, JsonValue value, PathRequest& request) {
  request.query.start = in.point(value);
  request.has_start = true;
}

void read_goals(FieldReader& in, JsonValue value, PathQuery& query) {
  query.goals = in.points(value);
  if (query.goals.empty()) in.fail(value, "needs at least one point");
}

std::int32_t read_range(FieldReader& in, JsonValue value) {
  return static_cast<std::int32_t>(std::min<std::uint64_t>(in.whole(value), kMaxRange));
}

std::size_t read_trace(FieldReader& in, JsonValue value) {
  if (value.is(JsonKind::boolean)) return value.boolean() ? kDefaultTrace : 0;
  return in.whole(value, 0, kMaxTrace);
}

void read_queries(FieldReader& in, JsonValue value, BatchRequest& batch) {
  batch.queries = in.list(value, "a list of path queries", [](JsonValue item) { return item; });
}

constexpr Field<PathRequest> kStartField[] = {{"start", read_start}};

constexpr Field<PathQuery> kPathFields[] = {
    {"goal", [](auto& in, auto v, auto& to) { to.goal = in.point(v); }},
    {"goals", read_goals},
    {"shape", [](auto& in, auto v, auto& to) { to.shape = read_enum<Shape, 4>(in, v); }},
    {"algorithm",
     [](auto& in, auto v, auto& to) { to.algorithm = read_enum<Algorithm, 5>(in, v); }},
    {"via", [](auto& in, auto v, auto& to) { to.via = in.points(v); }},
    {"deterministic", [](auto& in, auto v, auto& to) { to.deterministic = in.boolean(v); }},
    {"range", [](auto& in, auto v, auto& to) { to.range = read_range(in, v); }},
    {"flee", [](auto& in, auto v, auto& to) { to.flee = in.boolean(v); }},
    {"partial", [](auto& in, auto v, auto& to) { to.partial = in.boolean(v); }},
    {"max_cost", [](auto& in, auto v, auto& to) { to.max_cost = in.amount(v); }},
    {"max_expanded", [](auto& in, auto v, auto& to) { to.max_expanded = in.whole(v); }},
    {"timeout_ms", [](auto& in, auto v, auto& to) { to.timeout_ms = in.amount(v); }},
    {"trace", [](auto& in, auto v, auto& to) { to.trace = read_trace(in, v); }},
    {"target", [](auto& in, auto v, auto& to) { to.target = read_target(in, v); }},
    {"no_stop", [](auto& in, auto v, auto& to) { to.no_stop = read_listed_cells(in, v); }},
    {"prefer", [](auto& in, auto v, auto& to) { to.prefer = read_enum<Prefer, 3>(in, v); }},
    {"count", [](auto& in, auto v, auto& to) { to.count = in.whole(v, 1, kMaxRoutes); }},
};

constexpr Field<PathRequest> kWatchFields[] = {
    {"improve", [](auto& in, auto v, auto& to) { to.improve = in.boolean(v); }},
};

constexpr Field<PathRequest> kImageFields[] = {
    {"scale", [](auto& in, auto v, auto& to) { to.scale = static_cast<int>(in.whole(v, 1, 64)); }},
};

constexpr Field<BatchRequest> kBatchFields[] = {{"queries", read_queries, kRequired}};

template <class... T>
void read_path_object(FieldReader& in, JsonValue value, PathRequest& request, Fields<T>... more) {
  read_query_object(in, value, request, Fields(kStartField, request),
                    Fields(kPathFields, request.query),
                    Fields(kLeaveWallField, request.query.movement), more...);
}

bool has_goal(const PathQuery& query) { return query.goal || !query.goals.empty() || query.target; }

// `goal`, `goals` and `target` are one choice, so any replaces the default of another.
void drop_default_goal(PathQuery& query, JsonValue fields) {
  if (query.range && fields.has("target")) query.range.reset();
  if (has_goal(query) && (fields.has("goal") || fields.has("goals") || fields.has("target"))) {
    query.goal.reset();
    query.goals.clear();
    query.target.reset();
  }
}

Result<PathRequest> finish_path(FieldReader& in, JsonValue value, PathRequest&& request) {
  if (!request.has_start) in.fail_missing(value, "start");
  if (!has_goal(request.query)) in.fail_missing(value, "goal");
  return in.finish(std::move(request));
}

}  // namespace

Result<PathRequest> read_path(JsonValue fields) {
  FieldReader in(fields);
  PathRequest request;
  read_path_object(in, fields, request);
  return finish_path(in, fields, std::move(request));
}

Result<PathRequest> read_watch(JsonValue fields) {
  FieldReader in(fields);
  PathRequest request;
  read_path_object(in, fields, request, Fields(kWatchFields, request));
  if (request.query.count) {
    in.fail(fields["count"], "cannot go with watch, which follows one route; ask path for several");
  }
  if (request.versioning.at_version) {
    in.fail(fields["at_version"], "cannot go with watch, which follows the grid as it changes");
  }
  return finish_path(in, fields, std::move(request));
}

Result<PathRequest> read_image(JsonValue fields) {
  FieldReader in(fields);
  PathRequest request;
  read_path_object(in, fields, request, Fields(kImageFields, request));
  if (!request.has_start && !has_goal(request.query)) return in.finish(std::move(request));
  return finish_path(in, fields, std::move(request));
}

Result<BatchRequest> read_batch(JsonValue fields, std::size_t max_queries) {
  FieldReader in(fields);
  const JsonValue queries = fields["queries"];
  if (queries.is(JsonKind::array) && queries.size() > max_queries) {
    return Error{Code::too_large,
                 "the batch has " + std::to_string(queries.size()) + " queries, and the limit is " +
                     std::to_string(max_queries) + " (--max-batch)",
                 "/queries"};
  }
  BatchRequest batch;
  read_path_object(in, fields, batch.defaults, Fields(kBatchFields, batch));
  return in.finish(std::move(batch));
}

Result<PathRequest> read_batch_query(const BatchRequest& batch, std::size_t index) {
  const JsonValue fields = batch.queries[index];
  FieldReader in(fields, "queries", index);
  PathRequest request = batch.defaults;
  drop_default_goal(request.query, fields);
  read_path_object(in, fields, request);
  return finish_path(in, fields, std::move(request));
}

Error locate_in_batch(Error error, JsonValue fields, const BatchRequest& batch, std::size_t index) {
  const std::string name =
      error.field.empty() ? "" : error.field.substr(1, error.field.find('/', 1) - 1);
  if (batch.queries[index].has(name) || !fields.has(name)) {
    error.field = "/queries/" + std::to_string(index) + error.field;
  }
  return error;
}

}  // namespace gridpath::wire
