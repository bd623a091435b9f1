// Any bytes give each decoder a typed request, or an error that makes a valid problem.
#include "proto/wire/problem.hpp"
#include "proto/wire/query_string.hpp"
#include "proto/wire/requests.hpp"
#include "proto/wire/stream_messages.hpp"
#include "tests/fuzz/targets.hpp"

namespace gridpath::fuzz {
namespace {

constexpr std::size_t kJsonDepth = 32;

bool is_valid_json(const std::string& json) {
  return static_cast<bool>(wire::JsonDocument::parse(json, kJsonDepth + 1));
}

template <class T>
bool decoded(const Result<T>& result) {
  if (result) return true;
  const std::string problem = wire::problem_json(result.error());
  require(result.error().code != Code::internal && is_valid_json(problem), "a problem: " + problem);
  return false;
}

template <class... Decoders>
bool decoded_by_any(wire::JsonValue fields, Decoders... decoders) {
  return (static_cast<int>(decoded(decoders(fields))) + ...) > 0;
}

bool decode_batch(wire::JsonValue fields) {
  const Result<wire::BatchRequest> batch = wire::read_batch(fields, 16);
  if (!decoded(batch)) return false;
  for (std::size_t i = 0; i < batch->queries.size(); ++i)
    decoded(wire::read_batch_query(*batch, i));
  return true;
}

bool decode_fields(wire::JsonValue fields) {
  using namespace wire;
  if (!fields.is(JsonKind::object)) return false;
  const bool batch = decode_batch(fields);
  return decoded_by_any(fields, read_path, read_watch, read_image, read_flow_field, read_reachable,
                        read_matrix, read_line_of_sight, read_nearest, read_validate,
                        read_chokepoints, read_edit, read_list, read_export, read_move,
                        read_unwatch, read_auth) ||
         batch;
}

}  // namespace

bool fuzz_request(std::string_view input) {
  const Result<wire::JsonDocument> document =
      input.starts_with('?') ? wire::document_of(wire::parse_query(wire::split_target(input).query))
                             : wire::JsonDocument::parse(input, kJsonDepth);
  if (!decoded(document)) return false;
  const wire::JsonValue root = document->root();
  require(is_valid_json(wire::result_message(wire::message_id(root), "{}")), "an id can be echoed");
  const Result<wire::Envelope> envelope = wire::read_envelope(root);
  return decode_fields(decoded(envelope) ? envelope->body.value_or(root) : root);
}

}  // namespace gridpath::fuzz
