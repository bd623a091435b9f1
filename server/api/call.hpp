// One request on its way through the server, from either transport. One thread at a time has it.
#pragma once

#include <atomic>
#include <chrono>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "core/query/path/path.hpp"
#include "proto/json/json_document.hpp"
#include "proto/wire/answers.hpp"
#include "proto/wire/url.hpp"
#include "server/api/api.hpp"
#include "server/catalog/catalog.hpp"
#include "server/runtime/memory_budget.hpp"
#include "server/runtime/metrics.hpp"
#include "server/runtime/search_pool.hpp"

namespace gridpath::api {

using Clock = std::chrono::steady_clock;
using service::Lane;

inline constexpr std::string_view kJsonType = "application/json";

// JSON up to this size is parsed and decoded on the I/O thread, in tens of microseconds.
inline constexpr std::size_t kInlineBytes = 4096;

// What every operation works with.
struct Context {
  service::Catalog& catalog;
  service::SearchPool& pool;
  service::MemoryBudget& memory;
  service::Metrics& metrics;
  QueryCache& cache;
  const Limits limits;
  std::atomic<bool> stopping{false};

  void count_path(const PathAnswer& answer, std::chrono::nanoseconds search) const {
    metrics.count_path(answer.stats.algorithm, name_of(answer.status), search);
  }
};

class Call;
using CallPtr = std::shared_ptr<Call>;

class Call : public std::enable_shared_from_this<Call> {
 public:
  Call(Context& shared, std::shared_ptr<service::Client> from, Reply reply)
      : context(shared), client(std::move(from)), reply_(std::move(reply)) {}

  Context& context;
  const std::shared_ptr<service::Client> client;
  Clock::time_point arrived = Clock::now();
  std::chrono::nanoseconds queued{0};

  std::string grid;  // Or the path of a playground file.
  service::GridVersionPtr pinned;

  // As HTTP gave them. A stream message has none of these.
  wire::Parameters parameters;
  std::string body;
  std::shared_ptr<void> body_lease;
  std::string content_type;
  std::string if_match;
  std::string if_none_match;

  // What the operation decodes: a value within `document`.
  std::optional<JsonDocument> document;
  JsonValue fields{nullptr};
  std::size_t request_bytes = 0;
  bool over_stream = false;

  // The first of these to be called is the answer.
  void respond(Response&& response);
  void respond_json(std::string json);
  void respond_json(wire::JsonWriter& written);  // Or too_large, if it passed its limit.
  void fail(const Error& error) { respond(problem_response(error)); }
  bool answered() const { return answered_.load(std::memory_order_acquire); }

  wire::JsonWriter writer() const { return wire::JsonWriter(context.limits.answer_bytes); }
  wire::Provenance provenance(std::chrono::nanoseconds search, Clock::time_point now) const;
  void release_body();
  void count_wait(Clock::time_point since);  // For a thread of the pool.

  // An exception is a bug or a want of memory, and costs this request only.
  template <class Work>
  void guard(Work&& work) {
    try {
      std::forward<Work>(work)();
    } catch (const std::exception& exception) {
      fail(error_of(exception));
    }
  }

  // Goes on with `work` in the pool, or answers `overloaded`.
  void continue_in(Lane lane, std::function<void()> work);

  // A callback for the catalog: an error is the answer, and a value goes on to `next`.
  template <class T, class Next>
  service::Done<T> then(Next next) {
    return [call = shared_from_this(), next = std::move(next)](Result<T> result) {
      if (!result) return call->fail(result.error());
      call->guard([&] { next(std::move(*result)); });
    };
  }

  // Runs `work`, whose time follows the request's size, here or in the lane that suits it.
  template <class Work>
  void decode(Work work) {
    if (request_bytes <= kInlineBytes) return guard(work);
    continue_in(lane_for_json(request_bytes), std::move(work));
  }

  static Lane lane_for_json(std::size_t bytes);
  static Error error_of(const std::exception& exception);  // Logs it, too.

 private:
  Reply reply_;
  std::atomic<bool> answered_{false};
};

Error overloaded();
Error answer_too_large(const Limits& limits);

}  // namespace gridpath::api
