// Gathers each link or barrier, and reads it as an edit's would be.
#include "proto/maps/json/json_passages.hpp"

#include "proto/maps/text/lines.hpp"
#include "proto/text/text.hpp"
#include "proto/wire/passage_fields.hpp"

namespace gridpath::maps {
namespace {

// A copy of a scalar but a string, or an array or object that has no items yet.
JsonNode node_like(JsonValue value) {
  if (value.is(JsonKind::boolean)) return {JsonKind::boolean, 1, {.whole = value.whole()}};
  if (value.is(JsonKind::number)) return {JsonKind::number, 0, {.real = value.number()}};
  return {value.kind(), 0, {.whole = 0}};
}

}  // namespace

void PassagesSink::begin(std::string_view name) {
  links_ = name == "links";
  links_ ? into_.links.clear() : into_.barriers.clear();
}

std::optional<Error> PassagesSink::value(JsonValue value, std::string_view key,
                                         std::size_t /*depth*/) {
  constexpr std::size_t kMostNodes = 256;
  if (nodes_.size() > kMostNodes) {
    const std::string item = name() + "/" + std::to_string(count());
    return Error{Code::bad_request,
                 item + " holds far more values than " + (links_ ? "a link" : "a barrier") + " has",
                 "/" + item};
  }
  if (!open_.empty()) {
    ++nodes_[open_.back()].size;
    if (nodes_[open_.back()].kind == JsonKind::object) add_string(key);
  }
  if (value.is(JsonKind::array) || value.is(JsonKind::object)) open_.push_back(nodes_.size());
  value.is(JsonKind::string) ? add_string(value.string()) : nodes_.push_back(node_like(value));
  return open_.empty() ? take_item() : std::nullopt;
}

std::optional<Error> PassagesSink::close(std::size_t depth) {
  if (depth == 0) return std::nullopt;
  nodes_[open_.back()].whole = nodes_.size() - open_.back();
  open_.pop_back();
  return open_.empty() ? take_item() : std::nullopt;
}

void PassagesSink::add_string(std::string_view text) {
  nodes_.push_back(string_node(strings_.emplace_back(text)));
}

std::optional<Error> PassagesSink::take_item() {
  const std::string list = name();
  if (const std::size_t most = links_ ? Links::kMost : Barriers::kMost; count() == most) {
    return Error{Code::too_large,
                 list + " has more than the limit of " + std::to_string(most) + " items",
                 "/" + list};
  }
  const JsonValue item(nodes_.data());
  wire::FieldReader in(item, list, count());
  if (links_) {
    into_.links.push_back(wire::read_link(in, item, warnings_));
  } else {
    into_.barriers.push_back(wire::read_barrier(in, item));
  }
  nodes_.clear();
  strings_.clear();
  const Result<bool> read = in.finish(true);
  return read ? std::nullopt : std::optional(read.error());
}

std::optional<Error> read_passage_text(std::string_view name, JsonValue text, PassageEdits& into,
                                       std::vector<std::string>& warnings) {
  const auto not_a_list = [name](const std::string& more) {
    return Error{Code::bad_request, std::string(name) + ": expected a JSON list" + more,
                 text::pointer_step(name)};
  };
  if (!text::trim(text.string_or_empty()).starts_with('[')) return not_a_list("");
  PassagesSink sink(into, warnings);
  sink.begin(name);
  constexpr std::size_t kDeepest = 8;
  const Result<JsonDocument> parsed =
      parse_json(text.string(), kDeepest,
                 {.sink_for = [&sink](std::string_view, std::size_t) { return &sink; }});
  if (parsed) return std::nullopt;
  const Error& error = parsed.error();
  return error.code == Code::bad_json ? not_a_list(" (" + error.detail + ")") : error;
}

}  // namespace gridpath::maps
