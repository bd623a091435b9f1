// What edits and terrain names mean, and how bad ones are refused.
#include "core/grid/edit.hpp"

#include "tests/support/sketch.hpp"

namespace gridpath::test {
namespace {

using testing::HasSubstr;

Expected<Edited> edit_sketch(std::string_view drawing, const EditList& list) {
  const GridPtr grid = Sketch(drawing).grid();
  return apply_edits(*grid, *grid, list);
}

EngineError refusal_of(const Edit& bad) {
  return edit_sketch("... ...", {{}, {{{0, 0, 1, 1}, "wall", {}}, bad}}).error();
}

TEST(Edits, ApplyInOrderAndCountOnlyCellsThatEndUpDifferent) {
  const auto edited = edit_sketch(
      "..# ...",
      {{}, {{{0, 0, 3, 2}, "wall", {}}, {{0, 1, 1, 1}, "", {".5"}}, {{0, 0, 1, 1}, "open", {}}}});
  EXPECT_EQ(draw(field_of(*edited->grid)), "\n.##\n.5#\n");
  EXPECT_EQ(edited->changed, 3);
}

TEST(Edits, ManyStopAtTheDeadline) {
  const GridPtr grid = grid_of({512, 512, std::vector<double>(std::size_t{512} * 512, 1)});
  const EditList columns{{}, std::vector<Edit>(1000, {{7, 0, 1, 512}, "wall", {}})};
  const Deadline passed{std::chrono::steady_clock::now()};
  EXPECT_EQ(apply_edits(*grid, *grid, columns, passed).error().kind, ErrorKind::timeout);
  EXPECT_EQ(apply_edits(*grid, *grid, columns)->changed, 512);
}

TEST(Edits, GiveAPatchThatMakesTheSameGrid) {
  const GridPtr grid = Sketch("..# ...").grid();
  const auto edited =
      apply_edits(*grid, *grid, {{{"é", 2000}}, {{{1, 0, 1, 1}, "", {"é7", "#é"}}}});
  EXPECT_EQ(draw(field_of(**grid->patched(edited->patch))), "\n.27\n.#2\n");
}

TEST(Edits, OriginalRestoresWhatTheCellFirstHeld) {
  const GridPtr first = Sketch("3#.").grid();
  const GridPtr built = apply_edits(*first, *first, {{}, {{{0, 0, 3, 1}, "9", {}}}})->grid;
  const auto sold = apply_edits(*built, *first, {{}, {{{0, 0, 2, 1}, "original", {}}}});
  EXPECT_EQ(draw(field_of(*sold->grid)), "\n3#9\n");
}

TEST(Edits, ANumberIsTheTerrainOfThatNameBeforeItIsACost) {
  const auto edited = edit_sketch(
      "...", {{{"0", 2000}, {"1", kWall}},
              {{{0, 0, 1, 1}, "0", {}}, {{1, 0, 1, 1}, "1.0", {}}, {{2, 0, 1, 1}, "7", {}}}});
  EXPECT_EQ(draw(field_of(*edited->grid)), "\n2#7\n");
}

TEST(Edits, ARefusalNamesTheEditAndItsField) {
  EXPECT_EQ(refusal_of({{3, 0, 1, 1}, "wall", {}}).location, (Location{"edits", 1U, "at"}));
  EXPECT_EQ(refusal_of({{1, 1, 2'147'483'647, 1}, "wall", {}}).kind, ErrorKind::out_of_bounds);
  EXPECT_EQ(refusal_of({{0, 0, 0, 2}, "wall", {}, true}).location, (Location{"edits", 1U, "rect"}));
  EXPECT_EQ(refusal_of({{3, 0, 1, 1}, "wall", {}, true}).location, (Location{"edits", 1U, "rect"}));
  EXPECT_EQ(refusal_of({{0, 0, 1, 1}, "-2", {}}).location, (Location{"edits", 1U, "to"}));
  EXPECT_THAT(refusal_of({{0, 0, 1, 1}, "lava", {}}).detail, HasSubstr("\"lava\""));
  EXPECT_EQ(refusal_of({{0, 0, 1, 1}, "", {"##", "#"}}).location,
            (Location{"edits", 1U, "rows", 1U}));
  EXPECT_EQ(refusal_of({{2, 0, 1, 1}, "", {"##"}}).kind, ErrorKind::out_of_bounds);
}

TEST(Edits, AddNoTerrainThatAnUploadCouldNotName) {
  const auto adding = [](std::size_t bytes) {
    return edit_sketch("...", {{{std::string(bytes, 'x'), 2000}}, {}});
  };
  EXPECT_TRUE(adding(256));
  for (const std::size_t bytes : {0, 257}) {
    const auto refused = adding(bytes);
    ASSERT_FALSE(refused) << bytes;
    EXPECT_EQ(refused.error().location, (Location{"legend"}));
    EXPECT_THAT(refused.error().detail, HasSubstr("1 to 256 bytes"));
  }
}

TEST(Legend, SpellsANumberOneWay) {
  Legend legend;
  const TerrainId five = *legend.set("5.0", 5000);
  EXPECT_EQ(legend[five].name, "5");
  EXPECT_EQ(legend.find("5e0"), five);
  EXPECT_EQ(terrain_name(10'000.0), "10000");
  EXPECT_EQ(terrain_name("-0.0"), "0");
  EXPECT_EQ(terrain_name("inf"), "inf");
}

TEST(Legend, OpenAndWallFollowTheOppositeConvention) {
  Legend legend("1", "0");
  EXPECT_EQ(legend.resolve("open"), legend.find("1"));
  ASSERT_TRUE(legend.set("1", kWall));
  ASSERT_TRUE(legend.set("0", kUnitWeight));
  EXPECT_EQ(legend.resolve("open"), legend.find("0"));
  EXPECT_EQ(legend.resolve("wall"), legend.find("1"));
}

TEST(Legend, HoldsAtMost65535Terrains) {
  Legend legend;
  while (legend.size() < 65'535) ASSERT_TRUE(legend.set("t" + std::to_string(legend.size()), 1));
  EXPECT_EQ(legend.set("one more", 1).error().kind, ErrorKind::too_large);
}

TEST(Legend, RoundsCostsToThousandthsWithinTheRange) {
  EXPECT_EQ(weight_of(1.2346), 1235);
  EXPECT_EQ(weight_of(10'000), kMaxWeight);
  EXPECT_EQ(weight_of(0.0009), std::nullopt);
  EXPECT_EQ(weight_of(10'000.1), std::nullopt);
}

}  // namespace
}  // namespace gridpath::test
