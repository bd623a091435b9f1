// Which version of a grid a request gets: ETags, conditional headers, if_version, min_version and
// at_version.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "proto/wire/requests.hpp"
#include "server/api/call.hpp"

namespace gridpath::api {

std::string etag_of(std::string_view id, std::uint64_t version);

// Whether an If-Match or If-None-Match header names this version.
bool header_matches(std::string_view header, std::string_view id, std::uint64_t version);

// The fields and If-Match together. Fails with version_mismatch if no version could meet them.
Result<service::Precondition> read_precondition(const Call& call, const wire::Versioning& wanted);

// The same, and If-None-Match, for a request that changes the grid.
Result<service::Precondition> write_precondition(const Call& call, const wire::Versioning& wanted);

// Refuses at_version beside a field that names a version too.
std::optional<Error> check_at_version(const wire::Versioning& wanted);

// What a request needs of its grid, beyond what its fields say.
enum class Also : std::uint8_t { nothing, index, latest };

// The steps of with_grid().
bool pinned_will_do(const Call& call, const wire::Versioning& wanted);
void acquire_grid(const CallPtr& call, const wire::Versioning& wanted, Also also,
                  std::function<void()> next);

// Sets `call->pinned` to the version that is wanted and runs `next`, or answers with the reason
// that it cannot. `next` may run on a thread of the catalog, so it must be as brief as on an I/O
// thread.
template <class Next>
void with_grid(const CallPtr& call, const wire::Versioning& wanted, Next next) {
  if (pinned_will_do(*call, wanted)) return next();
  acquire_grid(call, wanted, Also::nothing, std::move(next));
}

}  // namespace gridpath::api
