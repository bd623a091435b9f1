// Parsed JSON, kept as one flat array of values in document order. nlohmann/json parses, but its
// own tree allocates for each value and recurses on nesting. This one does neither.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "proto/text/error.hpp"

namespace gridpath {

enum class JsonKind : std::uint8_t { null, boolean, number, string, array, object };

// An object's members follow it as a string, then a value.
struct JsonNode {
  JsonKind kind = JsonKind::null;
  std::uint32_t size = 0;  // Bytes, items or members; for a scalar, 1 if `whole` holds it.
  union {
    double real;
    std::uint64_t whole;  // Also a boolean, and the nodes that an array or object spans.
    const char* text;
  };
};

inline JsonNode string_node(std::string_view text) {
  return {JsonKind::string, static_cast<std::uint32_t>(text.size()), {.text = text.data()}};
}

// A view of one value, valid while its document lives. Check kind() before reading.
class JsonValue {
 public:
  // Steps through an array's items, or an object's keys.
  class Iterator {
   public:
    Iterator(const JsonNode* node, bool keys) : node_(node), keys_(keys) {}
    JsonValue operator*() const { return JsonValue(node_); }
    void operator++() { node_ = JsonValue(keys_ ? node_ + 1 : node_).past(); }
    bool operator==(const Iterator& other) const { return node_ == other.node_; }

   private:
    const JsonNode* node_;
    bool keys_;
  };

  explicit JsonValue(const JsonNode* node) : node_(node) {}

  JsonKind kind() const { return node_->kind; }
  bool is(JsonKind kind) const { return node_->kind == kind; }
  bool boolean() const { return node_->whole != 0; }
  double number() const { return is_whole() ? static_cast<double>(whole()) : node_->real; }
  std::string_view string() const { return {node_->text, node_->size}; }

  // These take any kind. A string that spells a number counts as one.
  std::string_view string_or_empty() const { return is(JsonKind::string) ? string() : ""; }
  std::optional<double> as_number() const;
  std::optional<std::int64_t> as_integer() const;  // Clamped to 2^53 either way.

  // Whether a number was written as a plain non-negative integer, which whole() gives exactly.
  bool is_whole() const { return node_->size != 0; }
  std::uint64_t whole() const { return node_->whole; }

  std::size_t size() const { return node_->size; }
  Iterator begin() const { return {node_ + 1, is(JsonKind::object)}; }
  Iterator end() const { return {past(), false}; }

  // Of an object's key: the value that it names.
  JsonValue value() const { return JsonValue(node_ + 1); }

  // Of an array that went to a JsonSink, and so has no items: how many went to one before it.
  std::size_t sink_index() const { return node_->size; }

  // The member of that name. There is none in what is not an object.
  std::optional<JsonValue> find(std::string_view name) const;

  // The same, with null for none.
  JsonValue operator[](std::string_view name) const {
    static constexpr JsonNode kNull{JsonKind::null, 0, {.whole = 0}};
    return find(name).value_or(JsonValue(&kNull));
  }

  // Whether that member is there and not null.
  bool has(std::string_view name) const { return !(*this)[name].is(JsonKind::null); }

  // The JSON pointer from here to a value or key within.
  std::string pointer_to(JsonValue inner) const;

 private:
  const JsonNode* past() const { return node_ + (kind() >= JsonKind::array ? node_->whole : 1); }

  const JsonNode* node_;
};

// Takes the contents of one array as they are parsed, so that a map's cells need no nodes.
class JsonSink {
 public:
  virtual ~JsonSink() = default;

  // A scalar, or the start of an array or object, valid only during the call. The array's own items
  // have depth 1. `key` means something only in an object. An error ends the parse.
  virtual std::optional<Error> value(JsonValue value, std::string_view key, std::size_t depth) = 0;

  // The end of the array or object that began at `depth`; 0 is the whole array.
  virtual std::optional<Error> close(std::size_t depth) = 0;
};

// For JSON that may be too large to keep whole. Only `syntax_error` is required.
struct JsonHooks {
  std::function<Error(std::size_t offset, const std::string& cause)> syntax_error;

  // Asked of each array, with its key, if any, and the number of containers around it.
  std::function<JsonSink*(std::string_view key, std::size_t depth)> sink_for;

  // Asked of each key of the outermost object.
  std::function<std::optional<Error>(const std::string& key)> check_key;

  // Told as each value begins that lies directly within one of the outermost value's own, unless a
  // sink takes it.
  std::function<std::optional<Error>()> begin_item;
};

class JsonDocument {
 public:
  // Fails with bad_json, naming the line. Strings in a document are valid UTF-8.
  static Result<JsonDocument> parse(std::string_view source, std::size_t max_depth);

  // Also fails with too_large, or with the error of a hook or a sink.
  static Result<JsonDocument> parse(std::string_view source, std::size_t max_depth,
                                    const JsonHooks& hooks);

  JsonDocument(JsonDocument&&) = default;
  JsonDocument& operator=(JsonDocument&&) = default;

  // Adds the members of another document to this one. Both must be objects.
  void merge(JsonDocument other);

  JsonValue root() const { return JsonValue(nodes_.data()); }

 private:
  template <bool kHooked>
  class Builder;
  JsonDocument() = default;

  std::vector<JsonNode> nodes_;
  std::vector<char> strings_;  // Never grows past its first capacity, as nodes point into it.
  std::vector<std::vector<char>> merged_strings_;
};

}  // namespace gridpath
