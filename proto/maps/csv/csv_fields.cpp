// Splits CSV lines in place. A map has millions of tiny fields and none spans lines.
#include "proto/maps/csv/csv_fields.hpp"

#include <algorithm>

#include "proto/maps/text/lines.hpp"
#include "proto/text/text.hpp"

namespace gridpath::maps {
namespace {

std::string_view bare_field(std::string_view field) {
  if (field.size() == 1 && !is_blank(field[0])) return field;
  field = text::trim(field);
  const bool quoted =
      field.size() >= 2 && field.front() == field.back() && (field[0] == '"' || field[0] == '\'');
  return quoted ? text::trim(field.substr(1, field.size() - 2)) : field;
}

}  // namespace

void split_fields(std::string_view line, char separator, std::size_t most, Fields& fields) {
  fields.clear();
  const bool by_blanks = separator == ' ';
  const auto is_padding = [&](char c) { return is_blank(c) || c == separator; };
  while (!line.empty() && is_padding(line.back())) line.remove_suffix(1);

  std::size_t start = 0;
  bool in_quotes = false;
  for (std::size_t i = 0; i <= line.size() && fields.size() <= most; ++i) {
    if (i < line.size()) {
      if (line[i] == '"') in_quotes = !in_quotes;
      if (in_quotes || !(by_blanks ? is_blank(line[i]) : line[i] == separator)) continue;
    }
    if (!by_blanks || i > start) fields.push_back(bare_field(line.substr(start, i - start)));
    start = i + 1;
  }
  if (fields.size() > most) return;
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
}

std::optional<double> csv_number(std::string_view field, std::optional<char> decimal) {
  constexpr std::size_t kLongestNumber = 100;
  if (field.size() > kLongestNumber) return std::nullopt;
  if (field.starts_with('+')) field.remove_prefix(1);
  std::string number = text::lower(field);
  if (number == "true" || number == "false") return number == "true" ? 1 : 0;
  if (decimal) {
    const char group = *decimal == '.' ? ',' : '.';
    const std::string_view whole = field.substr(0, field.find(*decimal));
    if (may_group_thousands(whole, group)) number.erase(number.find(group), 1);
    if (number.find(group) != std::string::npos) return std::nullopt;
  }
  std::replace(number.begin(), number.end(), ',', '.');
  return parse_number(number);
}

bool may_group_thousands(std::string_view field, char mark) {
  const std::size_t at = field.find(mark);
  return at >= 1 && at <= 3 && field.size() == at + 4 && field[0] != '0' &&
         is_digits(field.substr(0, at)) && is_digits(field.substr(at + 1));
}

bool is_csv_value(std::string_view field, const Options& options) {
  return field == "." || field == "#" || field == "open" || field == "wall" || csv_number(field) ||
         csv_number(field, options.decimal) || options.legend_names(field);
}

}  // namespace gridpath::maps
