// One path, as JSON or as a picture.
#include "core/query/locate.hpp"
#include "proto/maps/write/write_map.hpp"
#include "server/api/operations.hpp"
#include "server/api/scheduler.hpp"
#include "server/api/versions.hpp"

namespace gridpath::api {
namespace {

void answer_path(Call& call, const PathQuery& query, const PathAnswer& answer,
                 Clock::time_point began) {
  const Clock::time_point now = Clock::now();
  call.context.count_path(answer, now - began);
  wire::JsonWriter out = call.writer();
  const wire::Warnings warnings = wire::warnings_of(call.pinned->grid(), query);
  wire::write_answer(out, answer, call.provenance(now - began, now, warnings), query);
  call.respond_json(out);
}

Expected<PathAnswer> route_to_draw(const IndexedGrid& indexed, wire::PathRequest request,
                                   const QueryContext& budget) {
  if (!request.has_start) return PathAnswer();
  if (auto error = locate(indexed.grid().lattice(), request.query)) return std::move(*error);
  if (request.query.shape != Shape::smooth) request.query.shape = Shape::turns;
  Expected<PathAnswer> answer = find_path(indexed, request.query, budget);
  if (!answer) return answer.error();
  // A picture without a route would say that there is none.
  if (answer->status == PathStatus::gave_up && answer->reason == PathReason::timeout) {
    return EngineError{ErrorKind::timeout, "the search for the route to draw ran out of time"};
  }
  return answer;
}

struct Picture {
  Result<std::string> png;
  QueryStats stats;
};

Expected<Picture> draw_picture(const IndexedGrid& indexed, const wire::PathRequest& request,
                               const QueryContext& budget) {
  const Expected<PathAnswer> route = route_to_draw(indexed, request, budget);
  if (!route) return route.error();
  return Picture{maps::draw_png(indexed.grid(), *route, request.scale, budget.deadline),
                 route->stats};
}

void answer_image(Call& call, const wire::PathRequest& /*request*/, const Picture& picture,
                  Clock::time_point /*began*/) {
  const Result<std::string>& png = picture.png;
  if (!png) return call.fail(png.error());
  if (png->size() > call.context.limits.answer_bytes) {
    return call.fail(answer_too_large(call.context.limits));
  }
  call.respond({.content_type = "image/png", .body = *png, .cache_control = "no-store"});
}

}  // namespace

void run_path(const CallPtr& call) {
  Result<wire::PathRequest> request = wire::read_path(call->fields);
  if (!request) return call->fail(request.error());
  with_grid(call, request->versioning, [call, query = std::move(request->query)]() mutable {
    if (const auto error = locate(call->pinned->grid().lattice(), query)) return call->fail(*error);
    const Demand demand{estimate_work(*call->pinned->indexed, query), call->arrived};
    schedule(call, demand, std::move(query), find_path, answer_path);
  });
}

void run_image(const CallPtr& call) {
  const Result<wire::PathRequest> request = wire::read_image(call->fields);
  if (!request) return call->fail(request.error());
  with_grid(call, request->versioning, [call, asked = *request] {
    constexpr Work kDrawing{Work::kUnbounded, Work::kUnbounded};
    schedule(call, {kDrawing, call->arrived}, asked, draw_picture, answer_image);
  });
}

}  // namespace gridpath::api
