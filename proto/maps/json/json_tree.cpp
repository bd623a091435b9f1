// Builds the tree from nlohmann/json's SAX events.
#include "proto/maps/json/json_tree.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "core/grid/legend.hpp"
#include "proto/maps/text/lines.hpp"
#include "proto/text/text.hpp"

namespace gridpath::maps {
namespace {

constexpr std::size_t kMaxTreeValues = std::size_t{1} << 21;
constexpr std::size_t kValuesPerAdmission = std::size_t{1} << 14;

// The library's message, without its prefix or the token, which may be huge or not UTF-8.
std::string syntax_cause(std::string_view what) {
  what = what.substr(0, what.find("; last read"));
  for (const std::string_view prefix_end : {"] ", " - "}) {
    const std::size_t at = what.find(prefix_end);
    if (at != std::string_view::npos) what.remove_prefix(at + prefix_end.size());
  }
  return text::printable(what, 120);
}

class TreeBuilder {
 public:
  TreeBuilder(std::string_view json, std::size_t max_depth, const JsonHooks& hooks)
      : json_(json), max_depth_(max_depth), hooks_(hooks) {}

  bool null() { return add(JsonKind::null); }
  bool boolean(bool value) { return add(JsonKind::boolean, value ? 1 : 0); }
  bool number_integer(std::int64_t n) { return add(JsonKind::number, static_cast<double>(n)); }
  bool number_unsigned(std::uint64_t n) { return add(JsonKind::number, static_cast<double>(n)); }
  bool number_float(double n, const std::string& /*text*/) { return add(JsonKind::number, n); }
  bool binary(nlohmann::json::binary_t& /*bytes*/) { return null(); }
  bool start_object(std::size_t /*size*/) { return open(JsonKind::object); }
  bool start_array(std::size_t /*size*/) { return open(JsonKind::array); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool string(std::string& value) {
    next_.text.swap(value);
    return add(JsonKind::string);
  }

  bool key(std::string& name) {
    next_.key = name;
    return depth_ != 1 || !hooks_.check_key || proceed(hooks_.check_key(name));
  }

  bool parse_error(std::size_t position, const std::string& /*token*/, const std::exception& why) {
    const std::size_t line = line_at(json_, position > 0 ? position - 1 : 0);
    return proceed(error_on_line(Code::bad_json, line, "not JSON: " + syntax_cause(why.what())));
  }

  Result<JsonValue> finish() {
    if (error_) return *error_;
    return std::move(root_);
  }

 private:
  bool proceed(std::optional<Error> error) {
    if (!error) return true;
    error_ = std::move(error);
    return false;
  }

  bool add(JsonKind kind, double number = 0) {
    next_.kind = kind;
    next_.number = number;
    if (sink_ != nullptr) return proceed(sink_->value(next_, depth_ - sink_depth_));
    (path_.empty() ? root_ : path_.back()->items.emplace_back()) = std::exchange(next_, {});
    return ++values_ % kValuesPerAdmission != 0 || proceed(admit_more());
  }

  std::optional<Error> admit_more() const {
    if (values_ >= kMaxTreeValues) {
      return Error{Code::too_large, "the JSON has over two million values besides its cells"};
    }
    return hooks_.admit ? hooks_.admit(2 * kValuesPerAdmission * sizeof(JsonValue)) : std::nullopt;
  }

  bool open(JsonKind kind) {
    if (depth_ == max_depth_) {
      return proceed(Error{Code::bad_json,
                           "the JSON is nested more than " + std::to_string(max_depth_) + " deep"});
    }
    if (!add(kind)) return false;
    if (sink_ == nullptr) {
      JsonValue& opened = path_.empty() ? root_ : path_.back()->items.back();
      if (kind == JsonKind::array && hooks_.divert) sink_ = hooks_.divert(opened, depth_);
      sink_depth_ = depth_;
      if (sink_ == nullptr) path_.push_back(&opened);
    }
    ++depth_;
    return true;
  }

  bool close() {
    --depth_;
    if (sink_ == nullptr) {
      path_.pop_back();
      return true;
    }
    JsonSink* sink = depth_ == sink_depth_ ? std::exchange(sink_, nullptr) : sink_;
    return proceed(sink->close(depth_ - sink_depth_));
  }

  std::string_view json_;
  std::size_t max_depth_;
  const JsonHooks& hooks_;
  JsonValue root_;
  JsonValue next_;
  std::vector<JsonValue*> path_;  // Only the last one grows, so none of them moves.
  JsonSink* sink_ = nullptr;
  std::size_t sink_depth_ = 0;
  std::size_t depth_ = 0;
  std::size_t values_ = 0;
  std::optional<Error> error_;
};

}  // namespace

const JsonValue* JsonValue::find(std::string_view name) const {
  if (kind != JsonKind::object) return nullptr;
  const auto found = std::find_if(items.begin(), items.end(),
                                  [&](const JsonValue& item) { return item.key == name; });
  return found == items.end() ? nullptr : &*found;
}

std::optional<double> JsonValue::as_number() const {
  if (kind == JsonKind::number) return number;
  if (kind == JsonKind::string) return parse_number(text::trim(text));
  return std::nullopt;
}

std::optional<std::int64_t> JsonValue::as_integer() const {
  const auto value = as_number();
  if (!value || *value != std::floor(*value)) return std::nullopt;
  return static_cast<std::int64_t>(std::clamp(*value, -0x1p53, 0x1p53));
}

Result<JsonValue> parse_json(std::string_view json, std::size_t max_depth, const JsonHooks& hooks) {
  // The library would take a NUL for the end of the text.
  if (const std::size_t nul = json.find('\0'); nul != std::string_view::npos) {
    return error_on_line(Code::bad_json, line_at(json, nul), "not JSON: there is a NUL byte");
  }
  TreeBuilder builder(json, max_depth, hooks);
  nlohmann::json::sax_parse(json.data(), json.data() + json.size(), &builder);
  return builder.finish();
}

}  // namespace gridpath::maps
