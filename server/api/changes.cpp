#include "server/api/changes.hpp"

#include <algorithm>
#include <array>
#include <ctime>

namespace gridpath::api {
namespace {

// RFC 3339, as in the log.
std::string utc_time(std::chrono::milliseconds since_1970) {
  const std::time_t seconds = since_1970.count() / 1000;
  std::tm parts{};
  gmtime_r(&seconds, &parts);
  std::array<char, 32> text{};
  std::strftime(text.data(), text.size(), "%FT%T.", &parts);
  return text.data() + std::to_string(1000 + since_1970.count() % 1000).substr(1) + 'Z';
}

}  // namespace

std::optional<Error> check_after(const service::GridVersion& grid, std::uint64_t after) {
  return service::check_kept(grid, std::max<std::uint64_t>(after, 1), "/after");
}

wire::JsonWriter& write_change(wire::JsonWriter& out, std::uint64_t version,
                               const store::VersionChange& change) {
  out.key("version").integer(version).key("time").word(utc_time(change.time)).key("request_id");
  change.request_id.empty() ? out.null() : out.string(change.request_id);
  return out.key("patch").raw(change.body.empty() ? "null" : std::string_view(change.body));
}

}  // namespace gridpath::api
