#include "server/runtime/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <algorithm>
#include <array>
#include <memory>
#include <nlohmann/json.hpp>

namespace gridpath::log {
namespace {

constexpr std::size_t kLongestValue = 2048;

spdlog::level::level_enum to_spdlog(Level level) {
  constexpr std::array kLevels{spdlog::level::trace, spdlog::level::debug, spdlog::level::info,
                               spdlog::level::warn,  spdlog::level::err,   spdlog::level::off};
  return kLevels[static_cast<std::size_t>(level)];
}

struct Output {
  Output() { set(Level::warn, Format::text); }

  void set(Level level, Format new_format) {
    format = new_format;
    logger.set_level(to_spdlog(level));
    logger.set_pattern(format == Format::json ? R"({"time":"%Y-%m-%dT%T.%eZ","level":"%l",%v})"
                                              : "%Y-%m-%dT%T.%eZ %l %v",
                       spdlog::pattern_time_type::utc);
  }

  spdlog::logger logger{"gridpath", std::make_shared<spdlog::sinks::stderr_sink_mt>()};
  Format format = Format::text;
};

Output& output() {
  static Output instance;
  return instance;
}

// A JSON string in plain ASCII, so that no terminal or log reader acts on what is in it.
std::string log_string(std::string_view text) {
  return nlohmann::json(text.substr(0, kLongestValue))
      .dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
}

bool is_one_word(std::string_view text) {
  return !text.empty() && text.size() <= kLongestValue && std::ranges::all_of(text, [](char c) {
    return c > ' ' && c <= '~' && c != '"' && c != '=' && c != '\\';
  });
}

std::string json_line(std::string_view message, Fields fields) {
  std::string line = "\"message\":" + log_string(message);
  for (const Field& field : fields) {
    if (field.name.empty()) continue;
    line += ',' + log_string(field.name) + ':';
    line += field.is_number ? field.value : log_string(field.value);
  }
  return line;
}

std::string text_line(std::string_view message, Fields fields) {
  const std::string escaped = log_string(message);
  std::string line = escaped.substr(1, escaped.size() - 2);
  for (const Field& field : fields) {
    if (field.name.empty()) continue;
    line.append(" ").append(field.name).append("=");
    line += is_one_word(field.value) ? field.value : log_string(field.value);
  }
  return line;
}

}  // namespace

void configure(Level level, Format format) { output().set(level, format); }

bool enabled(Level level) { return output().logger.should_log(to_spdlog(level)); }

void write(Level level, std::string_view message, Fields fields) {
  if (!enabled(level)) return;
  const std::string line =
      output().format == Format::json ? json_line(message, fields) : text_line(message, fields);
  output().logger.log(to_spdlog(level), spdlog::string_view_t(line));
}

}  // namespace gridpath::log
