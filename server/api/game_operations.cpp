// The game queries. Each is a decoder, an engine call and a writer; the rest is shared.
#include <random>

#include "core/query/locate.hpp"
#include "proto/wire/crowd_messages.hpp"
#include "server/api/operations.hpp"
#include "server/api/scheduler.hpp"
#include "server/api/versions.hpp"

namespace gridpath::api {
namespace {

// Items that can be shorter than a point; see Demand::item_bytes.
template <class Query>
std::size_t item_bytes(const Query&) {
  return Demand{}.item_bytes;
}
std::size_t item_bytes(const FlowFieldQuery& query) { return query.distances ? 3 : 1; }
std::size_t item_bytes(const MatrixQuery&) { return 2; }
std::size_t item_bytes(const FieldOfViewQuery&) { return 1; }

// Below 2^53, so that any client can read it and send it back.
std::uint64_t draw_seed() {
  thread_local std::mt19937_64 source(std::random_device{}());
  return source() >> 11;
}

template <class Query, class Answer>
void answer_query(Call& call, const Query& query, const Answer& answer, Clock::time_point began) {
  const Clock::time_point now = Clock::now();
  wire::JsonWriter out = call.writer();
  const wire::Warnings warnings = wire::warnings_of(call.pinned->grid(), query);
  const wire::Provenance from = call.provenance(now - began, now, warnings);
  if constexpr (requires { wire::write_answer(out, answer, from, query); }) {
    wire::write_answer(out, answer, from, query);
  } else {
    wire::write_answer(out, answer, from);
  }
  call.respond_json(out);
}

template <class Request, class Query, class Answer>
void run_query(const CallPtr& call, Result<Request> request,
               Expected<Answer> (*engine)(const IndexedGrid&, const Query&, const QueryContext&)) {
  if (!request) return call->fail(request.error());
  with_grid(call, request->versioning, [call, engine, query = std::move(request->query)]() mutable {
    if (const auto error = locate(call->pinned->grid().lattice(), query)) return call->fail(*error);
    const Demand demand{estimate_work(*call->pinned->indexed, query), call->arrived,
                        item_bytes(query)};
    schedule(call, demand, std::move(query), engine, answer_query<Query, Answer>);
  });
}

}  // namespace

void run_flow_field(const CallPtr& call) {
  run_query(call, wire::read_flow_field(call->fields), flow_field);
}

void run_reachable(const CallPtr& call) {
  Result<wire::ReachableRequest> request = wire::read_reachable(call->fields);
  if (request && request->query.sample && !request->has_seed) request->query.seed = draw_seed();
  run_query(call, std::move(request), reachable);
}

void run_matrix(const CallPtr& call) {
  run_query(call, wire::read_matrix(call->fields), cost_matrix);
}

void run_line_of_sight(const CallPtr& call) {
  run_query(call, wire::read_line_of_sight(call->fields), line_of_sight);
}

void run_field_of_view(const CallPtr& call) {
  run_query(call, wire::read_field_of_view(call->fields), field_of_view);
}

void run_nearest(const CallPtr& call) {
  run_query(call, wire::read_nearest(call->fields), nearest_open);
}

void run_validate(const CallPtr& call) {
  run_query(call, wire::read_validate(call->fields), validate_route);
}

void run_chokepoints(const CallPtr& call) {
  run_query(call, wire::read_chokepoints(call->fields), chokepoints);
}

void run_plan(const CallPtr& call) { run_query(call, wire::read_plan(call->fields), plan_crowd); }

}  // namespace gridpath::api
