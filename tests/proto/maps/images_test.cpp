// PNG and PGM.
#include <png.h>

#include "tables.hpp"

namespace gridpath::maps {
namespace {

using namespace std::string_literals;

struct PngKind {
  int colour_type;
  int depth;
  int interlace = PNG_INTERLACE_NONE;
};

// A pixel's samples. A palette holds black, white, #3366ff and a transparent white.
using Samples = std::vector<int>;

std::string encode_png(PngKind kind, const std::vector<std::vector<Samples>>& picture) {
  std::string file;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto append = [](png_structp to, png_bytep data, std::size_t size) {
    static_cast<std::string*>(png_get_io_ptr(to))->append(data, data + size);
  };
  png_set_write_fn(png, &file, append, [](png_structp) {});
  png_set_IHDR(png, info, picture[0].size(), picture.size(), kind.depth, kind.colour_type,
               kind.interlace, 0, 0);
  if (kind.colour_type == PNG_COLOR_TYPE_PALETTE) {
    const png_color palette[]{{0, 0, 0}, {255, 255, 255}, {0x33, 0x66, 0xFF}, {255, 255, 255}};
    const png_byte alpha[]{255, 255, 255, 0};
    png_set_PLTE(png, info, palette, kind.depth == 1 ? 2 : 4);
    if (kind.depth > 1) png_set_tRNS(png, info, alpha, 4, nullptr);
  }
  png_write_info(png, info);
  png_set_packing(png);
  for (int pass = png_set_interlace_handling(png); pass > 0; --pass) {
    for (const auto& row : picture) {
      std::vector<png_byte> bytes;
      for (const Samples& pixel : row) {
        for (const int sample : pixel) {
          if (kind.depth == 16) bytes.push_back(sample >> 8);
          bytes.push_back(sample & 255);
        }
      }
      png_write_row(png, bytes.data());
    }
  }
  png_write_end(png, nullptr);
  png_destroy_write_struct(&png, &info);
  return file;
}

Samples black_or_white(PngKind kind, bool white) {
  if (kind.colour_type == PNG_COLOR_TYPE_PALETTE) return {white ? 1 : 0};
  const int most = (1 << kind.depth) - 1;
  Samples pixel((kind.colour_type & PNG_COLOR_MASK_COLOR) != 0 ? 3 : 1, white ? most : 0);
  if ((kind.colour_type & PNG_COLOR_MASK_ALPHA) != 0) pixel.push_back(most);
  return pixel;
}

void expect_pattern_survives(PngKind kind, Point size) {
  std::vector<std::vector<Samples>> picture(size.y);
  std::string costs;
  for (int y = 0; y < size.y; ++y) {
    if (y > 0) costs += '/';
    for (int x = 0; x < size.x; ++x) {
      const bool open = (x * x + 3 * y + x * y) % 7 < 4;
      picture[y].push_back(black_or_white(kind, open));
      costs += open ? '.' : '#';
    }
  }
  expect_all_read_as(costs, Format::png, {{encode_png(kind, picture)}});
}

TEST(PngMaps, EveryDepthColourTypeAndInterlacingGivesTheSameCells) {
  const std::vector<PngKind> kinds{{0, 1}, {0, 2}, {0, 4}, {0, 8}, {0, 16}, {2, 8}, {2, 16}, {3, 1},
                                   {3, 2}, {3, 4}, {3, 8}, {4, 8}, {4, 16}, {6, 8}, {6, 16}};
  for (PngKind kind : kinds) {
    for (const int interlace : {PNG_INTERLACE_NONE, PNG_INTERLACE_ADAM7}) {
      kind.interlace = interlace;
      for (const Point size : {Point{1, 1}, {1, 9}, {9, 1}, {3, 2}, {19, 11}}) {
        expect_pattern_survives(kind, size);
      }
    }
  }
}

TEST(PngMaps, LightIsOpenUnlessTheOptionsSayOtherwise) {
  const std::string greys = encode_png({0, 8}, {{{0}, {127}, {128}, {205}}});
  expect_all_read_as("##..", Format::png, {{greys}});
  expect_all_read_as("###.", Format::png, {{greys, {{"threshold", "129"}}}});
  expect_all_read_as("..##", Format::png, {{greys, {{"invert", "true"}}}});

  const std::string colours = encode_png({3, 2}, {{{0}, {1}, {2}, {3}}});
  expect_all_read_as("#.##", Format::png, {{colours}});
  expect_all_read_as(".#.#", Format::png, {{colours, {{"invert", "true"}}}});
  expect_all_read_as(
      "#.5#", Format::png,
      {{colours, {{"legend", R"({"#3366FF":5})"}}}, {colours, {{"legend", R"({"#36f":5})"}}}});
  expect_all_read_as("##5#", Format::png,
                     {{colours, {{"legend", R"({"#36f":5})"}, {"others", "wall"}}}});
  expect_all_refused(Code::bad_request,
                     {{colours, "not a colour", "/legend/blue", {{"legend", R"({"blue":5})"}}}});
}

TEST(PngMaps, AMaskIsOpenWhereItIsTransparent) {
  const std::string mask = encode_png({3, 2}, {{{0}, {1}, {3}}});
  expect_all_read_as("#.4", Format::png, {{mask, {{"legend", R"({"transparent":4})"}}}});
  expect_all_read_as("##.", Format::png,
                     {{mask, {{"legend", R"({"transparent":1})"}, {"others", "wall"}}}});
  EXPECT_THAT(must_read(encode_png({3, 2}, {{{0}, {3}}})), WarnsOf("transparent"));
}

TEST(PngMaps, WarnsOfColoursThatMayBeMisread) {
  const std::string robots = encode_png({0, 8}, {{{0}, {205}, {254}}});
  EXPECT_THAT(must_read(robots), WarnsOf("unknown space"));
  EXPECT_THAT(must_read(robots, {{"legend", R"({"205":"wall"})"}}).warnings, testing::IsEmpty());
  EXPECT_THAT(must_read(robots, {{"legend", R"({"#36f":5})"}}), WarnsOf("exactly #3366ff"));
}

TEST(PngMaps, DamageIsRefused) {
  const std::string png = encode_png({0, 8}, {{{0}, {255}}});
  std::string flipped = png;
  flipped[png.size() - 20] ^= 1;
  std::string as_text = png;
  std::erase(as_text, '\n');
  expect_all_refused(Code::bad_map, {{png.substr(0, png.size() - 18), "damaged"},
                                     {flipped, "damaged"},
                                     {as_text, "--data-binary"}});
}

TEST(PgmMaps, PlainAndRawGiveTheSameCells) {
  expect_all_read_as("#./##", Format::pgm,
                     {
                         {"P2\n2 2\n255\n0 254\n205 10\n"},
                         {"P2 # a robot's\r\n# map\r\n2 # wide\r\n2 255 0 254 205 10"},
                         {"P2\n2 2\n1\n0 1\n0 0\n"},
                         {"P5\n# CREATOR: map_saver\n2 2\n255\n\n\xFE\xCD "},
                         {"P5 2 2 255\n\x1A\xFE\xCD\x1A"},
                         {"P5\r\n2 2\r\n255\r\n\0\xFE\xCD\n"s},
                         {"P5 2 2 65535\n\x00\xFF\xFF\x00\xCD\xCD\x7F\x00"s},
                         {"P2 2 2 255 254 0 205 255", {{"invert", "true"}}},
                     });
  expect_all_read_as(".3", Format::pgm,
                     {{"P2 2 1 255 254 205", {{"legend", R"({"205":3})"}}},
                      {"P2 2 1 255 254 205", {{"legend", R"({"#cdcdcd":3})"}}}});
}

TEST(PgmMaps, MustKeepTheHeadersPromise) {
  expect_all_refused(Code::bad_map, {
                                        {"P5 8000 8000 255\nabc", "ends before"},
                                        {"P5 2 1 255\nabc", "more bytes"},
                                        {"P5 2 1 300\nabc", "ends before"},
                                        {"P5 1 1 9\na", "maximum"},
                                        {"P2 2 1 255\n1\nx", "number", "3"},
                                        {"P2 1 1 255\n1 2", "more pixels", "2"},
                                        {"P2 1 1 0\n0", "maximum"},
                                    });
  expect_all_refused(Code::too_large, {{"P5 99999999999999999999 2 255\n", "limit"}});
}

}  // namespace
}  // namespace gridpath::maps
