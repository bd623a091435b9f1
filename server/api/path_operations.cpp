// One path, as JSON or as a picture.
#include "proto/maps/write/write_map.hpp"
#include "server/api/operations.hpp"
#include "server/api/placement.hpp"
#include "server/api/versions.hpp"

namespace gridpath::api {
namespace {

// Writing more waypoints than this is too slow for the quick lane.
constexpr std::size_t kQuickWaypoints = std::size_t{1} << 18;

void answer_path(Call& call, const PathQuery& query, const Result<PathAnswer>& answer,
                 Clock::time_point began) {
  if (!answer) return call.fail(answer.error());
  const Clock::time_point now = Clock::now();
  count_path(call.context, *answer, now - began);
  wire::JsonWriter out = call.writer();
  wire::write_answer(out, *answer, call.provenance(now - began, now), query.trace > 0);
  call.respond_json(out);
}

void search_path(const CallPtr& call, PathQuery query) {
  const Context& context = call->context;
  const IndexedGrid& indexed = *call->pinned->indexed;
  const Clock::time_point now = Clock::now();
  const auto at_once = try_quick_path(
      indexed, query, query_context(context, *call->client, call->arrived + context.limits.search));
  if (at_once) return answer_path(*call, query, *at_once, now);

  const bool may_be_quick = !may_derive_much(indexed.grid(), query.movement);
  search_in_pool(call, may_be_quick, [call, asked = std::move(query)](Lane lane, auto deadline) {
    const QueryContext allowed = query_context(call->context, *call->client, deadline);
    const Clock::time_point began = Clock::now();
    const Result<PathAnswer> answer = find_path(*call->pinned->indexed, asked, allowed);
    if (lane == Lane::quick &&
        (cut_short(answer, allowed) || (answer && answer->waypoints.size() > kQuickWaypoints))) {
      return false;
    }
    answer_path(*call, asked, answer, began);
    return true;
  });
}

Result<std::vector<Point>> route_to_draw(const Call& call, wire::PathRequest request) {
  if (!request.has_start) return std::vector<Point>();
  if (request.query.shape != Shape::smooth) request.query.shape = Shape::turns;
  const Clock::time_point deadline = call.arrived + call.context.limits.search;
  Result<PathAnswer> answer = find_path(*call.pinned->indexed, request.query,
                                        query_context(call.context, *call.client, deadline));
  if (!answer) return answer.error();
  // A picture without a route would say that there is none.
  if (answer->status == PathStatus::gave_up && answer->reason == PathReason::timeout) {
    return Error{Code::timeout, "the search for the route to draw ran out of time"};
  }
  return std::move(answer->waypoints);
}

void draw_image(Call& call, const wire::PathRequest& request) {
  const Result<std::vector<Point>> route = route_to_draw(call, request);
  if (!route) return call.fail(route.error());
  Result<std::string> png = maps::draw_png(call.pinned->grid(), *route, request.scale);
  if (!png) return call.fail(png.error());
  if (png->size() > call.context.limits.answer_bytes) {
    return call.fail(answer_too_large(call.context.limits));
  }
  call.respond({.content_type = "image/png", .body = std::move(*png), .cache_control = "no-store"});
}

}  // namespace

void run_path(const CallPtr& call) {
  Result<wire::PathRequest> request = wire::read_path(call->fields);
  if (!request) return call->fail(request.error());
  with_grid(call, request->versioning, [call, query = std::move(request->query)]() mutable {
    search_path(call, std::move(query));
  });
}

void run_image(const CallPtr& call) {
  const Result<wire::PathRequest> request = wire::read_image(call->fields);
  if (!request) return call->fail(request.error());
  with_grid(call, request->versioning, [call, asked = *request] {
    call->continue_in(Lane::heavy, [call, asked] { draw_image(*call, asked); });
  });
}

}  // namespace gridpath::api
