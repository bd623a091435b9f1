// The Moving AI Lab's .map files: "type", "height" and "width" lines, "map", then the rows.
#include <algorithm>

#include "proto/maps/readers.hpp"
#include "proto/maps/text/symbol_rows.hpp"
#include "proto/text/text.hpp"

namespace gridpath::maps {
namespace {

constexpr std::size_t kMostHeaderLines = 12;

struct HeaderLine {
  std::string key;
  std::string value;

  explicit HeaderLine(std::string_view line) {
    line = text::trim(line).substr(0, 200);
    const std::size_t end = std::min(line.find_first_of(" \t:="), line.size());
    key = text::lower(line.substr(0, end));
    value = text::lower(line.substr(std::min(line.find_first_not_of(" \t:=", end), line.size())));
  }

  bool is_size() const { return (key == "height" || key == "width") && !value.empty(); }
  bool is_type() const { return key == "type" && !value.empty(); }
  bool is_end() const { return key == "map" && value.empty(); }
};

struct MapHeader {
  std::optional<std::int64_t> width;
  std::optional<std::int64_t> height;
  std::string type;
  std::size_t last_line = 0;
};

std::optional<Error> read_header_size(const HeaderLine& entry, std::size_t line, MapHeader& header,
                                      const ReadContext& context) {
  std::optional<std::int64_t>& size = entry.key == "width" ? header.width : header.height;
  const JsonNode written = string_node(entry.value);
  const auto value = JsonValue(&written).as_integer();
  if (!value || *value < 1) {
    return error_on_line(
        Code::bad_map, line,
        "the " + entry.key + " must be a whole number above 0, not " + text::quote(entry.value));
  }
  if (size && size != value) {
    return error_on_line(Code::bad_map, line, "the header gives the " + entry.key + " twice");
  }
  size = value;
  if (!header.width || !header.height) return std::nullopt;
  const auto error = context.check_size(*header.width, *header.height);
  return error ? std::optional(error_on_line(error->code, line, error->detail)) : std::nullopt;
}

// Leaves `lines` at the first row.
Result<MapHeader> take_header(std::span<const Line>& lines, ReadContext& context) {
  MapHeader header;
  for (; !lines.empty(); lines = lines.subspan(1)) {
    const Line& line = lines.front();
    const HeaderLine entry(line.text);
    const bool sized = header.width && header.height;
    if (entry.is_size()) {
      if (auto error = read_header_size(entry, line.number, header, context)) return *error;
    } else if (entry.is_type()) {
      header.type = entry.value;
    } else if (!entry.is_end() && !line.is_blank()) {
      if (sized || header.last_line != 0) break;
      context.warn_of_title(line.text);
      continue;
    }
    if (!entry.key.empty()) header.last_line = line.number;
  }
  if (header.width && header.height) return header;
  return error_on_line(
      Code::bad_map, lines.empty() ? header.last_line + 1 : lines.front().number,
      std::string("expected the header's ") + (header.height ? "width" : "height"));
}

std::optional<Error> check_against_header(const MapHeader& header, std::span<const Line> rows,
                                          RowStyle style) {
  for (const Line& row : rows) {
    const auto width = static_cast<std::int64_t>(row_width(row.text, style));
    if (width == header.width) continue;
    const bool swapped = width == header.height && std::ssize(rows) == header.width;
    return error_on_line(Code::bad_map, row.number,
                         "this row has " + std::to_string(width) +
                             " cells but the header's width is " +
                             std::to_string(header.width.value_or(0)) +
                             (swapped ? "; are width and height swapped?" : ""));
  }
  const auto height = static_cast<std::size_t>(header.height.value_or(0));
  if (rows.size() == height) return std::nullopt;
  const std::size_t last = rows.empty() ? header.last_line : rows.back().number;
  return error_on_line(Code::bad_map, rows.size() > height ? rows[height].number : last + 1,
                       "the map has " + std::to_string(rows.size()) +
                           " rows but the header's height is " + std::to_string(height));
}

Legend movingai_terrains() {
  Legend legend(".", "@");
  for (const char* name : {"G", "S"}) static_cast<void>(legend.set(name, kUnitWeight));
  for (const char* name : {"O", "T", "W"}) static_cast<void>(legend.set(name, kWall));
  return legend;
}

}  // namespace

bool is_movingai(std::span<const Line> lines) {
  const auto top = lines.first(std::min(lines.size(), kMostHeaderLines));
  const auto entries = std::count_if(top.begin(), top.end(), [](const Line& line) {
    const HeaderLine entry(line.text);
    return entry.is_size() || entry.is_type() || entry.is_end();
  });
  return entries >= 2 || (!top.empty() && HeaderLine(top.front().text).value == "octile");
}

Result<SymbolGrid> read_movingai(std::span<const Line> lines, ReadContext& context) {
  const Result<MapHeader> header = take_header(lines, context);
  if (!header) return header.error();
  if (header->type.starts_with("hex")) {
    return Error{Code::unsupported, "hexagonal maps are not supported yet"};
  }
  if (header->type != "octile" && !context.options.diagonal) {
    context.warn("the header does not say \"type octile\", so `diagonal` is \"never\"");
  }

  std::vector<Line> rows = nonblank_lines(lines);
  const bool spaced = row_style(rows, context.options) == RowStyle::spaced;
  const RowStyle style = spaced ? RowStyle::spaced : RowStyle::packed;
  if (auto error = check_against_header(*header, rows, style)) return *error;
  for (Line& row : rows) row.text = text::trim(row.text);

  const Diagonal rule = header->type == "octile" ? Diagonal::no_corners : Diagonal::never;
  return read_rows(rows, style, {.defaults = movingai_terrains(), .diagonal = rule}, context);
}

}  // namespace gridpath::maps
