#include "proto/wire/stream_messages.hpp"

#include "proto/wire/field_reader.hpp"
#include "proto/wire/json_writer.hpp"
#include "proto/wire/tactics_fields.hpp"

namespace gridpath::wire {
namespace {

constexpr std::size_t kLongestId = 256;

std::optional<std::string> id_as_json(JsonValue id) {
  if (id.is(JsonKind::string) && id.size() <= kLongestId) {
    std::string json = JsonWriter().string(id.string()).take();
    json.shrink_to_fit();
    return json;
  }
  if (!id.is(JsonKind::number)) return std::nullopt;
  if (id.is_whole()) return std::to_string(id.whole());
  return std::string(JsonWriter().number(id.number()).view());
}

std::string read_id(FieldReader& in, JsonValue value) {
  std::optional<std::string> json = id_as_json(value);
  if (!json) in.fail(value, "must be a number, or a string of at most 256 bytes");
  return std::move(json).value_or("");
}

constexpr Field<Envelope> kEnvelopeFields[] = {
    {"id", [](auto& in, auto v, auto&) { read_id(in, v); }},
    {"op", [](auto& in, auto v, auto& to) { to.op = in.string(v); }, kRequired},
    {"grid", [](auto& in, auto v, auto& to) { to.grid = in.string(v); }},
    {"body", [](auto&, auto v, auto& to) { to.body = v; }},
};

constexpr Field<WatchCommand> kWatchIdField[] = {
    {"watch", [](auto& in, auto v, auto& to) { to.watch = read_id(in, v); }, kRequired},
};

constexpr Field<std::string> kFollowIdField[] = {
    {"follow", [](auto& in, auto v, auto& id) { id = read_id(in, v); }, kRequired},
};

constexpr Field<UnitMove> kMoveFields[] = {
    {"start", [](auto& in, auto v, auto& to) { to.start = in.point(v); }},
    {"goal", [](auto& in, auto v, auto& to) { to.goal = in.point(v); }},
    {"target", [](auto& in, auto v, auto& to) { to.target = read_target(in, v); }},
};

// No message may quote the token, whatever its type.
void read_token(FieldReader& in, JsonValue value, std::string& token) {
  if (!value.is(JsonKind::string)) return in.fail(value, "must be a string");
  token = value.string();
}

constexpr Field<std::string> kAuthFields[] = {{"token", read_token, kRequired}};

std::string reply_message(std::string_view id, std::string_view key, std::string json) {
  json.insert(0, R"({"id":)" + std::string(id) + ",\"" + std::string(key) + "\":");
  json += '}';
  return json;
}

}  // namespace

std::string message_id(JsonValue message) { return id_as_json(message["id"]).value_or("null"); }

Result<Envelope> read_envelope(JsonValue message) { return read_object(message, kEnvelopeFields); }

Result<WatchCommand> read_move(JsonValue fields) {
  FieldReader in(fields);
  WatchCommand command;
  UnitMove& move = command.move;
  in.object(fields, Fields(kWatchIdField, command), Fields(kMoveFields, move));
  if (move.goal && move.target) in.fail(fields["target"], "takes the place of goal; give only one");
  if (!move.start && !move.goal && !move.target) in.fail_missing(fields, "start");
  return in.finish(std::move(command));
}

Result<WatchCommand> read_unwatch(JsonValue fields) { return read_object(fields, kWatchIdField); }

Result<std::string> read_unfollow(JsonValue fields) { return read_object(fields, kFollowIdField); }

Result<std::string> read_auth(JsonValue fields) { return read_object(fields, kAuthFields); }

std::string result_message(std::string_view id, std::string result) {
  return reply_message(id, "result", std::move(result));
}

std::string error_message(std::string_view id, std::string problem) {
  return reply_message(id, "error", std::move(problem));
}

std::string route_event(std::string_view watch, std::string_view result) {
  JsonWriter out;
  out.reserve(result.size());
  out.begin_object().key("event").word("route").key("watch").raw(watch);
  return out.key("result").raw(result).end_object().take();
}

std::string ended_event(std::string_view kind, std::string_view id, std::string_view reason) {
  JsonWriter out;
  out.begin_object().key("event").word(std::string(kind) + "_ended").key(kind).raw(id);
  return out.key("reason").word(reason).end_object().take();
}

}  // namespace gridpath::wire
