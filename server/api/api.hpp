// The whole API, free of any transport. HTTP hands requests to Api::handle() and WebSocket messages
// to a Stream; both reach the same table of operations.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "proto/text/error.hpp"
#include "server/runtime/body.hpp"

namespace gridpath {
class QueryCache;
namespace service {
class Catalog;
class Client;
class Metrics;
class SearchPool;
}  // namespace service
}  // namespace gridpath

namespace gridpath::api {

// What an operation needs, or what a token grants. Each level includes those before it.
enum class Access : std::uint8_t { open, read, write };

// Each has a --max-... flag.
struct Limits {
  std::size_t upload_bytes = std::size_t{256} << 20;  // After decompression.
  std::size_t body_bytes = std::size_t{16} << 20;     // Any other body, and a stream message.
  std::size_t answer_bytes = std::size_t{64} << 20;
  std::int32_t side = 16'384;
  std::int64_t cells = 67'108'864;
  std::size_t batch = 10'000;
  std::size_t json_depth = 32;
  std::chrono::milliseconds search{10'000};
  std::size_t watches = 1024;  // On one stream, which may have as many follows.
};

// What the transport must know of a request before it reads the body.
struct Admission {
  Access access = Access::read;  // Unknown routes need a read token too.
  std::size_t body_limit = 0;
  bool upload = false;         // A map: the API inflates a gzip body itself, off the I/O thread.
  bool stream = false;         // GET /v1/stream. Its token may come later, in an `auth` message.
  std::string_view operation;  // A static label for logs and metrics, such as "path".
};

// The views need to last only for the call to handle().
struct Request {
  std::string_view method;
  std::string_view target;  // As sent: still percent-encoded, with the query string.
  std::string_view content_type;
  std::string_view if_match;
  std::string_view if_none_match;
  service::Body body;
  std::shared_ptr<service::Client> client;  // One for each connection.
  std::string_view id;  // Its X-Request-Id, which the history keeps of a change.
};

// Appends the next piece of a streamed body, some tens of KiB, and says whether more follow.
using BodySource = std::function<bool(std::string& out)>;

// HEAD is answered as GET is; the transport leaves the body out.
struct Response {
  int status = 200;
  std::string_view content_type;  // Static. Empty for 204 and 304.
  std::string body;
  BodySource source;  // If set, it gives the body.
  std::string etag;   // Headers, each left out when empty or 0.
  std::string allow;
  std::string location;
  std::string_view cache_control;
  std::string_view content_security_policy;
  int retry_after_s = 0;

  std::uint64_t version = 0;  // For the log: that of the grid, and what ran on it.
  std::string algorithm;
};

// Called once, on any thread, and perhaps before handle() returns. Work whose client has gone may
// be dropped without a call.
using Reply = std::function<void(Response&&)>;

// An error as application/problem+json. `status` overrides the code's own, as 431 needs.
Response problem_response(const Error& error, int status = 0);

struct StreamOptions {
  std::shared_ptr<service::Client> client;  // One for each connection.
  Access granted = Access::open;  // By the handshake's token; `write` if the server has no tokens.

  // What the token of an `auth` message grants: `open` if it is wrong.
  std::function<Access(std::string_view token)> authenticate;

  // Says that next(), wants_input() or closing() may have changed. Called on any thread, perhaps
  // from within receive(), and never after close() has returned. It must only post, not call back.
  std::function<void()> wake;

  std::string request_id;  // The handshake's. A message's is this, a slash and its own id.
};

// Why a stream must end, as a WebSocket close frame.
struct StreamClose {
  std::uint16_t code = 0;
  std::string reason;
};

// One WebSocket's session. Call its methods from one thread at a time.
class Stream {
 public:
  virtual ~Stream() = default;

  // Takes one text message.
  virtual void receive(service::Body message) = 0;

  // False while too much is unanswered or unsent: stop reading until the next wake.
  virtual bool wants_input() = 0;

  // The next text message to send. Ask after each wake and each finished write.
  virtual std::optional<std::string> next() = 0;

  // Whether every message received has been answered and taken, for a graceful stop.
  virtual bool idle() = 0;

  // If set once next() is empty, the transport closes the connection with it.
  virtual std::optional<StreamClose> closing() = 0;

  // Ends the watches and follows, and drops the callbacks. The transport calls this when the socket
  // ends.
  virtual void close() = 0;
};

struct Context;

// Counts paths, queue times and stream messages in the metrics; HTTP requests are the transport's
// to count. Safe to call from any thread. Stop the pool and the catalog's threads before destroying
// it.
class Api {
 public:
  Api(service::Catalog& catalog, service::SearchPool& pool, service::MemoryBudget& memory,
      service::Metrics& metrics, QueryCache& cache, const Limits& limits = {});
  ~Api();

  const Limits& limits() const;

  Admission inspect(std::string_view method, std::string_view target) const;

  // Never blocks and never throws. The transport has checked the token against inspect().
  void handle(Request&& request, Reply reply);

  std::shared_ptr<Stream> open_stream(StreamOptions options);

  // Turns /readyz off, for a server that is stopping.
  void begin_shutdown();

 private:
  std::unique_ptr<Context> context_;
};

}  // namespace gridpath::api
