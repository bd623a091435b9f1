// The one table of operations, which HTTP finds by route and the stream by name.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "server/api/call.hpp"

namespace gridpath::api {

// What an operation reads.
enum class Input : std::uint8_t {
  nothing,
  fields,  // Call::fields: a JSON body and the query string together, or a message's body.
  map,     // Call::body and Call::parameters, as they came.
};

struct Operation {
  std::string_view name;     // The stream's `op`, and the label in logs and metrics.
  std::string_view methods;  // As in an Allow header.
  std::string_view route;    // "{name}" stands for one segment.
  Access access;
  Input input;
  bool on_stream;
  void (*run)(const CallPtr& call);  // Answers the call, now or later.

  bool names_grid() const { return route.starts_with("/v1/grids/"); }
};

std::span<const Operation> operations();

struct Match {
  const Operation* operation = nullptr;
  std::string_view name;  // What stood for "{name}", still percent-encoded.
};

Match match_route(std::string_view method, std::string_view path);

// Every method that the path takes, or nothing if it is no route.
std::string allowed_methods(std::string_view path);

// Checks the grid's name and, for a query, pins its current version, so that the query is not
// overtaken by later edits while it waits. Returns false if it has answered with an error.
bool admit(const Operation& operation, Call& call);

// upload_operation.cpp and grid_operations.cpp
void run_upload(const CallPtr& call);
void run_list(const CallPtr& call);
void run_summary(const CallPtr& call);
void run_export(const CallPtr& call);
void run_delete(const CallPtr& call);
void run_edit(const CallPtr& call);

// history_operation.cpp
void run_history(const CallPtr& call);

// path_operations.cpp and batch_operation.cpp
void run_path(const CallPtr& call);
void run_image(const CallPtr& call);
void run_paths(const CallPtr& call);

// game_operations.cpp
void run_flow_field(const CallPtr& call);
void run_reachable(const CallPtr& call);
void run_matrix(const CallPtr& call);
void run_line_of_sight(const CallPtr& call);
void run_field_of_view(const CallPtr& call);
void run_nearest(const CallPtr& call);
void run_validate(const CallPtr& call);
void run_chokepoints(const CallPtr& call);
void run_plan(const CallPtr& call);

// server_operations.cpp
void run_health(const CallPtr& call);
void run_ready(const CallPtr& call);
void run_metrics(const CallPtr& call);
void run_openapi(const CallPtr& call);
void run_playground(const CallPtr& call);
void run_stream_without_upgrade(const CallPtr& call);

}  // namespace gridpath::api
