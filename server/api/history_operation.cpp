// A page of the changes that made a grid's versions.
#include "server/api/changes.hpp"
#include "server/api/operations.hpp"
#include "server/api/versions.hpp"

namespace gridpath::api {
namespace {

// A page ends early, with `next`, rather than be refused for its size.
void answer_changes(Call& call, const service::ChangePage& page) {
  constexpr std::size_t kAfterChanges = sizeof(R"(],"next":18446744073709551615})");
  const service::GridVersion& grid = *call.pinned;
  wire::JsonWriter out = call.writer();
  out.begin_object().key("version").integer(grid.version).key("grid_id").string(grid.id);
  out.key("oldest_version").integer(service::oldest_kept(grid)).key("changes").begin_array();
  std::uint64_t last = page.after;
  for (const service::ChangePtr& change : page.changes) {
    const std::size_t before = out.mark();
    write_change(out.begin_object(), last + 1, *change).end_object();
    if (last > page.after && out.mark() + kAfterChanges > call.context.limits.answer_bytes) {
      out.rewind(before);
      break;
    }
    ++last;
  }
  out.end_array().key("next");
  call.respond_json((last < grid.version ? out.integer(last) : out.null()).end_object());
}

void read_page(const CallPtr& call, const wire::HistoryRequest& request) {
  constexpr std::size_t kLongestPage = std::size_t{4} << 20;
  constexpr std::size_t kAroundAPatch = 96;
  const std::uint64_t after = request.after.value_or(service::oldest_kept(*call->pinned));
  if (const auto error = check_after(*call->pinned, after)) return call->fail(*error);
  const auto answer = [call](service::ChangePage page) {
    const std::size_t bytes = page.bytes + kAroundAPatch * page.changes.size();
    call->handle_json(bytes, [call, read = std::move(page)] { answer_changes(*call, read); });
  };
  call->context.catalog.changes(call->pinned, {after, request.limit, kLongestPage},
                                call->then<service::ChangePage>(answer));
}

}  // namespace

void run_history(const CallPtr& call) {
  const Result<wire::HistoryRequest> request = wire::read_history(call->fields);
  if (!request) return call->fail(request.error());
  acquire_grid(call, request->versioning, Also::latest,
               [call, asked = *request] { read_page(call, asked); });
}

}  // namespace gridpath::api
