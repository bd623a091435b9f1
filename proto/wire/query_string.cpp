#include "proto/wire/query_string.hpp"

#include <algorithm>
#include <span>

#include "proto/text/text.hpp"
#include "proto/wire/json_writer.hpp"

namespace gridpath::wire {
namespace {

constexpr std::string_view kTextParameters[] = {"algorithm", "shape", "diagonal", "if_id", "format",
                                                "prefix",    "after", "wait",     "prefer"};
constexpr std::string_view kTupleParameters[] = {"start", "goal", "point", "connected_to", "rect"};
constexpr std::string_view kListParameters[] = {"goals",   "via",       "avoid",  "sources",
                                                "targets", "waypoints", "no_stop"};
constexpr std::string_view kFlagParameters[] = {
    "deterministic", "flee", "partial", "distances", "dry_run", "leave_wall", "parents"};

bool among(std::span<const std::string_view> names, std::string_view name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

std::string points_as_json(std::string_view value) {
  if (value.empty()) return "[]";
  std::string json = "[[";
  for (const char letter : value) {
    if (letter == ';' || letter == '|') {
      json += "],[";
    } else {
      json += letter;
    }
  }
  return json + "]]";
}

std::string value_as_json(std::string_view name, const std::string& value) {
  if (among(kTextParameters, name)) return JsonWriter().string(value).take();
  if (value.starts_with('[') || value.starts_with('{')) return value;
  const bool is_oblong = name == "size" && value.find(',') != std::string::npos;
  if (is_oblong || among(kTupleParameters, name)) return "[" + value + "]";
  if (among(kListParameters, name)) return points_as_json(value);
  // Python's urlencode writes True and False.
  const std::string word = text::lower(value);
  const bool flag = among(kFlagParameters, name);
  if (word == "true" || (flag && value == "1") || ((flag || name == "trace") && value.empty())) {
    return "true";
  }
  return word == "false" || (flag && value == "0") ? "false" : value;
}

Result<JsonDocument> one_member(std::string_view name, std::string_view json, std::size_t depth) {
  return JsonDocument::parse(
      JsonWriter().begin_object().any_key(name).raw(json).end_object().view(), depth);
}

// `via=1,1&via=2,2` is one list.
Parameters join_repeated_lists(const Parameters& parameters) {
  Parameters joined;
  for (const auto& parameter : parameters) {
    const auto earlier = std::find_if(joined.begin(), joined.end(), [&](const auto& other) {
      return other.first == parameter.first;
    });
    if (earlier != joined.end() && among(kListParameters, parameter.first)) {
      earlier->second += ";" + parameter.second;
    } else {
      joined.push_back(parameter);
    }
  }
  return joined;
}

}  // namespace

Result<JsonDocument> document_of(const Parameters& parameters, std::size_t max_depth) {
  std::optional<JsonDocument> document;
  for (const auto& [name, value] : join_repeated_lists(parameters)) {
    Result<JsonDocument> member = one_member(name, value_as_json(name, value), max_depth);
    if (!member || member->root().size() != 1) {
      member = one_member(name, JsonWriter().string(value).view(), max_depth);
    }
    if (!member) return member;
    if (document) {
      document->merge(std::move(*member));
    } else {
      document = std::move(*member);
    }
  }
  if (!document) return JsonDocument::parse("{}", max_depth);
  return std::move(*document);
}

}  // namespace gridpath::wire
