// An HTTP/1.1 connection: one request at a time, in order, until either side ends it.
#pragma once

#include "server/http/loop.hpp"

namespace gridpath::http {

// Call on the loop's thread, with a socket of the loop's executor.
void serve_http(Loop& loop, Socket socket);

// Answers 503 without reading a request, and closes.
void turn_away(Site& site, Socket socket);

}  // namespace gridpath::http
