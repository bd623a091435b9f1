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
#include "proto/wire/warnings.hpp"
#include "server/api/api.hpp"
#include "server/catalog/catalog.hpp"
#include "server/runtime/claim.hpp"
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
  std::function<void(const GridPtr&, const Movement&)> derive_later;  // See on_underived.

  void count_path(const PathAnswer& answer, std::chrono::nanoseconds search) const {
    metrics.count_path(answer.stats.algorithm, name_of(answer.status), search);
  }

  // Whether watches and follows may take so many bytes more.
  std::optional<Error> check_room_to_watch(std::size_t more) const;
};

// Runs work under its claim. A want of memory, or an exception, which is a bug, costs only that
// work.
Error internal_error(const std::exception& exception);  // Logs it, too.

template <class Work>
std::optional<Error> run_claimed(service::Claim& claim, Work&& work) {
  try {
    return claim.run(std::forward<Work>(work));
  } catch (const std::exception& exception) {
    const heap::Unrefused whole;
    return internal_error(exception);
  }
}

// When work that is still waiting to be begun is no longer worth it. The moment's grace keeps a
// very low --max-search from refusing all that needs the pool.
Clock::time_point last_start(const Limits& limits, Clock::time_point arrived);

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
  service::Claim claim{context.memory, service::Purpose::query, 0, arrived + context.limits.search};

  std::string grid;  // Or the path of a playground file.
  service::GridVersionPtr pinned;
  std::string request_id;  // Only of a write.
  std::string algorithm;   // What has run, for the log.

  // As HTTP gave them. A stream message has none of these.
  wire::Parameters parameters;
  service::Body body;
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
  void fail(const Error& error);
  bool answered() const { return answered_.load(std::memory_order_acquire); }

  wire::JsonWriter writer() const { return wire::JsonWriter(context.limits.answer_bytes); }
  wire::Provenance provenance(std::chrono::nanoseconds search, Clock::time_point now,
                              std::span<const std::string> warnings) const;
  void release_body();
  void count_wait(Clock::time_point since);  // For a thread of the pool.

  // Every step of every operation runs through this, on whatever thread.
  template <class Work>
  void guard(Work&& work) {
    if (const std::optional<Error> error = run_claimed(claim, std::forward<Work>(work)))
      fail(*error);
  }

  // Goes on with `work` in the pool, or answers `overloaded`. The second answers `timeout` if the
  // call's time runs out before the work has begun.
  void continue_in(Lane lane, std::function<void()> work,
                   Clock::time_point due = Clock::time_point::max());
  void continue_in_time(Lane lane, std::function<void()> work);

  // A callback for the catalog: an error is the answer, and a value goes on to `next`.
  template <class T, class Next>
  service::Done<T> then(Next next) {
    return [call = shared_from_this(), next = std::move(next)](Result<T> result) {
      if (!result) return call->fail(result.error());
      call->guard([&] { next(std::move(*result)); });
    };
  }

  // Runs `work`, which reads or writes so many bytes of JSON, here or in the lane that suits it.
  template <class Work>
  void handle_json(std::size_t bytes, Work work) {
    if (bytes <= kInlineBytes) return guard(work);
    continue_in_time(lane_for_json(bytes), std::move(work));
  }

  template <class Work>
  void decode(Work work) {
    handle_json(request_bytes, std::move(work));
  }

  // The same for the answer to a write that has been made, which nothing may refuse any more.
  void confirm(std::size_t bytes, const std::function<void()>& work);

  static Lane lane_for_json(std::size_t bytes);

 private:
  Reply reply_;
  std::atomic<bool> answered_{false};
};

Error overloaded();
Error waited_too_long();
Error answer_too_large(const Limits& limits);

}  // namespace gridpath::api
