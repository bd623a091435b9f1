#include "server/api/call.hpp"

#include <new>

#include "proto/wire/problem.hpp"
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

Error overloaded() {
  return {Code::overloaded, "the server has more work waiting than it can take; try again shortly"};
}

Error answer_too_large(const Limits& limits) {
  return {Code::too_large, "the answer would be larger than " +
                               std::to_string(limits.answer_bytes) +
                               " bytes (--max-answer); ask for less at a time"};
}

void Call::respond(Response&& response) {
  if (answered_.exchange(true, std::memory_order_acq_rel)) return;
  std::exchange(reply_, nullptr)(std::move(response));
}

void Call::respond_json(std::string json) {
  respond({.content_type = kJsonType, .body = std::move(json)});
}

void Call::respond_json(wire::JsonWriter& written) {
  if (written.over_limit()) return fail(answer_too_large(context.limits));
  respond_json(written.take());
}

wire::Provenance Call::provenance(std::chrono::nanoseconds search, Clock::time_point now) const {
  return {pinned->version, pinned->id, queued, search, now - arrived};
}

void Call::release_body() {
  std::string().swap(body);
  body_lease.reset();
}

void Call::count_wait(Clock::time_point since) {
  const auto waited = Clock::now() - since;
  queued += waited;
  context.metrics.observe_queue(waited);
}

void Call::continue_in(Lane lane, std::function<void()> work) {
  auto job = [call = shared_from_this(), work = std::move(work), since = Clock::now()] {
    call->count_wait(since);
    call->guard(work);
  };
  if (!context.pool.submit(client, lane, std::move(job))) fail(overloaded());
}

Lane Call::lane_for_json(std::size_t bytes) {
  constexpr std::size_t kQuickBytes = std::size_t{128} << 10;
  return bytes <= kQuickBytes ? Lane::quick : Lane::heavy;
}

Error Call::error_of(const std::exception& exception) {
  log::error("a request failed", {{"cause", std::string_view(exception.what())}});
  if (dynamic_cast<const std::bad_alloc*>(&exception) != nullptr) {
    return {Code::out_of_space, "the server ran out of memory for this request"};
  }
  return {Code::internal, "the request failed on a fault in the server; its log has the cause"};
}

}  // namespace gridpath::api
