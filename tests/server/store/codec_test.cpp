#include "server/store/codec.hpp"

#include <gtest/gtest.h>

#include "tests/support/fields.hpp"

namespace gridpath::store {
namespace {

void expect_round_trip(const Grid& grid) {
  const Result<GridPtr> decoded = decode_snapshot(encode_snapshot(grid, "here"), "here");
  ASSERT_TRUE(decoded) << decoded.error().detail;
  const GridPtr& again = *decoded;
  EXPECT_EQ(again->width(), grid.width());
  EXPECT_EQ(again->diagonal(), grid.diagonal());
  EXPECT_EQ(again->legend(), grid.legend());
  EXPECT_EQ(test::field_of(*again).costs, test::field_of(grid).costs);
}

TEST(Codec, SnapshotsRoundTrip) {
  test::Random random(1);
  for (const int width : {1, 63, 64, 65, 129}) {
    for (const Diagonal rule : test::kAllRules) {
      const auto field = test::random_field(random, width, random.between(1, 70), true);
      expect_round_trip(*test::grid_of(field, rule));
    }
  }
}

TEST(Codec, KeepsMoreTerrainsThanAByteHolds) {
  GridData data{30, 30, Diagonal::never, Legend("é", "█")};
  for (Weight i = 0; i < 900; ++i)
    data.cells.push_back(*data.legend.set("t" + std::to_string(i), i));
  expect_round_trip(**Grid::create(data));
}

TEST(Codec, CompressesSnapshots) {
  const GridData data{512, 512, Diagonal::never, Legend(), std::vector<TerrainId>(512 * 512)};
  EXPECT_LT(encode_snapshot(**Grid::create(data), "").size(), 1000U);
}

TEST(Codec, PatchesRoundTrip) {
  Legend legend;
  const TerrainId mud = *legend.set("mud", 2500);
  const Patch patch{std::make_shared<Legend>(legend), {{{30'000, 7}, 200, mud}, {{0, 0}, 1, 1}}};
  const Result<Patch> again = decode_patch(encode_patch(patch, "here"), "here");
  ASSERT_TRUE(again);
  EXPECT_EQ(*again->legend, legend);
  ASSERT_EQ(again->runs.size(), 2U);
  EXPECT_EQ(again->runs[0].at, (Point{30'000, 7}));
  EXPECT_EQ(again->runs[0].length, 200);
  EXPECT_EQ(again->runs[0].terrain, mud);
  EXPECT_EQ(decode_patch(encode_patch({}, ""), "")->legend, nullptr);
}

TEST(Codec, NoticesEveryFlippedByteAndEveryCut) {
  test::Random random(2);
  const GridPtr grid = test::grid_of(test::random_field(random, 40, 40, true));
  const std::string bytes = encode_snapshot(*grid, "here");
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    std::string flipped = bytes;
    flipped[at] ^= 0x10;
    EXPECT_EQ(decode_snapshot(flipped, "here").error().code, Code::grid_damaged);
    EXPECT_EQ(decode_snapshot(bytes.substr(0, at), "here").error().code, Code::grid_damaged);
  }
}

TEST(Codec, NoticesBytesFromAnotherPlaceOrOfAnotherKind) {
  const std::string bytes = encode_legend(Legend(), "here");
  EXPECT_TRUE(decode_legend(bytes, "here"));
  EXPECT_FALSE(decode_legend(bytes, "there"));
  EXPECT_FALSE(decode_snapshot(bytes, "here"));
  EXPECT_FALSE(decode_patch(bytes, "here"));
}

}  // namespace
}  // namespace gridpath::store
