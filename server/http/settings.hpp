// What an operator can set about the transport, and what the transport is built on.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "server/api/api.hpp"
#include "server/runtime/memory_budget.hpp"
#include "server/runtime/metrics.hpp"
#include "server/runtime/search_pool.hpp"

namespace gridpath::http {

// With no token of either kind, anyone may do anything.
struct AccessRules {
  std::vector<std::string> write_tokens;
  std::vector<std::string> read_tokens;
  std::vector<std::string> origins;  // Such as "https://game.example", or "*".
};

struct Settings {
  std::string host = "127.0.0.1";
  std::uint16_t port = 8080;
  unsigned io_threads = 1;
  AccessRules access;
  std::size_t max_connections = 10'000;
  std::size_t max_header = std::size_t{32} << 10;

  // For a whole header to arrive, and for a body to make progress.
  std::chrono::milliseconds request_timeout{10'000};
  // For the next request, a sign of life on a stream, or a client to take more of its answer.
  std::chrono::milliseconds idle_timeout{75'000};
  // How long a stopping server goes on taking work, so that a balancer can notice /readyz.
  std::chrono::milliseconds drain_delay{0};
  // How long it then waits for work in flight.
  std::chrono::milliseconds drain_timeout{15'000};
};

struct Services {
  api::Api& api;
  service::SearchPool& pool;
  service::MemoryBudget& memory;
  service::Metrics& metrics;
};

}  // namespace gridpath::http
