// JSON as a small tree, with the bulk of a map streamed past it: a tree would take many times the
// size of the text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "proto/text/error.hpp"

namespace gridpath::maps {

enum class JsonKind : std::uint8_t { null, boolean, number, string, array, object };

struct JsonValue {
  JsonKind kind = JsonKind::null;
  double number = 0;  // 1 or 0 for a boolean.
  std::string text;
  std::string key;  // In an object.
  std::vector<JsonValue> items;

  const JsonValue* find(std::string_view name) const;

  // Also of a string that spells one.
  std::optional<double> as_number() const;

  // The same, if it is whole. Magnitudes are clamped to 2^53.
  std::optional<std::int64_t> as_integer() const;
};

// Takes the contents of one array in place of the tree, which keeps an empty array.
class JsonSink {
 public:
  virtual ~JsonSink() = default;

  // A scalar, or the start of an array or object (with no items). The array's own items have depth
  // 1. An error ends the parse.
  virtual std::optional<Error> value(const JsonValue& value, std::size_t depth) = 0;

  // The end of the array or object that began at `depth`; 0 is the whole array.
  virtual std::optional<Error> close(std::size_t depth) = 0;
};

struct JsonHooks {
  // Asked of each array, with the number of containers around it. It may mark `array`.
  std::function<JsonSink*(JsonValue& array, std::size_t depth)> divert;

  // Asked of each key of the outermost object.
  std::function<std::optional<Error>(const std::string& key)> check_key;

  // Told each time that the tree has grown by many bytes.
  std::function<std::optional<Error>(std::size_t bytes)> admit;
};

// Fails with bad_json and a line, with too_large, or with the error of a hook.
Result<JsonValue> parse_json(std::string_view json, std::size_t max_depth,
                             const JsonHooks& hooks = {});

}  // namespace gridpath::maps
