// The routes that are about the server, not about a grid.
#include "proto/text/text.hpp"
#include "server/api/operations.hpp"
#include "server/web/assets.hpp"

namespace gridpath::api {
namespace {

// proto/openapi.yaml, as JSON.
constexpr std::string_view kOpenApiJson =
#include "openapi_json.inc"
    ;

constexpr std::string_view kPlaygroundPolicy =
    "default-src 'self'; img-src 'self' data: blob:; frame-ancestors 'none'; base-uri 'none'";

}  // namespace

void run_health(const CallPtr& call) { call->respond_json(R"({"status":"ok"})"); }

// With its database down a server still answers from memory, so it stays ready.
void run_ready(const CallPtr& call) {
  if (call->context.stopping) return call->fail({Code::overloaded, "the server is stopping"});
  call->respond_json(R"({"status":"ready"})");
}

void run_metrics(const CallPtr& call) {
  call->respond(
      {.content_type = service::Metrics::kContentType, .body = call->context.metrics.render()});
}

void run_openapi(const CallPtr& call) { call->respond_json(std::string(kOpenApiJson)); }

void run_playground(const CallPtr& call) {
  const std::string path = call->grid.empty() ? "/" : "/playground/" + call->grid;
  const std::optional<web::Asset> asset = web::find_asset(path);
  if (!asset) return call->fail({Code::not_found, "there is no file " + text::quote(path)});
  call->respond({.content_type = asset->content_type,
                 .body = std::string(asset->bytes),
                 .cache_control = "no-cache",
                 .content_security_policy = kPlaygroundPolicy});
}

// The transport keeps the requests that do upgrade.
void run_stream_without_upgrade(const CallPtr& call) {
  call->fail({Code::bad_request,
              "/v1/stream is a WebSocket: connect with ws:// or wss://, and have "
              "any proxy pass on the Upgrade and Connection headers"});
}

}  // namespace gridpath::api
