// Typed requests, read from a JSON object. These check names and types; whether a query makes sense
// on a grid is the engine's to say. Their points are addresses, for locate(). Uploads are read in
// proto/maps.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/grid/edit.hpp"
#include "core/query/game/game_queries.hpp"
#include "core/query/path/path.hpp"
#include "proto/json/json_document.hpp"

namespace gridpath::wire {

// Which version of its grid a request means.
struct Versioning {
  std::optional<std::uint64_t> if_version;
  std::optional<std::string> if_id;
  std::uint64_t min_version = 0;
  std::optional<std::uint64_t> at_version;
};

template <class Query>
struct QueryRequest {
  Query query;
  Versioning versioning;
};

// What `"trace": true` asks for.
inline constexpr std::size_t kDefaultTrace = 10'000;

struct PathRequest : QueryRequest<PathQuery> {
  bool has_start = false;
  bool improve = false;  // Of a watch.
  int scale = 0;         // Of an image.
};

Result<PathRequest> read_path(JsonValue fields);
Result<PathRequest> read_watch(JsonValue fields);

// With neither a start nor a goal, the image has no route.
Result<PathRequest> read_image(JsonValue fields);

// The queries are read one at a time, by the threads that answer them.
struct BatchRequest {
  PathRequest defaults;
  std::vector<JsonValue> queries;
};

Result<BatchRequest> read_batch(JsonValue fields, std::size_t max_queries);
Result<PathRequest> read_batch_query(const BatchRequest& batch, std::size_t index);

// Makes the field of the engine's error about one query point into the batch.
Error locate_in_batch(Error error, JsonValue fields, const BatchRequest& batch, std::size_t index);

struct ReachableRequest : QueryRequest<ReachableQuery> {
  bool has_seed = false;
};

Result<QueryRequest<FlowFieldQuery>> read_flow_field(JsonValue fields);
Result<ReachableRequest> read_reachable(JsonValue fields);
Result<QueryRequest<MatrixQuery>> read_matrix(JsonValue fields);
Result<QueryRequest<SightQuery>> read_line_of_sight(JsonValue fields);
Result<QueryRequest<FieldOfViewQuery>> read_field_of_view(JsonValue fields);
Result<QueryRequest<NearestQuery>> read_nearest(JsonValue fields);
Result<QueryRequest<ValidateQuery>> read_validate(JsonValue fields);
Result<QueryRequest<ChokepointsQuery>> read_chokepoints(JsonValue fields);

struct EditRequest {
  EditList edits;
  std::vector<ConnectedPair> keep_connected;
  bool dry_run = false;
  std::optional<std::chrono::milliseconds> ttl;  // Zero removes it.
  Versioning versioning;
  std::vector<std::string> warnings;
};

Result<EditRequest> read_edit(JsonValue fields);

struct ListRequest {
  static constexpr std::size_t kMaxLimit = 10'000;
  std::size_t limit = 1000;
  std::string after;
  std::string prefix;
};

Result<ListRequest> read_list(JsonValue fields);

struct HistoryRequest {
  std::optional<std::uint64_t> after;
  std::size_t limit = 1000;
  Versioning versioning;
};

Result<HistoryRequest> read_history(JsonValue fields);
Result<HistoryRequest> read_follow(JsonValue fields);

// For a whole grid: its summary, an export, or its deletion.
struct GridRequest {
  Versioning versioning;
  bool wait_for_index = false;
  std::string format = "json";
};

Result<GridRequest> read_summary(JsonValue fields);
Result<GridRequest> read_export(JsonValue fields);
Result<GridRequest> read_conditions(JsonValue fields);  // Only if_version and if_id.

}  // namespace gridpath::wire
