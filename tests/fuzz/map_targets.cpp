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

void check_round_trip(const GridData& data, const GridPtr& grid, Format format) {
  const auto pieces = maps::write_map(grid, format);
  const std::string name(maps::name_of(format));
  require(pieces || (format != Format::json && format != Format::csv), name + " holds any grid");
  if (!pieces) return;
  std::string file;
  for (std::string piece; !(piece = (*pieces)->next()).empty();) file += piece;

  const Result<maps::Upload> again = maps::read_map({.bytes = file});
  if (!again) require(false, name + " reads back: " + again.error().detail);
  const GridData& copy = again->grid;
  const auto same_cost = [&](TerrainId a, TerrainId b) {
    return data.legend[a].weight == copy.legend[b].weight;
  };
  require(copy.width == data.width && std::equal(data.cells.begin(), data.cells.end(),
                                                 copy.cells.begin(), copy.cells.end(), same_cost),
          name + " keeps the costs");
  require(format != Format::json || (copy.legend == data.legend && copy.cells == data.cells &&
                                     copy.diagonal == data.diagonal),
          "json keeps the terrains and the rule");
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

  const Result<maps::Upload> upload = maps::read_map(source);
  if (!upload) {
    const Error& error = upload.error();
    require(!error.detail.empty() && error.detail.size() < 16'384 && error.code != Code::internal &&
                text::is_utf8(error.detail + error.field),
            "an error can be shown: " + error.detail);
    return false;
  }
  for (const std::string& warning : upload->warnings) require(text::is_utf8(warning), warning);
  if (upload->fork) return true;

  const GridData& data = upload->grid;
  require(std::ssize(data.cells) <= source.limits.max_cells &&
              std::max(data.width, data.height) <= source.limits.max_side,
          "the limits hold");
  const Result<GridPtr> grid = Grid::create(data);
  require(static_cast<bool>(grid), "the cells make a grid");
  // One export for each input keeps the time for the readers.
  constexpr std::array kExports{Format::json, Format::csv, Format::text, Format::movingai,
                                Format::png};
  check_round_trip(data, *grid, kExports[input.size() % kExports.size()]);
  return true;
}

}  // namespace gridpath::fuzz
