// Any bytes give a typed request, or an error that makes a valid problem.
#include <map>

#include "proto/wire/crowd_messages.hpp"
#include "proto/wire/problem.hpp"
#include "proto/wire/query_string.hpp"
#include "proto/wire/requests.hpp"
#include "proto/wire/stream_messages.hpp"
#include "tests/fuzz/targets.hpp"

namespace gridpath::fuzz {
namespace {

constexpr std::size_t kJsonDepth = 32;

bool is_valid_json(const std::string& json) {
  return static_cast<bool>(JsonDocument::parse(json, kJsonDepth + 1));
}

template <class T>
bool decoded(const Result<T>& result) {
  if (result) return true;
  const std::string problem = wire::problem_json(result.error());
  require(result.error().code != Code::internal && is_valid_json(problem), "a problem: " + problem);
  return false;
}

template <auto Read>
bool decode(JsonValue fields) {
  return decoded(Read(fields));
}

bool decode_batch(JsonValue fields) {
  const Result<wire::BatchRequest> batch = wire::read_batch(fields, 16);
  if (!decoded(batch)) return false;
  for (std::size_t i = 0; i < batch->queries.size(); ++i)
    decoded(wire::read_batch_query(*batch, i));
  return true;
}

bool decode_fields(std::string_view operation, JsonValue fields) {
  static const std::map<std::string_view, bool (*)(JsonValue)> kDecoders{
      {"path", decode<wire::read_path>},
      {"paths", decode_batch},
      {"watch", decode<wire::read_watch>},
      {"image", decode<wire::read_image>},
      {"flow-field", decode<wire::read_flow_field>},
      {"reachable", decode<wire::read_reachable>},
      {"matrix", decode<wire::read_matrix>},
      {"line-of-sight", decode<wire::read_line_of_sight>},
      {"field-of-view", decode<wire::read_field_of_view>},
      {"nearest", decode<wire::read_nearest>},
      {"validate", decode<wire::read_validate>},
      {"chokepoints", decode<wire::read_chokepoints>},
      {"plan", decode<wire::read_plan>},
      {"edit", decode<wire::read_edit>},
      {"list", decode<wire::read_list>},
      {"summary", decode<wire::read_summary>},
      {"export", decode<wire::read_export>},
      {"delete", decode<wire::read_conditions>},
      {"move", decode<wire::read_move>},
      {"unwatch", decode<wire::read_unwatch>},
      {"history", decode<wire::read_history>},
      {"follow", decode<wire::read_follow>},
      {"unfollow", decode<wire::read_unfollow>},
      {"auth", decode<wire::read_auth>},
  };
  const auto decoder = kDecoders.find(operation);
  return decoder != kDecoders.end() && fields.is(JsonKind::object) && decoder->second(fields);
}

bool decode_message(JsonValue message) {
  require(is_valid_json(wire::result_message(wire::message_id(message), "{}")),
          "an id can be echoed");
  const Result<wire::Envelope> envelope = wire::read_envelope(message);
  return decoded(envelope) && envelope->body && decode_fields(envelope->op, *envelope->body);
}

}  // namespace

bool fuzz_request(std::string_view input) {
  const std::string_view operation = input.substr(0, input.find_first_of(" ?{"));
  input.remove_prefix(operation.size());
  const Result<JsonDocument> document =
      input.starts_with('?') ? wire::document_of(wire::parse_query(wire::split_target(input).query))
                             : JsonDocument::parse(input, kJsonDepth);
  if (!decoded(document)) return false;
  return operation.empty() ? decode_message(document->root())
                           : decode_fields(operation, document->root());
}

}  // namespace gridpath::fuzz
