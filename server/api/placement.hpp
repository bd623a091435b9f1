// Decides where a search runs. Nobody can tell beforehand how long one will take, so it climbs: the
// thread that read the request, for what the engine knows to be short; then the quick lane, for a
// few milliseconds; and only then the heavy lane, where it may wait behind other long searches.
#pragma once

#include <cstddef>
#include <functional>

#include "core/query/path/path.hpp"
#include "server/api/call.hpp"

namespace gridpath::api {

// The fewest bytes that a waypoint or a listed cell takes in an answer.
inline constexpr std::size_t kPointBytes = sizeof("[0,0]");

// What the engine is allowed: until `deadline`, and an answer that could fit the limit.
QueryContext query_context(const Context& context, const service::Client& client,
                           Clock::time_point deadline, std::size_t item_bytes = kPointBytes);

// Whether merely filling a table with an entry for each cell takes too long for the quick lane.
bool is_huge(const Grid& grid);

// Whether the query may first have to derive a large grid, which no deadline cuts short.
bool may_derive_much(const Grid& grid, const Movement& movement);

// Whether this outcome may be due to the deadline, and so differ with more time.
bool cut_short(const Result<PathAnswer>& answer, const QueryContext& allowed);

// Runs the query and answers, or, in the quick lane only, returns false for want of time.
using Attempt = std::function<bool(Lane lane, Clock::time_point deadline)>;

// The last attempt's deadline counts from the request's arrival.
void search_in_pool(const CallPtr& call, bool may_be_quick, Attempt attempt);

void count_path(const Context& context, const PathAnswer& answer, std::chrono::nanoseconds search);

}  // namespace gridpath::api
