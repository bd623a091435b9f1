#include "server/api/summary.hpp"

#include "core/grid/movement.hpp"
#include "server/api/versions.hpp"

namespace gridpath::api {

void begin_summary(wire::JsonWriter& out, const service::GridSummary& summary) {
  out.begin_object().key("name").string(summary.name).key("id").string(summary.id);
  out.key("width").integer(summary.width).key("height").integer(summary.height);
  out.key("version").integer(summary.version).key("diagonal").word(name_of(summary.diagonal));
  wire::write_legend(out.key("legend"), *summary.whole_legend());
  out.key("open_cells").integer(summary.open_cells).key("index").word(summary.index);
  out.key("memory_bytes").integer(summary.memory_bytes);
  out.key("persist").boolean(summary.settings.persist);
  if (summary.settings.ttl.count() > 0) {
    out.key("ttl_s").number(std::chrono::duration<double>(summary.settings.ttl).count());
  }
}

void write_warnings(wire::JsonWriter& out, std::span<const std::string> warnings) {
  out.key("warnings").begin_array();
  for (const std::string& warning : warnings) out.string(warning);
  out.end_array();
}

// `index` changes under one ETag, so a browser must not keep the answer.
Response summary_response(wire::JsonWriter& out, const service::GridSummary& summary) {
  return {.content_type = kJsonType,
          .body = out.end_object().take(),
          .etag = etag_of(summary.id, summary.version),
          .cache_control = "no-store"};
}

}  // namespace gridpath::api
