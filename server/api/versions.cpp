#include "server/api/versions.hpp"

#include <algorithm>
#include <charconv>
#include <vector>

#include "proto/text/text.hpp"

namespace gridpath::api {
namespace {

struct EntityTag {
  std::string_view id;
  std::uint64_t version = 0;
};

// Leaves out tags that cannot be ours. A weak tag counts, since a proxy that compresses an answer
// weakens its ETag.
std::vector<EntityTag> tags_in(std::string_view header) {
  std::vector<EntityTag> tags;
  while (!header.empty()) {
    const std::size_t length = std::min(header.find(','), header.size());
    std::string_view tag = text::trim(header.substr(0, length));
    header.remove_prefix(std::min(length + 1, header.size()));

    if (tag.starts_with("W/")) tag.remove_prefix(2);
    if (tag.starts_with('"')) tag.remove_prefix(1);
    if (tag.ends_with('"')) tag.remove_suffix(1);
    const std::size_t dash = tag.rfind('-');
    if (dash == std::string_view::npos) continue;
    EntityTag read{tag.substr(0, dash)};
    const char* end = tag.data() + tag.size();
    const std::from_chars_result parsed = std::from_chars(tag.data() + dash + 1, end, read.version);
    if (parsed.ec == std::errc() && parsed.ptr == end) tags.push_back(read);
  }
  return tags;
}

bool is_any_tag(std::string_view header) { return text::trim(header) == "*"; }

std::optional<Error> check_pinned(const Call& call, const wire::Versioning& wanted) {
  if (!wanted.if_version && !wanted.if_id && call.if_match.empty()) return std::nullopt;
  const Result<service::Precondition> precondition = read_precondition(call, wanted);
  if (!precondition) return precondition.error();
  return precondition->check(call.pinned->id, call.pinned->version);
}

}  // namespace

std::string etag_of(std::string_view id, std::uint64_t version) {
  return '"' + std::string(id) + '-' + std::to_string(version) + '"';
}

bool header_matches(std::string_view header, std::string_view id, std::uint64_t version) {
  const std::vector<EntityTag> tags = tags_in(header);
  return is_any_tag(header) || std::any_of(tags.begin(), tags.end(), [&](const EntityTag& tag) {
           return tag.id == id && tag.version == version;
         });
}

Result<service::Precondition> read_precondition(const Call& call, const wire::Versioning& wanted) {
  service::Precondition precondition{wanted.if_version, wanted.if_id};
  precondition.must_exist = is_any_tag(call.if_match);
  if (call.if_match.empty() || precondition.must_exist) return precondition;

  std::vector<EntityTag> tags = tags_in(call.if_match);
  std::erase_if(tags, [&](const EntityTag& tag) {
    return precondition.check(tag.id, tag.version).has_value();
  });
  if (tags.empty()) {
    return Error{Code::version_mismatch,
                 "If-Match " + text::printable(call.if_match) +
                     " is not an ETag of the version meant; send the grid's ETag as it was given"};
  }

  // The catalog checks one version as it commits. Of several, only the current one can match; if
  // the grid is not in memory, the newest is the likeliest.
  const service::GridVersionPtr current =
      call.pinned ? call.pinned : call.context.catalog.pin(call.grid);
  const auto rank = [&](const EntityTag& tag) {
    return std::pair(current && tag.id == current->id && tag.version == current->version,
                     tag.version);
  };
  const EntityTag chosen = *std::max_element(
      tags.begin(), tags.end(), [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
  precondition.if_id = chosen.id;
  precondition.if_version = chosen.version;
  return precondition;
}

Result<service::Precondition> write_precondition(const Call& call, const wire::Versioning& wanted) {
  Result<service::Precondition> precondition = read_precondition(call, wanted);
  if (!precondition || call.if_none_match.empty()) return precondition;
  if (!is_any_tag(call.if_none_match)) {
    return Error{Code::bad_request, "a change takes only \"*\" in If-None-Match; use If-Match"};
  }
  precondition->must_not_exist = true;
  return precondition;
}

std::optional<Error> check_at_version(const wire::Versioning& wanted) {
  if (!wanted.at_version || (wanted.min_version == 0 && !wanted.if_version)) return std::nullopt;
  return Error{Code::bad_request,
               std::string("at_version cannot go with ") +
                   (wanted.if_version ? "if_version" : "min_version") +
                   ", which is about the current version; give only one",
               "/at_version"};
}

bool pinned_will_do(const Call& call, const wire::Versioning& wanted) {
  return call.pinned && !wanted.at_version && call.pinned->version >= wanted.min_version &&
         !check_pinned(call, wanted);
}

void acquire_grid(const CallPtr& call, const wire::Versioning& wanted, Also also,
                  std::function<void()> next) {
  if (const std::optional<Error> error = check_at_version(wanted)) return call->fail(*error);
  // A replica may lag, so only the latest version can show that a condition fails.
  const bool conditional = wanted.if_version || wanted.if_id || !call->if_match.empty();
  const service::Wanted needed{wanted.min_version,
                               also == Also::index,
                               conditional || also == Also::latest,
                               wanted.at_version,
                               {last_start(call->context.limits, call->arrived)}};
  auto acquired = [call, wanted, next = std::move(next)](service::GridVersionPtr pin) {
    call->pinned = std::move(pin);
    if (const std::optional<Error> mismatch = check_pinned(*call, wanted)) {
      return call->fail(*mismatch);
    }
    next();
  };
  call->context.catalog.acquire(call->grid, needed,
                                call->then<service::GridVersionPtr>(std::move(acquired)));
}

}  // namespace gridpath::api
