// `gridpath serve`: puts the server's parts together, runs them, and stops them in order.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <string>
#include <vector>

#include "server/cli/machine.hpp"
#include "server/http/settings.hpp"
#include "server/runtime/log.hpp"

namespace gridpath::cli {

struct ServeOptions {
  http::Settings http;
  api::Limits limits;
  service::SearchPool::Options pool;
  std::string store = "sqlite:gridpath.db";
  std::vector<std::string> load;
  std::size_t memory_limit = 0;
  std::size_t index_memory = 0;
  std::uint64_t history = 0;
  std::string token_file;
  std::string read_token_file;
  log::Level log_level = log::Level::info;
  log::Format log_format = log::Format::text;
};

ServeOptions default_serve_options(const Machine& machine);

// Writes the "listening on" line to `out` when ready, and returns the exit status once stopped.
int run_serve(ServeOptions options, std::ostream& out);

}  // namespace gridpath::cli
