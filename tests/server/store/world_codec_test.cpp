// Worlds as bytes, and what damaged bytes come to.
#include <gtest/gtest.h>

#include "random_world.hpp"
#include "server/store/codec.hpp"
#include "server/store/seal.hpp"

namespace gridpath::store {
namespace {

using test::stored::describe;
using test::stored::random_edits;
using test::stored::random_world;

// Each body that is one byte off or cut short, under a checksum that hides this.
std::vector<std::string> spoiled_copies(const std::string& blob) {
  const std::string body = *unseal(blob, "");
  std::vector<std::string> copies;
  for (std::size_t at = 0; at < body.size(); ++at) {
    copies.push_back(seal(body.substr(0, at), ""));
    for (const int bits : {0x01, 0x10, 0x80, 0xff}) {
      std::string changed = body;
      changed[at] = static_cast<char>(changed[at] ^ bits);
      copies.push_back(seal(changed, ""));
    }
  }
  return copies;
}

TEST(WorldCodec, SnapshotsAndGeometryRoundTrip) {
  for (int seed = 0; seed < 300; ++seed) {
    test::Random random(seed);
    const GridPtr grid = random_world(random);
    const Result<GridPtr> again = decode_snapshot(encode_snapshot(*grid, "here"), "here");
    ASSERT_TRUE(again) << "seed " << seed << ": " << again.error().detail;
    EXPECT_EQ(describe(**again), describe(*grid)) << "seed " << seed;
    EXPECT_EQ(*decode_geometry(encode_geometry(grid->geometry(), "id"), "id"), grid->geometry());
  }
}

TEST(WorldCodec, PatchesRoundTrip) {
  for (int seed = 0; seed < 300; ++seed) {
    test::Random random(seed);
    const GridPtr grid = random_world(random);
    Patch patch = apply_edits(*grid, *grid, random_edits(random, *grid))->patch;
    if (!grid->lattice().is_hex()) {
      if (random.percent(50)) patch.diagonal = test::kAllRules[random.between(0, 3)];
      if (random.percent(50)) patch.diagonal_cost = random.percent(50) ? kRootTwo : 2'000'000;
    }
    const Result<Patch> again = decode_patch(encode_patch(patch, "here"), "here");
    ASSERT_TRUE(again) << "seed " << seed;
    EXPECT_EQ(describe(**grid->patched(*again)), describe(**grid->patched(patch))) << seed;
  }
}

TEST(WorldCodec, KeepsALinkAtItsLimits) {
  const std::string id(Link::kLongestId, '\xff');
  const Link link{id, {0, 0}, {kMaxSide - 1, kMaxSide - 1}, Link::kDearest, true, 65'534};
  const Patch patch{.links = {{id, std::make_shared<Link>(link)}}};
  EXPECT_EQ(*decode_patch(encode_patch(patch, ""), "")->links.at(0).link, link);
}

TEST(WorldCodec, APlainGridHasTheBytesOfFormatOne) {
  using namespace std::string_literals;
  const GridPtr grid = *Grid::create({2, 1, Diagonal::always, Legend(), {0, 1}});
  EXPECT_EQ(*unseal(encode_snapshot(*grid, ""), ""), "\2\1\3\2\1.\xe8\7\1#\0\0\1"s);
  EXPECT_EQ(*unseal(encode_patch({.runs = {{{1, 0}, 1, 0}}}, ""), ""), "\0\1\0\1\0"s);
  EXPECT_EQ(encode_geometry(grid->geometry(), ""), "");
}

TEST(WorldCodec, CompressesLongWalls) {
  const GridPtr open = *Grid::create({256, 256, {}, Legend(), std::vector<TerrainId>(256 * 256)});
  EditList list;
  for (int y = 0; y < 256; ++y) {
    for (int x = 7; x < 255; x += 8) list.passages.barriers.push_back({{x, y}, {x + 1, y}});
  }
  EXPECT_LT(encode_snapshot(*apply_edits(*open, *open, list)->grid, "").size(), 1000U);
}

TEST(WorldCodec, ASpoiledSnapshotIsDamagedOrAnotherSoundGrid) {
  for (int seed = 0; seed < 8; ++seed) {
    test::Random random(seed);
    for (const std::string& bytes : spoiled_copies(encode_snapshot(*random_world(random), ""))) {
      const Result<GridPtr> grid = decode_snapshot(bytes, "");
      if (!grid) {
        EXPECT_EQ(grid.error().code, Code::grid_damaged);
        continue;
      }
      EXPECT_EQ(describe(**decode_snapshot(encode_snapshot(**grid, ""), "")), describe(**grid));
    }
  }
}

TEST(WorldCodec, ASpoiledPatchIsRefusedOrMakesASoundGrid) {
  int refused = 0;
  for (int seed = 0; seed < 20; ++seed) {
    test::Random random(seed);
    const GridPtr grid = random_world(random);
    const Patch sound = apply_edits(*grid, *grid, random_edits(random, *grid))->patch;
    for (const std::string& bytes : spoiled_copies(encode_patch(sound, ""))) {
      const Result<Patch> patch = decode_patch(bytes, "");
      const Result<GridPtr> next = patch ? Result<GridPtr>(grid->patched(*patch)) : patch.error();
      refused += next ? 0 : 1;
      EXPECT_TRUE(!next || decode_snapshot(encode_snapshot(**next, ""), "")) << "seed " << seed;
    }
  }
  EXPECT_GT(refused, 1000);
}

}  // namespace
}  // namespace gridpath::store
