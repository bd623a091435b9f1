// The game queries. Each is a decoder, an engine call and a writer; the rest is shared.
#include <type_traits>

#include "server/api/operations.hpp"
#include "server/api/placement.hpp"
#include "server/api/versions.hpp"

namespace gridpath::api {
namespace {

// The fewest bytes that one item of the answer takes, so that the engine can refuse at once what
// could never fit.
template <class Query>
std::size_t item_bytes(const Query&) {
  return kPointBytes;
}
std::size_t item_bytes(const FlowFieldQuery& query) { return query.distances ? 3 : 1; }
std::size_t item_bytes(const MatrixQuery&) { return 2; }

// Whether the answer is too long to write in the quick lane, however soon it is found.
constexpr std::size_t kQuickCosts = std::size_t{1} << 15;

template <class Query>
bool writes_much(const Grid&, const Query&) {
  return false;
}
bool writes_much(const Grid& grid, const FlowFieldQuery& query) {
  constexpr std::size_t kDirectionsPerCost = 64;
  const Rect rect = query.rect.value_or(Rect{0, 0, grid.width(), grid.height()});
  const std::size_t cells = static_cast<std::size_t>(rect.width) * rect.height;
  return cells > (query.distances ? kQuickCosts : kQuickCosts * kDirectionsPerCost);
}
bool writes_much(const Grid&, const MatrixQuery& query) {
  return query.sources.size() * query.targets.size() > kQuickCosts;
}

// Whether the engine first fills a table of all cells, which no deadline cuts short.
template <class Query>
bool fills_table(const IndexedGrid&, const Query&) {
  return std::is_same_v<Query, FlowFieldQuery> || std::is_same_v<Query, ChokepointsQuery>;
}
bool fills_table(const IndexedGrid& indexed, const MatrixQuery&) { return !indexed.has_index(); }
bool fills_table(const IndexedGrid& indexed, const ReachableQuery& query) {
  constexpr double kFewSteps = 256;
  return query.max_cost * kUnitWeight > kFewSteps * indexed.grid().min_weight();
}

template <class Query, class Answer>
using Engine = Expected<Answer> (*)(const IndexedGrid&, const Query&, const QueryContext&);

template <class Query, class Answer>
bool attempt_query(Call& call, const Query& query, Engine<Query, Answer> engine, Lane lane,
                   Clock::time_point deadline) {
  const QueryContext allowed =
      query_context(call.context, *call.client, deadline, item_bytes(query));
  const Clock::time_point began = Clock::now();
  const Result<Answer> answer = engine(*call.pinned->indexed, query, allowed);
  if (!answer) {
    if (lane == Lane::quick && answer.error().code == Code::timeout) return false;
    call.fail(answer.error());
    return true;
  }

  const Clock::time_point now = Clock::now();
  wire::JsonWriter out = call.writer();
  if constexpr (std::is_same_v<Query, MatrixQuery>) {
    wire::write_answer(out, *answer, call.provenance(now - began, now), query);
  } else {
    wire::write_answer(out, *answer, call.provenance(now - began, now));
  }
  call.respond_json(out);
  return true;
}

template <class Query, class Answer>
void run_query(const CallPtr& call, Result<wire::QueryRequest<Query>> request,
               Engine<Query, Answer> engine) {
  if (!request) return call->fail(request.error());
  with_grid(call, request->versioning, [call, engine, query = std::move(request->query)]() mutable {
    const IndexedGrid& indexed = *call->pinned->indexed;
    const bool large = writes_much(indexed.grid(), query);
    if (!large && is_short(indexed, query)) {
      attempt_query(*call, query, engine, Lane::heavy, call->arrived + call->context.limits.search);
      return;
    }
    const bool may_be_quick = !large && !may_derive_much(indexed.grid(), query.movement) &&
                              !(is_huge(indexed.grid()) && fills_table(indexed, query));
    search_in_pool(call, may_be_quick,
                   [call, engine, asked = std::move(query)](Lane lane, Clock::time_point deadline) {
                     return attempt_query(*call, asked, engine, lane, deadline);
                   });
  });
}

}  // namespace

void run_flow_field(const CallPtr& call) {
  run_query(call, wire::read_flow_field(call->fields), flow_field);
}

void run_reachable(const CallPtr& call) {
  run_query(call, wire::read_reachable(call->fields), reachable);
}

void run_matrix(const CallPtr& call) {
  run_query(call, wire::read_matrix(call->fields), cost_matrix);
}

void run_line_of_sight(const CallPtr& call) {
  run_query(call, wire::read_line_of_sight(call->fields), line_of_sight);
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

}  // namespace gridpath::api
