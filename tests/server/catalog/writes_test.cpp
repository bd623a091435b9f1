// Creating, editing, forking, deleting and listing, and what a restart keeps.
#include <map>

#include "fixture.hpp"

namespace gridpath::service {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Writes = CatalogTest;

TEST_F(Writes, AReplacementKeepsTheIdAndADeleteDoesNot) {
  const PutResult first = *put("a", open_ground(2, 2));
  const PutResult second = *put("a", open_ground(3, 3));
  EXPECT_TRUE(first.created);
  EXPECT_FALSE(second.created);
  EXPECT_EQ(second.summary.id, first.summary.id);
  EXPECT_EQ(second.summary.version, 2U);
  ASSERT_TRUE(remove("a"));
  EXPECT_EQ(code_of(acquire("a")), Code::grid_not_found);
  EXPECT_EQ(code_of(remove("a")), Code::grid_not_found);
  const PutResult third = *put("a", open_ground(2, 2));
  EXPECT_NE(third.summary.id, first.summary.id);
  EXPECT_EQ(third.summary.version, 1U);
  EXPECT_EQ(code_of(put(".hidden", open_ground(2, 2))), Code::bad_request);
}

TEST_F(Writes, PreconditionsHoldForEveryWrite) {
  const GridPtr grid = open_ground(2, 1);
  EXPECT_EQ(code_of(put("a", grid, {.precondition = {.must_exist = true}})),
            Code::version_mismatch);
  ASSERT_TRUE(put("a", grid, {.precondition = {.must_not_exist = true}}));
  for (const Precondition& wrong : {Precondition{.if_version = 2}, Precondition{.if_id = "other"},
                                    Precondition{.must_not_exist = true}}) {
    EditRequest request = paint({0, 0});
    request.precondition = wrong;
    EXPECT_EQ(code_of(edit("a", request)), Code::version_mismatch);
    EXPECT_EQ(code_of(put("a", grid, {.precondition = wrong})), Code::version_mismatch);
    EXPECT_EQ(code_of(remove("a", wrong)), Code::version_mismatch);
  }
  EXPECT_TRUE(remove("a", {.if_version = 1}));
}

TEST_F(Writes, DryRunsAndRefusedEditsChangeNothing) {
  ASSERT_TRUE(put("a", open_ground(2, 1)));
  EditRequest request = paint({0, 0});
  request.dry_run = true;
  EXPECT_EQ(edit("a", request)->changed, 1U);
  request.guard = [](const GridPtr&, const QueryContext&) { return Error{Code::would_block, ""}; };
  EXPECT_EQ(code_of(edit("a", request)), Code::would_block);
  request.dry_run = false;
  EXPECT_EQ(code_of(edit("a", request)), Code::would_block);
  request.guard = [](const GridPtr&, const QueryContext&) -> std::optional<Error> {
    throw std::runtime_error("bug");
  };
  EXPECT_EQ(code_of(edit("a", request)), Code::internal);
  EXPECT_EQ(code_of(edit("a", paint({2, 0}))), Code::out_of_bounds);
  EXPECT_EQ(edit("a", paint({1, 0}))->summary.version, 2U);
  EXPECT_THAT(cells("a"), ElementsAre(1, 0));
}

TEST_F(Writes, AForksOriginalIsItsBaseAtTheFork) {
  ASSERT_TRUE(put("base", open_ground(3, 1)) && edit("base", paint({0, 0}, "5")));
  ASSERT_TRUE(fork("match", {"base"}));
  ASSERT_TRUE(edit("match", paint({0, 0})) && edit("base", paint({1, 0})) && remove("base"));
  restart();
  EXPECT_THAT(cells("match"), ElementsAre(0, 1, 1));
  ASSERT_TRUE(edit("match", paint({0, 0}, "original")));
  EXPECT_THAT(cells("match"), ElementsAre(5, 1, 1));
  EXPECT_EQ(fork("other", {"base"}).error().field, "/from");
}

TEST_F(Writes, ForksShareTheirBaseInTheStoreAndAfterARestart) {
  test::Random random(3);
  ASSERT_TRUE(put("base", test::grid_of(test::random_field(random, 99, 99, true)), {}));
  const std::size_t base_bytes = store_->layer_bytes;
  ASSERT_TRUE(fork("one", {"base"}) && fork("two", {"one"}));
  EXPECT_EQ(store_->layer_bytes, base_bytes);
  ASSERT_TRUE(edit("two", paint({0, 0}, "7")) && fork("three", {"two"}));
  EXPECT_LT(store_->layer_bytes, base_bytes + base_bytes / 4);

  restart();
  EXPECT_EQ(catalog_->counts().cached_grids, 0U);
  EXPECT_EQ((*acquire("one"))->indexed, (*acquire("base"))->indexed);
  EXPECT_EQ((*acquire("three"))->grid().terrain_row(98).data(),
            (*acquire("base"))->grid().terrain_row(98).data());
}

TEST_F(Writes, TransientGridsAreListedButNotStored) {
  const PutOptions transient{.settings = {.persist = false}};
  ASSERT_TRUE(put("a", open_ground(1, 1)) && put("b", open_ground(2, 1)));
  ASSERT_TRUE(put("b", open_ground(3, 1), transient) && edit("b", paint({0, 0})));
  ASSERT_TRUE(fork("c", {"b"}));
  const GridPage page = *list({.limit = 2});
  EXPECT_EQ(page.grids.at(1).version, 3U);
  EXPECT_EQ(page.next, "b");
  EXPECT_EQ(list({.after = "b", .limit = 1})->next, std::nullopt);

  restart();
  EXPECT_EQ(list({.prefix = "c"})->grids.at(0).open_cells, 2U);
  EXPECT_EQ(catalog_->counts().loads, 0U);
  EXPECT_EQ(code_of(acquire("b")), Code::grid_not_found);
  EXPECT_THAT(cells("c"), ElementsAre(0, 1, 1));
}

TEST_F(Writes, TheSameSourceKeepsTheEdits) {
  const std::string source = Catalog::source_digest("..");
  ASSERT_TRUE(put("a", open_ground(2, 1), {.source = source}) && edit("a", paint({0, 0})));
  restart();
  EXPECT_TRUE(catalog_->stored_from("a", source));
  EXPECT_FALSE(catalog_->stored_from("a", Catalog::source_digest(".#")));
  ASSERT_TRUE(put("a", open_ground(2, 1), {.source = source}));
  EXPECT_THAT(cells("a"), ElementsAre(0, 1));
}

TEST_F(Writes, ADamagedGridIsNamedAndCanBeReplaced) {
  ASSERT_TRUE(put("a", open_ground(3, 1)) && edit("a", paint({0, 0})) && edit("a", paint({1, 0})));
  const std::vector<std::function<void(store::Contents&)>> faults{
      [](store::Contents& read) { read.layers.clear(); },
      [](store::Contents& read) { read.layers.at(0).data.back() ^= 1; },
      [](store::Contents& read) { read.log.erase(read.log.begin()); },
      [](store::Contents& read) { read.log.pop_back(); },
      [](store::Contents& read) { read.log.at(0).data = read.log.at(1).data; }};
  for (const auto& fault : faults) {
    restart();
    store_->damage = fault;
    const Error error = acquire("a").error();
    EXPECT_EQ(error.code, Code::grid_damaged);
    EXPECT_THAT(error.detail, HasSubstr("\"a\""));
  }
  EXPECT_EQ(put("a", open_ground(1, 1))->summary.version, 4U);
}

// Against a model of plain fields, through compactions, evictions, restarts and chains of forks.
TEST_F(Writes, RandomHistoriesAgreeWithAModel) {
  struct Modelled {
    test::Field now;
    test::Field original;
    std::uint64_t version = 0;
  };
  std::map<std::string, Modelled> model;
  options_.compact_after = 3;
  restart();
  test::Random random(4);
  for (int step = 0; step < 3000; ++step) {
    const std::string name(1, static_cast<char>('a' + random.between(0, 3)));
    const std::string other(1, static_cast<char>('a' + random.between(0, 3)));
    const int action = random.between(0, 99);
    if (action < 1 || !model.contains(other)) {
      const test::Field field = test::random_field(random, 12, 9, true);
      ASSERT_TRUE(put(name, test::grid_of(field)));
      model[name] = {field, field, model[name].version + 1};
    } else if (action < 16) {
      const std::optional rule = random.percent(5) ? std::optional(Diagonal::always) : std::nullopt;
      ASSERT_TRUE(fork(name, {other, {{"new" + std::to_string(step % 3), 1}}, rule}));
      const test::Field field = model[other].now;
      model[name] = {field, field, model[name].version + 1};
    } else if (action < 17) {
      ASSERT_TRUE(remove(other));
      model.erase(other);
    } else if (action < 19) {
      restart();
    } else if (action < 30) {
      catalog_->shed(SIZE_MAX);
    } else {
      Modelled& grid = model[other];
      const Point at = random.cell(grid.now);
      const int cost = random.between(-1, 9);
      ASSERT_TRUE(edit(other, paint(at, cost < 0 ? "original" : std::to_string(cost))));
      grid.now[at] = cost < 0 ? grid.original[at] : cost;
      ++grid.version;
    }
    if (!model.contains(name)) continue;
    ASSERT_EQ(cells(name), model[name].now.costs) << "step " << step;
    ASSERT_EQ((*acquire(name))->version, model[name].version);
  }
}

}  // namespace
}  // namespace gridpath::service
