// Creates, replaces or forks a grid.
#include <algorithm>
#include <cmath>

#include "proto/maps/read_map.hpp"
#include "proto/wire/query_string.hpp"
#include "server/api/operations.hpp"
#include "server/api/summary.hpp"
#include "server/api/versions.hpp"

namespace gridpath::api {
namespace {

// Terrains, two bitmaps and connectivity, rounded up.
constexpr std::size_t kGridBytesPerCell = 4;

// Takes the conditions out of the query string; the rest is the map reader's.
Result<service::Precondition> take_precondition(Call& call) {
  const auto is_condition = [](const auto& parameter) {
    return parameter.first == "if_version" || parameter.first == "if_id";
  };
  wire::Parameters conditions;
  std::copy_if(call.parameters.begin(), call.parameters.end(), std::back_inserter(conditions),
               is_condition);
  std::erase_if(call.parameters, is_condition);

  const Result<JsonDocument> document = wire::document_of(conditions);
  if (!document) return document.error();
  const Result<wire::GridRequest> request = wire::read_conditions(document->root());
  if (!request) return request.error();
  return write_precondition(call, request->versioning);
}

// `room` comes to hold what the grid will take, as soon as its size is known.
Result<maps::Upload> read_upload(Call& call, service::MemoryBudget::Reservation& room) {
  const Limits& limits = call.context.limits;
  service::MemoryBudget& memory = call.context.memory;
  const auto admit_need = [&](const maps::Allocation& need) -> std::optional<Error> {
    if (need.cells * kGridBytesPerCell > room.bytes()) {
      room = {};
      auto reserved = memory.reserve(need.cells * kGridBytesPerCell);
      if (!reserved) return reserved.error();
      room = std::move(*reserved);
    }
    if (!memory.make_room(need.bytes)) return memory.refusal(need.bytes);
    return std::nullopt;
  };
  Result<maps::Upload> upload =
      maps::read_map({.bytes = call.body,
                      .content_type = call.content_type,
                      .parameters = std::move(call.parameters),
                      .limits = {limits.side, limits.cells, limits.upload_bytes, limits.json_depth},
                      .admit = admit_need});
  call.release_body();
  return upload;
}

service::PutOptions put_options(const maps::StorageOptions& storage,
                                service::Precondition precondition) {
  constexpr double kLongestTtlS = 100 * 365 * 86'400.0;
  const double ttl_ms = std::ceil(std::min(storage.ttl_s.value_or(0), kLongestTtlS) * 1000);
  return {.settings = {storage.persist, storage.index,
                       std::chrono::milliseconds(static_cast<std::int64_t>(ttl_ms))},
          .precondition = std::move(precondition),
          .wait_for_index = storage.wait_for_index};
}

service::Done<service::PutResult> answer_upload(const CallPtr& call, const maps::Upload& upload) {
  return call->then<service::PutResult>([call, format = upload.format, warnings = upload.warnings,
                                         origin = upload.origin](const service::PutResult& put) {
    wire::JsonWriter out;
    begin_summary(out, put.summary);
    write_warnings(out.key("format").word(maps::name_of(format)), warnings);
    if (origin) out.key("origin").point(*origin);
    Response response = summary_response(out, put.summary);
    if (put.created) {
      response.status = 201;
      response.location = "/v1/grids/" + call->grid;
    }
    call->respond(std::move(response));
  });
}

void upload_grid(const CallPtr& call) {
  Result<service::Precondition> precondition = take_precondition(*call);
  if (!precondition) return call->fail(precondition.error());
  service::MemoryBudget::Reservation room;
  const Result<maps::Upload> upload = read_upload(*call, room);
  if (!upload) return call->fail(upload.error());

  service::Catalog& catalog = call->context.catalog;
  service::PutOptions options = put_options(upload->storage, std::move(*precondition));
  if (const std::optional<maps::Fork>& fork = upload->fork) {
    return catalog.fork(call->grid, {fork->from, fork->legend, fork->diagonal}, std::move(options),
                        answer_upload(call, *upload));
  }
  Result<GridPtr> grid = Grid::create(upload->grid);
  room = {};
  if (!grid) return call->fail(grid.error());
  catalog.put(call->grid, std::move(*grid), std::move(options), answer_upload(call, *upload));
}

}  // namespace

void run_upload(const CallPtr& call) {
  call->continue_in(maps::is_quick_to_read(call->body) ? Lane::quick : Lane::heavy,
                    [call] { upload_grid(call); });
}

}  // namespace gridpath::api
