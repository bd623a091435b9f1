// An HTTP/1.1 connection: one request at a time, in order, until either side ends it.
#pragma once

#include "server/http/event_loop.hpp"

namespace gridpath::http {

// Call on the loop's thread, with a socket of the loop's executor.
void serve_http(EventLoop& loop, Socket socket);

// Answers 503 without reading a request, and closes.
void refuse_connection(ServerContext& context, Socket socket);

}  // namespace gridpath::http
