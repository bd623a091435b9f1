// Geometry, links and barriers through edits, forks, compaction, eviction and replicas.
#include "../store/random_world.hpp"
#include "fixture.hpp"

namespace gridpath::service {
namespace {

using test::stored::describe;
using test::stored::random_edits;
using test::stored::random_world;
using testing::ElementsAre;
using testing::HasSubstr;

EditRequest passages(PassageEdits edits) { return {.edits = {.passages = std::move(edits)}}; }

const LinkEdit kStairs{"stairs", {0, 0}, {3, 3}};
const LinkEdit kGate{.id = "gate", .from = {0, 0}, .to = {2, 2}, .terrain = "red-door"};
const Barrier kFence{{0, 0}, {1, 0}};

class Worlds : public CatalogTest {
 protected:
  const Grid& grid(const std::string& name) { return (*acquire(name))->grid(); }

  // Sends them all before any is committed, so that most share an entry of the log.
  GridPtr edit_at_random(const std::string& name, GridPtr expected, test::Random& random) {
    std::vector<Pending<EditResult>> answers;
    std::unique_lock held(store_->gate);
    for (int left = random.between(1, 6); left > 0; --left) {
      const EditList list = random_edits(random, *expected);
      expected = apply_edits(*expected, *expected, list)->grid;
      answers.push_back(begin_edit(name, {.edits = list}));
    }
    held.unlock();
    for (const Pending<EditResult>& answer : answers) EXPECT_TRUE(answer.get());
    return expected;
  }
};

TEST_F(Worlds, OutlastGroupedEditsForksCompactionAndEviction) {
  options_.compact_after = 3;
  restart();
  for (int seed = 0; seed < 40; ++seed) {
    test::Random random(seed);
    GridPtr expected = random_world(random);
    std::string name = "world" + std::to_string(seed);
    ASSERT_TRUE(put(name, expected));
    for (int round = 0; round < 12; ++round) {
      expected = edit_at_random(name, expected, random);
      if (random.percent(25)) {
        ForkSource source{name};
        if (random.percent(50)) source.passages = random_edits(random, *expected).passages;
        expected = apply_edits(*expected, *expected, {.passages = source.passages})->grid;
        ASSERT_TRUE(fork(name += "-fork", source));
      }
      if (random.percent(50)) catalog_->shed(SIZE_MAX);
      ASSERT_EQ(describe(grid(name)), describe(*expected)) << "seed " << seed;
    }
  }
  EXPECT_GT(catalog_->counts().compactions, 0U);
  EXPECT_GT(catalog_->counts().loads, 0U);
}

TEST_F(Worlds, AReplicaCatchesUp) {
  store_->is_shared = true;
  Catalog replica(store_, options_);
  test::Random random(1);
  GridPtr expected = random_world(random);
  ASSERT_TRUE(put("a", expected));
  for (int round = 0; round < 30; ++round) {
    expected = edit_at_random("a", expected, random);
    const Pending<GridVersionPtr> seen;
    replica.acquire("a", {.latest = true}, seen.done());
    ASSERT_EQ(describe((*seen.get())->grid()), describe(*expected));
  }
  EXPECT_EQ(replica.counts().loads, 1U);
}

TEST_F(Worlds, AListingHasTheirFiguresWithoutLoadingThem) {
  const Geometry tower{CellLayout::hex_odd_r, Wrap::x, kRootTwo, {-1, 0}, 2};
  const GridData data{6, 4, Diagonal::never, Legend(), std::vector<TerrainId>(48), tower};
  EXPECT_EQ(put("a", *Grid::create(data))->summary.grid, nullptr);
  const Result<EditResult> edited =
      edit("a", passages({.links = {kStairs, kGate}, .barriers = {kFence}}));
  EXPECT_EQ(edited->summary.grid->links()->size(), 2U);

  for (const std::size_t cached : {1, 0}) {
    const GridSummary listed = list()->grids.at(0);
    EXPECT_EQ(catalog_->counts().cached_grids, cached);
    EXPECT_EQ(listed.height, 4);
    EXPECT_EQ(listed.geometry, tower);
    EXPECT_EQ(listed.link_count, 2U);
    EXPECT_EQ(listed.barrier_count, 1U);
    EXPECT_EQ(listed.grid, nullptr);
    restart();
  }
}

TEST_F(Worlds, DryRunsForksAndEditsWarnOfATerrainThatTheyAdd) {
  ASSERT_TRUE(put("a", open_ground(4, 4)));
  const auto warns = ElementsAre(HasSubstr("red-door"));
  EditRequest preview = passages({.links = {kGate}});
  preview.dry_run = true;
  EXPECT_THAT(edit("a", preview)->warnings, warns);
  EXPECT_THAT(fork("b", {.from = "a", .passages = {.links = {kGate}}})->warnings, warns);
  EXPECT_EQ(grid("a").links(), nullptr);
  EXPECT_THAT(edit("a", passages({.links = {kGate}}))->warnings, warns);
}

TEST_F(Worlds, AForkWithOtherDiagonalsSharesCellsButNoIndex) {
  ASSERT_TRUE(put("base", open_ground(64, 64), {.wait_for_index = true}));
  ASSERT_TRUE(fork("same", {.from = "base", .diagonal_cost = kRootTwo}));
  ASSERT_TRUE(fork("rule", {.from = "base", .diagonal = Diagonal::always}));
  ASSERT_TRUE(fork("cost", {.from = "base", .diagonal_cost = 1'500'000}));
  EXPECT_EQ(catalog_->pin("same")->indexed, catalog_->pin("base")->indexed);
  for (const char* name : {"rule", "cost"})
    EXPECT_EQ(catalog_->pin(name)->indexed->view(), nullptr);

  restart();
  const TerrainId* const shared = grid("base").terrain_row(0).data();
  for (const char* name : {"rule", "cost"}) EXPECT_EQ(grid(name).terrain_row(0).data(), shared);
  EXPECT_EQ(grid("rule").diagonal(), Diagonal::always);
  EXPECT_EQ(grid("cost").geometry().diagonal_cost, 1'500'000U);
}

TEST_F(Worlds, AForkThatMakesNoSenseIsRefused) {
  const Geometry hexes{CellLayout::hex_odd_r};
  ASSERT_TRUE(put("a", *Grid::create({2, 2, Diagonal::never, Legend(), {0, 0, 0, 0}, hexes})));
  EXPECT_EQ(fork("b", {.from = "a", .diagonal = Diagonal::always}).error().field, "/diagonal");
  EXPECT_EQ(fork("b", {.from = "a", .passages = {.links = {kStairs}}}).error().field,
            "/links/0/to");
  EXPECT_EQ(code_of(acquire("b")), Code::grid_not_found);
}

TEST_F(Worlds, OneMoreLinkAmongManyIsBriefAndTakesAFewBytes) {
  EditRequest many;
  for (int i = 0; i < 20'000; ++i) {
    const Point from{i % 200, i / 200};
    many.edits.passages.links.push_back({std::to_string(i), from, from + Point{0, 100}});
  }
  std::optional<bool> brief;
  const EditGuard note_pace = [&](const GridPtr&, const QueryContext& budget) {
    brief = budget.max_work.uninterrupted < 1e7;
    return std::optional<Error>();
  };
  many.guard = note_pace;
  ASSERT_TRUE(put("a", open_ground(200, 200)) && edit("a", many));
  EXPECT_EQ(brief, false);

  ASSERT_TRUE(fork("b", {"a"}));
  EditRequest one = passages({.links = {kStairs}});
  one.guard = note_pace;
  ASSERT_TRUE(edit("b", one));
  EXPECT_EQ(brief, true);
  EXPECT_LT(store_->read("b", {})->value().log.at(0).data.size(), 32U);
  const std::size_t before = store_->layer_bytes;
  ASSERT_TRUE(fork("c", {"b"}));
  EXPECT_LT(store_->layer_bytes - before, 32U);
}

TEST_F(Worlds, AGridThatLacksARecordedLinkIsDamaged) {
  ASSERT_TRUE(put("a", open_ground(4, 4)) && edit("a", passages({.links = {kStairs}})));
  restart();
  store_->damage = [](store::Contents& contents) { ++contents.record.figures.link_count; };
  EXPECT_EQ(code_of(acquire("a")), Code::grid_damaged);
}

}  // namespace
}  // namespace gridpath::service
