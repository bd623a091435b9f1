// A parsed request, kept as one flat array of values in document order. It takes a few allocations
// whatever its size, and nothing about it recurses.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/grid/memory_meter.hpp"
#include "proto/text/error.hpp"

namespace gridpath::wire {

enum class JsonKind : std::uint8_t { null, boolean, number, string, array, object };

// An object's members follow it as a string, then a value.
struct JsonNode {
  JsonKind kind = JsonKind::null;
  std::uint32_t size = 0;  // Bytes, items or members; for a number, 1 if `whole` holds it.
  union {
    double real;
    std::uint64_t whole;  // Also a boolean, and the nodes that an array or object spans.
    const char* text;
  };
};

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

  // Whether a number was written as a plain non-negative integer, which whole() gives exactly.
  bool is_whole() const { return node_->size != 0; }
  std::uint64_t whole() const { return node_->whole; }

  std::size_t size() const { return node_->size; }
  Iterator begin() const { return {node_ + 1, is(JsonKind::object)}; }
  Iterator end() const { return {past(), false}; }

  // Of an object's key: the value that it names.
  JsonValue value() const { return JsonValue(node_ + 1); }

  std::optional<JsonValue> find(std::string_view name) const;

  // The JSON pointer from here to a value or key within.
  std::string pointer_to(JsonValue inner) const;

 private:
  const JsonNode* past() const { return node_ + (kind() >= JsonKind::array ? node_->whole : 1); }

  const JsonNode* node_;
};

class JsonDocument {
 public:
  // Fails with bad_json, naming the line. Strings in a document are valid UTF-8.
  static Result<JsonDocument> parse(std::string_view source, std::size_t max_depth);

  JsonDocument(JsonDocument&&) = default;
  JsonDocument& operator=(JsonDocument&&) = default;

  // Adds the members of another document to this one. Both must be objects.
  void merge(JsonDocument other);

  JsonValue root() const { return JsonValue(nodes_.data()); }

 private:
  class Builder;
  JsonDocument() = default;

  std::vector<JsonNode> nodes_;
  std::vector<char> strings_;  // Never grows past its first capacity, as nodes point into it.
  std::vector<std::vector<char>> merged_strings_;
  MemoryCharge charge_{MemoryUse::scratch};
};

}  // namespace gridpath::wire
