// Netpbm's grey images, plain (P2) and raw (P5), as robot mapping tools save them.
#include <algorithm>

#include "proto/maps/image/pixels.hpp"
#include "proto/maps/readers.hpp"

namespace gridpath::maps {
namespace {

bool is_pgm_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

void skip_pgm_comment(std::string_view& rest) {
  if (rest.starts_with('#')) rest.remove_prefix(std::min(rest.find_first_of("\r\n"), rest.size()));
}

void skip_pgm_spaces(std::string_view& rest) {
  for (skip_pgm_comment(rest); !rest.empty() && is_pgm_space(rest[0]); skip_pgm_comment(rest)) {
    rest.remove_prefix(1);
  }
}

std::optional<std::int64_t> take_pgm_number(std::string_view& rest) {
  constexpr std::int64_t kHuge = std::int64_t{1} << 40;
  skip_pgm_spaces(rest);
  if (rest.empty() || !is_digit(rest[0])) return std::nullopt;
  std::int64_t value = 0;
  for (; !rest.empty() && is_digit(rest[0]); rest.remove_prefix(1)) {
    value = std::min(value * 10 + (rest[0] - '0'), kHuge);
  }
  return value;
}

// The symbol of each sample, from 0 to `most`.
Result<std::vector<TerrainId>> sample_symbols(unsigned most, ColourMap& colours) {
  if (most >= 255) colours.wall_by_default(grey(kRobotUnknown));
  std::vector<TerrainId> symbols(most + 1);
  for (unsigned sample = 0; sample <= most; ++sample) {
    symbols[sample] = colours.symbol(grey((sample * 255 + most / 2) / most));
    if (symbols[sample] == Symbols::kNone) return too_many_symbols();
  }
  return symbols;
}

std::optional<Error> read_plain_samples(std::string_view file, std::string_view rest,
                                        const std::vector<TerrainId>& symbols, SymbolGrid& grid) {
  const auto fail = [&](const std::string& why) {
    return error_on_line(Code::bad_map, line_at(file, file.size() - rest.size()), why);
  };
  for (TerrainId& cell : grid.cells) {
    const auto sample = take_pgm_number(rest);
    if (!sample)
      return fail(rest.empty() ? "the PGM ends before its last pixel" : "expected a number");
    if (*sample >= std::ssize(symbols)) return fail("a pixel is above the header's maximum");
    cell = symbols[static_cast<std::size_t>(*sample)];
  }
  skip_pgm_spaces(rest);
  if (!rest.empty()) return fail("the PGM has more pixels than its header says");
  return std::nullopt;
}

std::optional<Error> read_raw_samples(std::string_view rest, const std::vector<TerrainId>& symbols,
                                      SymbolGrid& grid) {
  const std::size_t bytes = symbols.size() > 256 ? 2 : 1;
  const std::size_t size = grid.cells.size() * bytes;
  // One blank ends the header, since the next byte may be a pixel of any value. A header written
  // with Windows line ends has two, which shows in the length.
  skip_pgm_comment(rest);
  if (rest.starts_with("\r\n") && rest.size() >= size + 2) rest.remove_prefix(1);
  if (rest.size() <= size || !is_pgm_space(rest[0]))
    return bad_map("the PGM ends before its last pixel");
  rest.remove_prefix(1);
  const std::string_view after = rest.substr(size);
  if (!std::all_of(after.begin(), after.end(), is_pgm_space)) {
    return bad_map("the PGM has " + std::to_string(after.size()) +
                   " more bytes than its header says");
  }
  const auto* in = reinterpret_cast<const unsigned char*>(rest.data());
  for (TerrainId& cell : grid.cells) {
    const std::size_t sample = bytes == 2 ? in[0] * 256U + in[1] : in[0];
    if (sample >= symbols.size()) return bad_map("a pixel is above the PGM header's maximum");
    cell = symbols[sample];
    in += bytes;
  }
  return std::nullopt;
}

}  // namespace

bool is_pgm(std::string_view bytes) {
  if (!bytes.starts_with("P2") && !bytes.starts_with("P5")) return false;
  bytes.remove_prefix(2);
  return !bytes.empty() && !is_digit(bytes[0]) && take_pgm_number(bytes).has_value();
}

Result<SymbolGrid> read_pgm(std::string_view bytes, ReadContext& context) {
  if (!is_pgm(bytes)) return bad_map("a PGM starts with P2 or P5, then its width");
  std::string_view rest = bytes.substr(2);
  const auto width = take_pgm_number(rest);
  const auto height = take_pgm_number(rest);
  const auto most = take_pgm_number(rest);
  if (!width || !height || !most || *most < 1 || *most > 65'535) {
    return bad_map("a PGM's header needs a width, a height, and a maximum from 1 to 65535");
  }
  if (auto error = context.check_size(*width, *height)) return *error;
  if (*width * *height > std::ssize(rest)) return bad_map("the PGM ends before its last pixel");

  SymbolGrid grid;
  Result<ColourMap> colours = ColourMap::create(grid.symbols, context.options);
  if (!colours) return colours.error();
  const auto symbols = sample_symbols(static_cast<unsigned>(*most), *colours);
  if (!symbols) return symbols.error();
  if (auto error = grid.allocate(context, *width, *height)) return *error;
  const auto error = bytes[1] == '2' ? read_plain_samples(bytes, rest, *symbols, grid)
                                     : read_raw_samples(rest, *symbols, grid);
  if (error) return *error;
  colours->warn_of_likely_mistakes(grid, context);
  return grid;
}

}  // namespace gridpath::maps
