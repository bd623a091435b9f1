#include "server/cli/serve_command.hpp"

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <memory>
#include <optional>
#include <utility>

#include "core/query/query_cache.hpp"
#include "proto/text/text.hpp"
#include "server/catalog/catalog.hpp"
#include "server/cli/housekeeper.hpp"
#include "server/cli/preload.hpp"
#include "server/http/server.hpp"
#include "server/runtime/heap.hpp"

namespace gridpath::cli {
namespace {

using service::Catalog;
using service::CatalogCounts;

constexpr std::size_t kLargestQueryCache = std::size_t{256} << 20;

// With its value left out, a flag takes the next flag for it.
bool looks_like_a_flag(std::string_view word) {
  const std::string_view name = word.substr(0, word.find('='));
  return name.starts_with("--") &&
         std::ranges::all_of(name, [](char c) { return c == '-' || (c >= 'a' && c <= 'z'); });
}

// A token that is missing by mistake must stop the server, not leave it open.
std::optional<Error> gather_tokens(const std::string& flag, const std::string& file,
                                   std::vector<std::string>& tokens) {
  for (std::string& token : tokens) token = std::string(text::trim(token));
  if (std::ranges::count(tokens, "") > 0) return Error{Code::bad_request, flag + " is empty"};
  if (std::ranges::any_of(tokens, looks_like_a_flag)) {
    return Error{Code::bad_request, flag + " is followed by another flag, and not by a token"};
  }
  if (file.empty()) return std::nullopt;

  std::ifstream in(file);
  if (!in) return Error{Code::bad_request, "cannot read " + flag + "-file " + file};
  const std::size_t given = tokens.size();
  for (std::string line; std::getline(in, line);) {
    if (const std::string_view token = text::trim(line); !token.empty()) tokens.emplace_back(token);
  }
  if (tokens.size() > given) return std::nullopt;
  return Error{Code::bad_request, flag + "-file " + file + " holds no token"};
}

// The command line takes an empty variable for an unset one, as in GRIDPATH_TOKEN=$MISSPELT.
std::optional<Error> refuse_empty_token_variables() {
  for (const char* name : {"GRIDPATH_TOKEN", "GRIDPATH_TOKEN_FILE", "GRIDPATH_READ_TOKEN",
                           "GRIDPATH_READ_TOKEN_FILE"}) {
    if (std::getenv(name) == nullptr) continue;
    return Error{Code::bad_request,
                 std::string(name) + " is empty; unset it to serve with no token"};
  }
  return std::nullopt;
}

std::optional<Error> load_access_rules(ServeOptions& options) {
  http::AccessRules& access = options.http.access;
  if (auto error = gather_tokens("--token", options.token_file, access.write_tokens)) return error;
  if (auto error = gather_tokens("--read-token", options.read_token_file, access.read_tokens)) {
    return error;
  }
  if (access.write_tokens.empty() && access.read_tokens.empty()) {
    if (auto error = refuse_empty_token_variables()) return error;
  } else if (access.write_tokens.empty()) {
    log::warn("there is a --read-token and no --token, so no client can change a grid");
  }
  for (const std::string& origin : access.origins) {
    if (origin == "*" || origin == "null" || origin.find("://") != std::string::npos) continue;
    return Error{Code::bad_request, "--cors-origin " + text::quote(origin) +
                                        " needs its scheme, as in https://game.example"};
  }
  return std::nullopt;
}

void expose_catalog(const Catalog& catalog, service::Metrics& metrics) {
  const auto expose = [&](const char* series, const char* help, auto CatalogCounts::*count) {
    metrics.expose(series, help, [&catalog, count] { return catalog.counts().*count; });
  };
  expose("gridpath_grids_cached", "Grids in memory.", &CatalogCounts::cached_grids);
  expose("gridpath_grid_loads_total", "Grids read from the store.", &CatalogCounts::loads);
  expose("gridpath_grid_evictions_total", "Grids moved out of memory.", &CatalogCounts::evictions);
  expose("gridpath_grid_expiries_total", "Grids deleted by ttl_s.", &CatalogCounts::expiries);
  expose("gridpath_index_builds_running", "Index builds running.", &CatalogCounts::builds_running);
  expose("gridpath_index_builds_waiting", "Index builds waiting.", &CatalogCounts::builds_waiting);
  expose("gridpath_index_builds_total", "Index builds finished.", &CatalogCounts::builds_finished);
  expose("gridpath_index_builds_cancelled_total", "Index builds cancelled.",
         &CatalogCounts::builds_cancelled);
  expose("gridpath_store_up", "1 if the store answers.", &CatalogCounts::store_available);
  expose("gridpath_store_commits_total", "Commits to the store.", &CatalogCounts::commits);
  expose("gridpath_store_compactions_total", "Edit logs compacted.", &CatalogCounts::compactions);
  expose("gridpath_past_versions_cached", "Past versions in memory.",
         &CatalogCounts::cached_past_versions);
  expose("gridpath_past_versions_undone_total", "Past versions made from memory.",
         &CatalogCounts::versions_undone);
  expose("gridpath_past_versions_replayed_total", "Past versions made from the store.",
         &CatalogCounts::versions_replayed);
}

// Each member may use those before it.
class Application {
 public:
  explicit Application(const ServeOptions& options)
      : options_(options),
        memory_(options.memory_limit),
        cache_(std::min(options.memory_limit / 8, kLargestQueryCache)),
        pool_(options.pool) {}

  // These threads call back into the API and the connections, so they stop before either goes.
  ~Application() {
    pool_.stop();
    if (catalog_) catalog_->stop();
    memory_.stop();
  }

  std::optional<Error> serve(std::ostream& out) {
    if (auto error = open_catalog()) return error;
    api_.emplace(*catalog_, pool_, memory_, metrics_, cache_, options_.limits);
    auto server = http::Server::listen(options_.http, {*api_, pool_, memory_, metrics_});
    if (!server) return server.error();
    server_ = *std::move(server);

    Housekeeper housekeeper(memory_, pool_);
    if (auto error = preload(options_.load, *catalog_, memory_, options_.limits)) return error;
    metrics_.expose(pool_);
    metrics_.expose(memory_);
    expose_catalog(*catalog_, metrics_);
    server_->run([&] { announce(out); },
                 [this] {
                   api_->begin_shutdown();
                   catalog_->begin_shutdown();
                 });
    return std::nullopt;
  }

 private:
  std::optional<Error> open_catalog() {
    service::CatalogOptions settings;
    settings.index_memory = std::min(options_.index_memory, options_.memory_limit);
    settings.index_builds = 1 + std::max(1U, options_.pool.threads / 4);
    settings.long_workers = std::max(2U, options_.pool.threads / 2);
    settings.history = options_.history;
    settings.past_memory = std::min(settings.past_memory, options_.memory_limit / 8);
    settings.memory = &memory_;
    settings.spare_memory = [this] { return memory_.spare(); };
    auto catalog = Catalog::open(options_.store, std::move(settings));
    if (!catalog) return catalog.error();
    catalog_ = *std::move(catalog);
    memory_.set_shedder([this](std::size_t bytes, std::size_t in_use) { shed(bytes, in_use); });
    return std::nullopt;
  }

  // Cached answers are the cheapest to make again, so they go first.
  void shed(std::size_t bytes, std::size_t in_use) {
    constexpr std::chrono::minutes kIdle{1};
    const std::size_t before = heap::counted();
    const auto left = [&] {
      return bytes - std::min(bytes, before - std::min(before, heap::counted()));
    };
    cache_.clear();
    catalog_->shed(left(), kIdle);
    catalog_->shed(std::min(left(), in_use - std::min(in_use, bytes - left())));
  }

  void announce(std::ostream& out) const {
    log::info("ready", {{"url", server_->url()},
                        {"threads", options_.pool.threads},
                        {"memory_limit", options_.memory_limit}});
    out << "listening on " << server_->url() << '\n' << std::flush;
  }

  const ServeOptions& options_;
  service::MemoryBudget memory_;
  service::Metrics metrics_;
  QueryCache cache_;
  service::SearchPool pool_;
  std::unique_ptr<Catalog> catalog_;
  std::optional<api::Api> api_;
  std::unique_ptr<http::Server> server_;
};

}  // namespace

ServeOptions default_serve_options(const Machine& machine) {
  constexpr std::size_t kMebibyte = std::size_t{1} << 20;
  ServeOptions options;
  options.pool.threads = machine.cores;
  // Short searches run on the I/O threads, so a large machine needs several.
  options.http.io_threads = std::clamp(machine.cores / 2, 1U, 16U);
  // The rest is for what the budget does not count: code, stacks, sockets and the allocator.
  options.memory_limit = std::max<std::size_t>(machine.memory / kMebibyte * 3 / 4, 1) * kMebibyte;
  options.index_memory = service::CatalogOptions().index_memory;
  options.history = service::CatalogOptions().history;
  return options;
}

int run_serve(ServeOptions options, std::ostream& out) {
  log::configure(options.log_level, options.log_format);
  // A closed log pipe or a full quota must come back as an error, not end the process.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // Until the server takes these over nothing is in flight, and the store bears a sudden end. With
  // no handler, a container's first process would not even hear them.
  for (const int stop : {SIGTERM, SIGINT}) std::signal(stop, [](int) { std::_Exit(EXIT_SUCCESS); });

  std::optional<Error> error = load_access_rules(options);
  if (!error) error = std::make_unique<Application>(options)->serve(out);
  if (!error) {
    log::info("stopped");
    return EXIT_SUCCESS;
  }
  if (options.log_format == log::Format::json && log::enabled(log::Level::error)) {
    log::error("cannot start", {{"error", error->detail}});
  } else {
    std::cerr << "gridpath: " << error->detail << '\n';
  }
  return EXIT_FAILURE;
}

}  // namespace gridpath::cli
