#include "server/api/placement.hpp"

#include <algorithm>

namespace gridpath::api {
namespace {

void search_at_length(const CallPtr& call, Attempt attempt) {
  call->continue_in(Lane::heavy, [call, attempt = std::move(attempt)] {
    const Clock::time_point began = Clock::now();
    attempt(Lane::heavy, call->arrived + call->context.limits.search);
    call->client->runs_long = Clock::now() - began > kQuickTime;
  });
}

}  // namespace

QueryContext query_context(const Context& context, const service::Client& client,
                           Clock::time_point deadline, std::size_t item_bytes) {
  // Items that alone would fill the limit leave no room for the rest of the answer.
  return {{deadline, &client.gone}, &context.cache, (context.limits.answer_bytes - 1) / item_bytes};
}

bool is_huge(const Grid& grid) { return std::int64_t{grid.width()} * grid.height() > (1 << 20); }

bool may_derive_much(const Grid& grid, const Movement& movement) {
  constexpr std::size_t kManyAvoided = 64;
  return is_huge(grid) &&
         (movement.size > 1 || !movement.costs.empty() || movement.avoid.size() > kManyAvoided ||
          !grid.has_connectivity(movement.diagonal.value_or(grid.diagonal())));
}

bool cut_short(const Result<PathAnswer>& answer, const QueryContext& allowed) {
  if (!answer) return answer.error().code == Code::timeout;
  return answer->status != PathStatus::found && allowed.deadline.passed();
}

void search_in_pool(const CallPtr& call, bool may_be_quick, Attempt attempt) {
  // Under a flood of long searches, trying each briefly first would waste much of the pool.
  const bool flooding = call->client->runs_long && call->context.pool.queued(Lane::heavy) > 0;
  if (!may_be_quick || flooding) return search_at_length(call, std::move(attempt));

  call->continue_in(Lane::quick, [call, attempt = std::move(attempt)] {
    const Clock::time_point deadline =
        std::min(Clock::now() + kQuickTime, call->arrived + call->context.limits.search);
    const bool done = attempt(Lane::quick, deadline);
    call->client->runs_long = !done;
    if (!done) search_at_length(call, attempt);
  });
}

void count_path(const Context& context, const PathAnswer& answer, std::chrono::nanoseconds search) {
  context.metrics.count_path(answer.stats.algorithm, name_of(answer.status), search);
}

}  // namespace gridpath::api
