// Any bytes give an error that can be shown, or a grid that its exports make again.
#include <zlib.h>

#include <algorithm>

#include "proto/maps/read_map.hpp"
#include "proto/maps/write/write_map.hpp"
#include "proto/text/text.hpp"
#include "proto/wire/url.hpp"
#include "tests/fuzz/targets.hpp"

namespace gridpath::fuzz {
namespace {

using maps::Format;

// Without this, nearly every mutation of a PNG would stop at a checksum.
void mend_png_checksums(std::string& png) {
  auto* bytes = reinterpret_cast<unsigned char*>(png.data());
  for (std::size_t at = 8; at + 12 <= png.size();) {
    std::size_t length = 0;
    for (std::size_t i = 0; i < 4; ++i) length = length << 8 | bytes[at + i];
    if (length > png.size() - at - 12) return;
    const uLong sum = crc32(0, bytes + at + 4, static_cast<uInt>(length + 4));
    at += length + 12;
    for (std::size_t i = 0; i < 4; ++i)
      bytes[at - 1 - i] = static_cast<unsigned char>(sum >> 8 * i);
  }
}

std::string whole_file(maps::Export& pieces) {
  std::string file;
  for (std::string piece; !(piece = pieces.next()).empty();) file += piece;
  return file;
}

void check_can_be_shown(const Error& error) {
  require(!error.detail.empty() && error.detail.size() < 16'384 && error.code != Code::internal &&
              text::is_utf8(error.detail + error.field),
          "an error can be shown: " + error.detail);
}

// Its export holds all of a world, so it is the same if that is.
void check_same_world(maps::Upload again, const std::string& file) {
  const Result<GridPtr> copy = maps::make_grid(again);
  require(copy && whole_file(**maps::write_map(*copy, Format::json)) == file,
          "json keeps the world");
}

void check_round_trip(const GridData& data, const GridPtr& grid, Format format) {
  const auto pieces = maps::write_map(grid, format);
  const std::string name(maps::name_of(format));
  require(pieces || format != Format::json, "json holds any grid");
  const bool only_cells = grid->has_plain_steps() && grid->geometry().floors == 0;
  require(pieces || format != Format::csv || !only_cells, "csv holds any cells");
  if (!pieces) return only_cells ? void() : check_round_trip(data, grid, Format::json);
  const std::string file = whole_file(**pieces);

  const Result<maps::Upload> again = maps::read_map({.bytes = file});
  if (!again) require(false, name + " reads back: " + again.error().detail);
  const GridData& copy = again->grid;
  const auto same_cost = [&](TerrainId a, TerrainId b) {
    return data.legend[a].weight == copy.legend[b].weight;
  };
  require(copy.width == data.width && std::equal(data.cells.begin(), data.cells.end(),
                                                 copy.cells.begin(), copy.cells.end(), same_cost),
          name + " keeps the costs");
  if (format != Format::json) return;
  require(copy.legend == grid->legend() && copy.cells == data.cells &&
              copy.diagonal == data.diagonal && copy.geometry == data.geometry,
          "json keeps the terrains, the rule and the geometry");
  check_same_world(*again, file);
}

}  // namespace

bool fuzz_map(std::string_view format, std::string_view input) {
  maps::Source source{.limits = {.max_side = 96, .max_cells = 4096, .max_inflated_bytes = 1 << 16}};
  if (input.starts_with('?')) {
    const std::size_t end = std::min(input.find('\n'), input.size());
    source.parameters = wire::parse_query(input.substr(1, end - 1));
    input.remove_prefix(std::min(end + 1, input.size()));
  }
  if (format != "detect") source.parameters.emplace_back("format", format);
  std::string png;
  if (format == "png") {
    png = input;
    mend_png_checksums(png);
    input = png;
  }
  source.bytes = input;

  Result<maps::Upload> upload = maps::read_map(source);
  if (!upload) {
    check_can_be_shown(upload.error());
    return false;
  }
  for (const std::string& warning : upload->warnings) require(text::is_utf8(warning), warning);
  if (upload->fork) return true;

  const GridData data = upload->grid;
  require(std::ssize(data.cells) <= source.limits.max_cells &&
              std::max(data.width, data.height) <= source.limits.max_side,
          "the limits hold");
  const bool is_world = data.geometry != Geometry{} || upload->passages.size() > 0;
  const Result<GridPtr> grid = maps::make_grid(*upload);
  require(grid || is_world, "the cells make a grid");
  if (!grid) {
    check_can_be_shown(grid.error());
    return false;
  }
  // One export for each input keeps the time for the readers.
  constexpr std::array kExports{Format::json, Format::csv, Format::text, Format::movingai,
                                Format::png};
  check_round_trip(data, *grid, kExports[input.size() % kExports.size()]);
  return true;
}

}  // namespace gridpath::fuzz
