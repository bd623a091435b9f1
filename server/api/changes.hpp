// What `history` and `follow` share: where they may start, and the fields of a change.
#pragma once

#include "server/api/call.hpp"

namespace gridpath::api {

// version_gone or version_not_reached, or nothing if the changes after that version are kept. While
// the first version is, they may start from 0, with its upload.
std::optional<Error> check_after(const service::GridVersion& grid, std::uint64_t after);

// Members of an open object.
wire::JsonWriter& write_change(wire::JsonWriter& out, std::uint64_t version,
                               const store::VersionChange& change);

}  // namespace gridpath::api
