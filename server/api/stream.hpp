// A stream's session: turns its messages into calls, in the order of their arrival.
#pragma once

#include <memory>

#include "server/api/call.hpp"

namespace gridpath::api {

std::shared_ptr<Stream> make_stream(Context& context, StreamOptions options);

}  // namespace gridpath::api
