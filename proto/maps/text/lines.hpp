// Text files as editors save them: encodings and line ends.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "proto/json/json_document.hpp"
#include "proto/text/error.hpp"

namespace gridpath::maps {

struct Line {
  std::string_view text;
  std::size_t number = 0;  // From 1.
};

// Whether `bytes` are UTF-16 or UTF-32, with a byte order mark or without.
bool is_wide_text(std::string_view bytes);
Result<std::string> wide_text_to_utf8(std::string_view bytes);

// The lines that are not empty. Fails with too_large if they are too many for `max_rows`.
Result<std::vector<Line>> split_lines(std::string_view text, std::size_t max_rows);

// The parts of `list` between its commas, trimmed.
std::vector<std::string> split_commas(std::string_view list);

std::size_t line_at(std::string_view text, std::size_t offset);

Error error_on_line(Code code, std::size_t line, const std::string& detail);

// JsonDocument::parse, with syntax errors worded as error_on_line() words those of other files.
Result<JsonDocument> parse_json(std::string_view json, std::size_t max_depth, JsonHooks hooks = {});

inline bool is_blank(char c) { return c == ' ' || c == '\t'; }
inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
bool is_digits(std::string_view text);

}  // namespace gridpath::maps
