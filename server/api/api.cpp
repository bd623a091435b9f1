// HTTP requests become calls here; stream.cpp does the same for messages.
#include "server/api/api.hpp"

#include "proto/text/text.hpp"
#include "proto/wire/query_string.hpp"
#include "server/api/operations.hpp"
#include "server/api/scheduler.hpp"
#include "server/api/stream.hpp"

namespace gridpath::api {
namespace {

Response refuse_route(std::string_view method, std::string_view path) {
  std::string allowed = allowed_methods(path);
  if (allowed.empty()) {
    return problem_response({Code::not_found, "there is no route " + text::quote(path) +
                                                  "; /openapi.json lists those that there are"});
  }
  Response response =
      problem_response({Code::method_not_allowed, text::quote(path) + " takes " + allowed +
                                                      ", not " + text::printable(method)});
  response.allow = std::move(allowed);
  return response;
}

// The body and the query string as one object.
Result<JsonDocument> parse_fields(const Call& call, bool needs_body) {
  const std::size_t depth = call.context.limits.json_depth;
  if (call.body.size() == 0) {
    if (!needs_body || !call.parameters.empty()) return wire::document_of(call.parameters, depth);
    return Error{Code::bad_json, "the body is empty; it must be a JSON object"};
  }
  Result<JsonDocument> body = JsonDocument::parse(call.body.view(), depth);
  if (!body || call.parameters.empty() || !body->root().is(JsonKind::object)) return body;
  Result<JsonDocument> query = wire::document_of(call.parameters, depth);
  if (!query) return query;
  body->merge(std::move(*query));
  return body;
}

void parse_and_run(const Operation& operation, const CallPtr& call, bool needs_body) {
  Result<JsonDocument> document = parse_fields(*call, needs_body);
  call->release_body();
  if (!document) return call->fail(document.error());
  call->fields = call->document.emplace(std::move(*document)).root();
  operation.run(call);
}

void dispatch_request(const CallPtr& call, Request& request) {
  const wire::RequestTarget target = wire::split_target(request.target);
  const Match match = match_route(request.method, target.path);
  if (match.operation == nullptr) return call->respond(refuse_route(request.method, target.path));

  const Operation& operation = *match.operation;
  call->grid = wire::percent_decode(match.name);
  call->parameters = wire::parse_query(target.query);
  call->request_bytes = request.body.size() + target.query.size();
  call->body = std::move(request.body);
  call->claim.note(static_cast<std::ptrdiff_t>(call->body.size()));
  if (operation.access == Access::write) call->request_id = request.id;
  call->if_match = request.if_match;
  call->if_none_match = request.if_none_match;
  if (operation.input == Input::map) call->content_type = request.content_type;

  if (!admit(operation, *call)) return;
  if (operation.input != Input::fields) return operation.run(call);
  const bool needs_body = request.method == "POST" || request.method == "PATCH";
  call->decode([&operation, call, needs_body] { parse_and_run(operation, call, needs_body); });
}

}  // namespace

Api::Api(service::Catalog& catalog, service::SearchPool& pool, service::MemoryBudget& memory,
         service::Metrics& metrics, QueryCache& cache, const Limits& limits)
    : context_(new Context{catalog, pool, memory, metrics, cache, limits}) {
  context_->derive_later = background_deriver(*context_);
}

Api::~Api() = default;

const Limits& Api::limits() const { return context_->limits; }

Admission Api::inspect(std::string_view method, std::string_view target) const {
  const Operation* operation = match_route(method, wire::split_target(target).path).operation;
  if (operation == nullptr) return {.body_limit = limits().body_bytes, .operation = "unknown"};
  const bool upload = operation->input == Input::map;
  return {.access = operation->access,
          .body_limit = upload ? limits().upload_bytes : limits().body_bytes,
          .upload = upload,
          .stream = operation->run == run_stream_without_upgrade,
          .operation = operation->name};
}

void Api::handle(Request&& request, Reply reply) {
  const auto call = std::make_shared<Call>(*context_, std::move(request.client), std::move(reply));
  call->guard([&] { dispatch_request(call, request); });
}

std::shared_ptr<Stream> Api::open_stream(StreamOptions options) {
  return make_stream(*context_, std::move(options));
}

void Api::begin_shutdown() { context_->stopping = true; }

}  // namespace gridpath::api
