// The process's log, on standard error: one line an event, as text or JSON. Put whatever a user
// wrote in a field. Fields and messages are escaped, so neither can forge a line.
//
//   log::info("index built", {{"grid", name}, {"seconds", 0.4}});
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace gridpath::log {

enum class Level : std::uint8_t { trace, debug, info, warn, error, off };
enum class Format : std::uint8_t { text, json };

struct Field {
  Field(std::string_view field_name, std::string_view text) : name(field_name), value(text) {}
  template <class Number>
  requires std::is_arithmetic_v<Number> Field(std::string_view field_name, Number number)
      : name(field_name), value(std::to_string(number)), is_number(true) {}

  // This field, or one that is left out of the line.
  Field only_if(bool wanted) && { return wanted ? std::move(*this) : Field({}, ""); }

  std::string_view name;
  std::string value;
  bool is_number = false;
};
using Fields = std::initializer_list<Field>;

// Until this is called the log is text, from `warn` up. Call it before starting threads.
void configure(Level level, Format format);

// Ask before building the fields of a line that is written for every request.
bool enabled(Level level);

void write(Level level, std::string_view message, Fields fields = {});

inline void debug(std::string_view text, Fields fields = {}) { write(Level::debug, text, fields); }
inline void info(std::string_view text, Fields fields = {}) { write(Level::info, text, fields); }
inline void warn(std::string_view text, Fields fields = {}) { write(Level::warn, text, fields); }
inline void error(std::string_view text, Fields fields = {}) { write(Level::error, text, fields); }

}  // namespace gridpath::log
