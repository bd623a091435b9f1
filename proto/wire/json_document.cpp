#include "proto/wire/json_document.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <nlohmann/json.hpp>

#include "proto/text/text.hpp"

namespace gridpath::wire {
namespace {

// With long double, 1e999 parses, and is then refused as one bad field, not as a bad document.
using WideJson = nlohmann::basic_json<std::map, std::vector, std::string, bool, std::int64_t,
                                      std::uint64_t, long double>;

Error syntax_error(std::string_view source, std::size_t offset, std::string_view cause) {
  const std::string_view before = source.substr(0, offset);
  const auto line = static_cast<std::size_t>(std::count(before.begin(), before.end(), '\n')) + 1;
  const std::size_t column = before.size() - (before.rfind('\n') + 1) + 1;
  return {Code::bad_json,
          "not JSON at line " + std::to_string(line) + ", column " + std::to_string(column) + ": " +
              std::string(cause),
          "", line};
}

// The library's message, without its prefix and without the token, which may be huge or not UTF-8.
std::string cause_in(std::string_view message) {
  if (const std::size_t dash = message.find(" - "); dash != std::string_view::npos) {
    message.remove_prefix(dash + 3);
  }
  return text::printable(message.substr(0, message.find("; last read")), 160);
}

}  // namespace

// Receives the parser's events.
class JsonDocument::Builder {
 public:
  Builder(JsonDocument& document, std::string_view source, std::size_t max_depth)
      : nodes_(document.nodes_),
        strings_(document.strings_),
        source_(source),
        max_depth_(max_depth) {}

  Error error;

  bool null() { return add_bits(JsonKind::null, 0, 0); }
  bool boolean(bool value) { return add_bits(JsonKind::boolean, 0, value ? 1 : 0); }
  bool number_unsigned(std::uint64_t value) { return add_bits(JsonKind::number, 1, value); }
  bool number_integer(std::int64_t value) { return number_float(value, {}); }
  bool number_float(long double value, const std::string&) {
    constexpr long double kLargest = std::numeric_limits<double>::max();
    add(JsonKind::number).real = static_cast<double>(std::clamp(value, -kLargest, kLargest));
    return true;
  }
  bool string(const std::string& value) {
    JsonNode& node = add(JsonKind::string);
    node.size = static_cast<std::uint32_t>(value.size());
    node.text = strings_.data() + strings_.size();
    strings_.insert(strings_.end(), value.begin(), value.end());
    return true;
  }
  bool key(const std::string& name) { return string(name); }
  bool binary(const WideJson::binary_t&) { return false; }
  bool start_object(std::size_t) { return open(JsonKind::object); }
  bool start_array(std::size_t) { return open(JsonKind::array); }
  bool end_object() {
    nodes_[parent_].size /= 2;
    return close();
  }
  bool end_array() { return close(); }

  bool parse_error(std::size_t read, const std::string&, const WideJson::exception& failure) {
    constexpr int kNumberOverflow = 406;
    error = syntax_error(
        source_, read - 1,
        failure.id == kNumberOverflow ? "the number is too large" : cause_in(failure.what()));
    return false;
  }

 private:
  JsonNode& add(JsonKind kind) {
    if (depth_ > 0) ++nodes_[parent_].size;
    JsonNode& node = nodes_.emplace_back();
    node.kind = kind;
    return node;
  }

  bool add_bits(JsonKind kind, std::uint32_t size, std::uint64_t bits) {
    JsonNode& node = add(kind);
    node.size = size;
    node.whole = bits;
    return true;
  }

  // While an array or object is open, its `whole` links to the one around it.
  bool open(JsonKind kind) {
    if (depth_ == max_depth_) {
      error = {Code::bad_json, "the JSON is nested more than " + std::to_string(max_depth_) +
                                   " deep (--max-json-depth)"};
      return false;
    }
    add(kind).whole = parent_;
    parent_ = nodes_.size() - 1;
    ++depth_;
    return true;
  }

  bool close() {
    const std::size_t span = nodes_.size() - parent_;
    parent_ = std::exchange(nodes_[parent_].whole, span);
    --depth_;
    return true;
  }

  std::vector<JsonNode>& nodes_;
  std::vector<char>& strings_;
  std::string_view source_;
  std::size_t max_depth_;
  std::size_t depth_ = 0;
  std::size_t parent_ = 0;
};

Result<JsonDocument> JsonDocument::parse(std::string_view source, std::size_t max_depth) {
  if (source.size() > std::numeric_limits<std::uint32_t>::max()) {
    return Error{Code::too_large, "a JSON request cannot be larger than 4 GiB"};
  }
  // The library would take it for the end of the input.
  if (const std::size_t nul = source.find('\0'); nul != std::string_view::npos) {
    return syntax_error(source, nul, "a NUL byte");
  }

  JsonDocument document;
  document.strings_.reserve(source.size());  // Unescaping only shortens.
  document.nodes_.reserve(source.size() / 4 + 4);
  Builder builder(document, source, max_depth);
  if (!WideJson::sax_parse(source.data(), source.data() + source.size(), &builder)) {
    return std::move(builder.error);
  }
  document.charge_.set(document.nodes_.size() * sizeof(JsonNode) + document.strings_.size());
  return document;
}

void JsonDocument::merge(JsonDocument other) {
  nodes_.insert(nodes_.end(), other.nodes_.begin() + 1, other.nodes_.end());
  nodes_.front().size += other.nodes_.front().size;
  nodes_.front().whole = nodes_.size();
  merged_strings_.push_back(std::move(other.strings_));
  for (std::vector<char>& strings : other.merged_strings_) {
    merged_strings_.push_back(std::move(strings));
  }
}

std::optional<JsonValue> JsonValue::find(std::string_view name) const {
  for (const JsonValue key : *this) {
    if (key.string() == name) return key.value();
  }
  return std::nullopt;
}

std::string JsonValue::pointer_to(JsonValue inner) const {
  std::string pointer;
  JsonValue at = *this;
  while (at.node_ < inner.node_) {
    const bool keyed = at.is(JsonKind::object);
    Iterator child = at.begin();
    std::size_t index = 0;
    for (; (keyed ? (*child).value() : *child).past() <= inner.node_; ++child) ++index;
    pointer += keyed ? text::pointer_step((*child).string()) : "/" + std::to_string(index);
    at = keyed ? (*child).value() : *child;
  }
  return pointer;
}

}  // namespace gridpath::wire
