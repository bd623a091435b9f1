#include "proto/wire/problem.hpp"

#include "proto/wire/json_writer.hpp"

namespace gridpath::wire {
namespace {

struct CodeRow {
  Code code;
  std::string_view name;
  int status;
  std::string_view title;
};

constexpr CodeRow kCodeRows[] = {
    {Code::bad_json, "bad_json", 400, "Bad Request"},
    {Code::bad_request, "bad_request", 400, "Bad Request"},
    {Code::bad_map, "bad_map", 400, "Bad Request"},
    {Code::out_of_bounds, "out_of_bounds", 400, "Bad Request"},
    {Code::unauthorized, "unauthorized", 401, "Unauthorized"},
    {Code::forbidden, "forbidden", 403, "Forbidden"},
    {Code::grid_not_found, "grid_not_found", 404, "Not Found"},
    {Code::not_found, "not_found", 404, "Not Found"},
    {Code::method_not_allowed, "method_not_allowed", 405, "Method Not Allowed"},
    {Code::would_block, "would_block", 409, "Conflict"},
    {Code::version_not_reached, "version_not_reached", 409, "Conflict"},
    {Code::version_gone, "version_gone", 410, "Gone"},
    {Code::version_mismatch, "version_mismatch", 412, "Precondition Failed"},
    {Code::too_large, "too_large", 413, "Content Too Large"},
    {Code::unsupported, "unsupported", 422, "Unprocessable Content"},
    {Code::internal, "internal", 500, "Internal Server Error"},
    {Code::grid_damaged, "grid_damaged", 500, "Internal Server Error"},
    {Code::overloaded, "overloaded", 503, "Service Unavailable"},
    {Code::store_unavailable, "store_unavailable", 503, "Service Unavailable"},
    {Code::timeout, "timeout", 503, "Service Unavailable"},
    {Code::out_of_space, "out_of_space", 507, "Insufficient Storage"},
};

const CodeRow& row_of(Code code) {
  for (const CodeRow& row : kCodeRows) {
    if (row.code == code) return row;
  }
  return row_of(Code::internal);
}

}  // namespace

std::string_view code_name(Code code) { return row_of(code).name; }

int http_status(Code code) { return row_of(code).status; }

std::string problem_json(const Error& error, int status, std::span<const std::size_t> blocked) {
  const CodeRow& row = row_of(error.code);
  JsonWriter out;
  out.begin_object().key("type").word("about:blank");
  out.key("title").word(status == 431 ? "Request Header Fields Too Large" : row.title);
  out.key("status").integer(status != 0 ? status : row.status);
  out.key("code").word(row.name).key("detail").string(error.detail);
  if (!error.field.empty()) out.key("field").string(error.field);
  if (error.line != 0) out.key("line").integer(error.line);
  if (!blocked.empty()) out.key("blocked").integers(blocked);
  return out.end_object().take();
}

}  // namespace gridpath::wire
