// The listening server: HTTP and WebSocket in front of an Api. No Asio or Beast shows here.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "proto/text/error.hpp"
#include "server/http/settings.hpp"

namespace gridpath::http {

class Server {
 public:
  // Binds the address; connections wait until run(). An error's detail is fit for the operator.
  static Result<std::unique_ptr<Server>> listen(const Settings& settings, const Services& services);

  // Work on the pool and in the catalog may still hold connections: stop those threads first.
  virtual ~Server() = default;

  // "http://HOST:PORT", with the port that was picked if the setting was 0.
  virtual std::string url() const = 0;

  // Serves until SIGTERM or SIGINT, and returns when the work in flight is done, the drain has
  // timed out or a second signal has come. `on_ready` is called once signals are being caught, and
  // `on_signal` at the first.
  virtual void run(const std::function<void()>& on_ready,
                   const std::function<void()>& on_signal) = 0;
};

// Asks a server's /readyz, and gives the reason if it is not ready. A `host` that stands for all
// interfaces is reached by loopback.
std::optional<Error> check_ready(const std::string& host, std::uint16_t port,
                                 std::chrono::milliseconds timeout);

}  // namespace gridpath::http
