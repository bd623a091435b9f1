#include "server/api/operations.hpp"

namespace gridpath::api {
namespace {

constexpr Access kOpen = Access::open;
constexpr Access kRead = Access::read;
constexpr Access kWrite = Access::write;
constexpr bool kBoth = true;
constexpr bool kHttp = false;

// Routes are tried in order, so the busiest come first.
constexpr Operation kOperations[] = {
    {"path", "GET, HEAD, POST", "/v1/grids/{name}/path", kRead, Input::fields, kBoth, run_path},
    {"paths", "POST", "/v1/grids/{name}/paths", kRead, Input::fields, kBoth, run_paths},
    {"edit", "PATCH", "/v1/grids/{name}", kWrite, Input::fields, kBoth, run_edit},
    {"validate", "POST", "/v1/grids/{name}/validate", kRead, Input::fields, kBoth, run_validate},
    {"line-of-sight", "POST", "/v1/grids/{name}/line-of-sight", kRead, Input::fields, kBoth,
     run_line_of_sight},
    {"field-of-view", "POST", "/v1/grids/{name}/field-of-view", kRead, Input::fields, kBoth,
     run_field_of_view},
    {"flow-field", "POST", "/v1/grids/{name}/flow-field", kRead, Input::fields, kBoth,
     run_flow_field},
    {"reachable", "POST", "/v1/grids/{name}/reachable", kRead, Input::fields, kBoth, run_reachable},
    {"matrix", "POST", "/v1/grids/{name}/matrix", kRead, Input::fields, kBoth, run_matrix},
    {"nearest", "POST", "/v1/grids/{name}/nearest", kRead, Input::fields, kBoth, run_nearest},
    {"chokepoints", "POST", "/v1/grids/{name}/chokepoints", kRead, Input::fields, kBoth,
     run_chokepoints},
    {"plan", "POST", "/v1/grids/{name}/plan", kRead, Input::fields, kBoth, run_plan},
    {"summary", "GET, HEAD", "/v1/grids/{name}", kRead, Input::fields, kBoth, run_summary},
    {"upload", "POST, PUT", "/v1/grids/{name}", kWrite, Input::map, kHttp, run_upload},
    {"delete", "DELETE", "/v1/grids/{name}", kWrite, Input::fields, kHttp, run_delete},
    {"export", "GET, HEAD", "/v1/grids/{name}/export", kRead, Input::fields, kBoth, run_export},
    {"history", "GET, HEAD", "/v1/grids/{name}/history", kRead, Input::fields, kBoth, run_history},
    {"image", "GET, HEAD", "/v1/grids/{name}/image.png", kRead, Input::fields, kHttp, run_image},
    {"grids", "GET, HEAD", "/v1/grids", kRead, Input::fields, kBoth, run_list},
    {"stream", "GET", "/v1/stream", kRead, Input::nothing, kHttp, run_stream_without_upgrade},
    {"healthz", "GET, HEAD", "/healthz", kOpen, Input::nothing, kHttp, run_health},
    {"readyz", "GET, HEAD", "/readyz", kOpen, Input::nothing, kHttp, run_ready},
    {"metrics", "GET, HEAD", "/metrics", kRead, Input::nothing, kHttp, run_metrics},
    {"openapi", "GET, HEAD", "/openapi.json", kRead, Input::nothing, kHttp, run_openapi},
    {"playground", "GET, HEAD", "/", kOpen, Input::nothing, kHttp, run_playground},
    {"playground", "GET, HEAD", "/playground/{name}", kOpen, Input::nothing, kHttp, run_playground},
};

// The segment that stands for "{name}", empty if the route has none, or nothing if it differs.
std::optional<std::string_view> fit_route(std::string_view route, std::string_view path) {
  constexpr std::string_view kSlot = "{name}";
  if (path.size() > 1 && path.ends_with('/')) path.remove_suffix(1);
  const std::size_t slot = route.find('{');
  if (slot == std::string_view::npos) {
    return route == path ? std::optional(std::string_view()) : std::nullopt;
  }
  if (!path.starts_with(route.substr(0, slot))) return std::nullopt;
  const std::string_view name = path.substr(slot, path.find('/', slot) - slot);
  if (name.empty() || path.substr(slot + name.size()) != route.substr(slot + kSlot.size())) {
    return std::nullopt;
  }
  return name;
}

bool lists_method(std::string_view methods, std::string_view method) {
  while (true) {
    const std::size_t comma = methods.find(',');
    if (methods.substr(0, comma) == method) return true;
    if (comma == std::string_view::npos) return false;
    methods.remove_prefix(comma + 2);
  }
}

}  // namespace

std::span<const Operation> operations() { return kOperations; }

Match match_route(std::string_view method, std::string_view path) {
  for (const Operation& operation : kOperations) {
    const std::optional<std::string_view> name = fit_route(operation.route, path);
    if (name && lists_method(operation.methods, method)) return {&operation, *name};
  }
  return {};
}

std::string allowed_methods(std::string_view path) {
  std::string allowed;
  for (const Operation& operation : kOperations) {
    if (!fit_route(operation.route, path)) continue;
    if (!allowed.empty()) allowed += ", ";
    allowed += operation.methods;
  }
  return allowed;
}

bool admit(const Operation& operation, Call& call) {
  if (!operation.names_grid()) return true;
  if (operation.access == Access::read) call.pinned = call.context.catalog.pin(call.grid);
  if (call.pinned) return true;
  const std::optional<Error> bad_name = service::check_grid_name(call.grid);
  if (bad_name) call.fail(*bad_name);
  return !bad_name;
}

}  // namespace gridpath::api
