// The WebSocket under /v1/stream: it carries messages to and from an api::Stream.
#pragma once

#include "server/http/event_loop.hpp"

namespace gridpath::http {

// Completes the handshake that `exchange` has read and screened. Call on the loop's thread.
void serve_stream(EventLoop& loop, Socket socket, const Exchange& exchange);

}  // namespace gridpath::http
