// A grid's summary, which several operations answer with and add to.
#pragma once

#include <span>
#include <string>

#include "server/api/call.hpp"

namespace gridpath::api {

// Leaves the object open, for the operation's own fields.
void begin_summary(wire::JsonWriter& out, const service::GridSummary& summary);

void write_warnings(wire::JsonWriter& out, std::span<const std::string> warnings);

// Closes the object, and gives the answer its ETag.
Response summary_response(wire::JsonWriter& out, const service::GridSummary& summary);

}  // namespace gridpath::api
