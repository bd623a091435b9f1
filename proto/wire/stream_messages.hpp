// The envelopes of the stream, and the bodies of the operations that only the stream has.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/query/path/path.hpp"
#include "proto/json/json_document.hpp"

namespace gridpath::wire {

// An id is kept as the JSON that will echo it. This gives "null" if the message has no usable one.
std::string message_id(JsonValue message);

// Views into the message's document.
struct Envelope {
  std::string_view op;
  std::optional<std::string_view> grid;
  std::optional<JsonValue> body;
};

Result<Envelope> read_envelope(JsonValue message);

// What a move changes. It has at least one of these, and not both of the last two.
struct UnitMove {
  std::optional<Point> start;
  std::optional<Point> goal;
  std::optional<PathTarget> target;
};

struct WatchCommand {
  std::string watch;  // The id of the message that began it.
  UnitMove move;
};

Result<WatchCommand> read_move(JsonValue fields);
Result<WatchCommand> read_unwatch(JsonValue fields);
Result<std::string> read_unfollow(JsonValue fields);  // The id of the message that began it.
Result<std::string> read_auth(JsonValue fields);

// `result` and `problem` are JSON already.
// These two make no copy of an answer that has kReplyRoom bytes of capacity to spare.
inline constexpr std::size_t kReplyRoom = 2048;
std::string result_message(std::string_view id, std::string result);
std::string error_message(std::string_view id, std::string problem);
std::string route_event(std::string_view watch, std::string_view result);

// `kind` is "watch" or "follow".
std::string ended_event(std::string_view kind, std::string_view id, std::string_view reason);

}  // namespace gridpath::wire
