#include "server/api/call.hpp"

#include "proto/wire/problem.hpp"
#include "proto/wire/stream_messages.hpp"
#include "server/runtime/log.hpp"

namespace gridpath::api {

Response problem_response(const Error& error, int status) {
  Response response{.status = status != 0 ? status : wire::http_status(error.code),
                    .content_type = wire::kProblemType,
                    .body = wire::problem_json(error, status)};
  if (error.code == Code::overloaded || error.code == Code::store_unavailable) {
    response.retry_after_s = 1;
  }
  return response;
}

// Nothing can shed them, so together they leave half of the memory to grids and queries.
std::optional<Error> Context::check_room_to_watch(std::size_t more) const {
  if (live_bytes(MemoryUse::watches) + more > memory.limit() / 2) {
    return Error{Code::out_of_space,
                 "watches and follows may take half of --memory-limit; end some or raise it"};
  }
  return memory.check_room_to_keep(more, service::Purpose::query);
}

Error overloaded() {
  return {Code::overloaded, "the server has more work waiting than it can take; try again shortly"};
}

Error waited_too_long() {
  return {Code::timeout, "the request ran out of time while it waited for a thread (--max-search)"};
}

Clock::time_point last_start(const Limits& limits, Clock::time_point arrived) {
  constexpr std::chrono::milliseconds kGrace{200};
  return arrived + limits.search + kGrace;
}

Error internal_error(const std::exception& exception) {
  log::error("a request failed", {{"cause", std::string_view(exception.what())}});
  return {Code::internal, "the request failed on a fault in the server; its log has the cause"};
}

Error answer_too_large(const Limits& limits) {
  return {Code::too_large, "the answer would be larger than " +
                               std::to_string(limits.answer_bytes) +
                               " bytes (--max-answer); ask for less at a time"};
}

void Call::respond(Response&& response) {
  // The last step that may be refused. A large answer is wrapped for the stream where it lies.
  if (over_stream && response.body.size() > kInlineBytes) {
    response.body.reserve(response.body.size() + wire::kReplyRoom);
  }
  const heap::Unrefused whole;
  if (answered_.exchange(true, std::memory_order_acq_rel)) return;
  if (pinned) response.version = pinned->version;
  if (response.status < 400) response.algorithm = std::move(algorithm);
  std::exchange(reply_, nullptr)(std::move(response));
}

void Call::fail(const Error& error) {
  const heap::Unrefused whole;
  respond(problem_response(error));
}

void Call::respond_json(std::string json) {
  respond({.content_type = kJsonType, .body = std::move(json)});
}

void Call::respond_json(wire::JsonWriter& written) {
  if (written.over_limit()) return fail(answer_too_large(context.limits));
  respond_json(written.take());
}

wire::Provenance Call::provenance(std::chrono::nanoseconds search, Clock::time_point now,
                                  std::span<const std::string> warnings) const {
  return {pinned->grid(), pinned->version, pinned->id, queued, search, now - arrived, warnings};
}

void Call::release_body() {
  claim.note(-static_cast<std::ptrdiff_t>(body.size()));
  body = {};
}

void Call::count_wait(Clock::time_point since) {
  const auto waited = Clock::now() - since;
  queued += waited;
  context.metrics.observe_queue(waited);
}

void Call::continue_in(Lane lane, std::function<void()> work, Clock::time_point due) {
  auto job = [call = shared_from_this(), work = std::move(work), due, since = Clock::now()] {
    call->count_wait(since);
    if (Clock::now() >= due) return call->fail(waited_too_long());
    call->guard(work);
  };
  if (!context.pool.submit(client, lane, std::move(job), due)) fail(overloaded());
}

void Call::continue_in_time(Lane lane, std::function<void()> work) {
  if (lane == Lane::quick) return continue_in(lane, std::move(work));
  continue_in(lane, std::move(work), last_start(context.limits, arrived));
}

void Call::confirm(std::size_t bytes, const std::function<void()>& work) {
  const heap::Unrefused whole;
  const auto answer = [call = shared_from_this(), work] {
    call->guard([&] {
      const heap::Unrefused made;
      work();
    });
  };
  if (bytes <= kInlineBytes ||
      !context.pool.submit(client, lane_for_json(bytes), answer, Clock::now()))
    answer();
}

Lane Call::lane_for_json(std::size_t bytes) {
  constexpr std::size_t kQuickBytes = std::size_t{128} << 10;
  return bytes <= kQuickBytes ? Lane::quick : Lane::heavy;
}

}  // namespace gridpath::api
