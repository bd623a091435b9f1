// Decodes wide text and splits lines.
#include "proto/maps/text/lines.hpp"

#include <algorithm>
#include <optional>

#include "proto/text/text.hpp"

namespace gridpath::maps {
namespace {

struct WideForm {
  std::size_t unit_bytes;
  bool big_endian;

  char32_t unit(std::string_view bytes, std::size_t offset) const {
    char32_t value = 0;
    for (std::size_t i = 0; i < unit_bytes; ++i) {
      const std::size_t at = offset + (big_endian ? i : unit_bytes - 1 - i);
      value = value << 8 | static_cast<unsigned char>(bytes[at]);
    }
    return value;
  }
};

std::optional<WideForm> wide_form(std::string_view bytes) {
  for (const WideForm form : {WideForm{4, false}, {4, true}, {2, false}, {2, true}}) {
    if (bytes.size() < form.unit_bytes) continue;
    if (form.unit(bytes, 0) == 0xFEFF) return form;
    const auto ascii_at = [&](std::size_t offset) {
      const char32_t unit = form.unit(bytes, offset);
      return unit >= '\t' && unit < 0x7F;
    };
    if (bytes.size() >= 2 * form.unit_bytes && ascii_at(0) && ascii_at(form.unit_bytes))
      return form;
  }
  return std::nullopt;
}

}  // namespace

bool is_wide_text(std::string_view bytes) { return wide_form(bytes).has_value(); }

Result<std::string> wide_text_to_utf8(std::string_view bytes) {
  const WideForm form = wide_form(bytes).value_or(WideForm{2, false});
  std::string out;
  out.reserve(bytes.size() / form.unit_bytes);
  const auto damaged = [&] {
    return error_on_line(Code::bad_map, line_at(out, out.size()),
                         "the UTF-" + std::to_string(8 * form.unit_bytes) + " text is damaged");
  };
  std::size_t at = 0;
  for (; at + form.unit_bytes <= bytes.size(); at += form.unit_bytes) {
    char32_t code = form.unit(bytes, at);
    if (form.unit_bytes == 2 && code >> 10 == 0xD800 >> 10 && at + 4 <= bytes.size()) {
      at += 2;
      const char32_t low = form.unit(bytes, at);
      if (low >> 10 != 0xDC00 >> 10) return damaged();
      code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
    }
    if (code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) return damaged();
    text::append_utf8(out, code);
  }
  if (at != bytes.size()) return damaged();
  return out;
}

Result<std::vector<Line>> split_lines(std::string_view text, std::size_t max_rows) {
  constexpr std::size_t kSpareLines = 1024;  // For titles, headers and lines of blanks.
  std::vector<Line> lines;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = text::take_line(text);
    if (line.empty()) continue;
    if (lines.size() == max_rows + kSpareLines) {
      return error_on_line(
          Code::too_large, number,
          "the map has more than the limit of " + std::to_string(max_rows) + " rows");
    }
    lines.push_back({line, number});
  }
  return lines;
}

std::vector<std::string> split_commas(std::string_view list) {
  std::vector<std::string> parts;
  for (std::size_t start = 0; start <= list.size();) {
    const std::size_t end = std::min(list.find(',', start), list.size());
    parts.emplace_back(text::trim(list.substr(start, end - start)));
    start = end + 1;
  }
  return parts;
}

std::size_t line_at(std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  const char ending = text.find('\n') == std::string_view::npos ? '\r' : '\n';
  return 1 + static_cast<std::size_t>(std::count(before.begin(), before.end(), ending));
}

Error error_on_line(Code code, std::size_t line, const std::string& detail) {
  return {code, "line " + std::to_string(line) + ": " + detail, "", line};
}

Result<JsonDocument> parse_json(std::string_view json, std::size_t max_depth, JsonHooks hooks) {
  hooks.syntax_error = [json](std::size_t offset, const std::string& cause) {
    return error_on_line(Code::bad_json, line_at(json, offset), "not JSON: " + cause);
  };
  return JsonDocument::parse(json, max_depth, hooks);
}

bool is_digits(std::string_view text) {
  return !text.empty() && std::all_of(text.begin(), text.end(), is_digit);
}

}  // namespace gridpath::maps
