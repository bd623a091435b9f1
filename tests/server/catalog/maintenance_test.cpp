// Indexes, eviction, expiry and subscriptions.
#include "fixture.hpp"

namespace gridpath::service {
namespace {

using namespace std::chrono_literals;
using Kind = GridChange::Kind;

class Housekeeping : public CatalogTest {
 protected:
  std::string_view index_of(const std::string& name) {
    return catalog_->summarise(**acquire(name)).index;
  }

  // Builds start by asking for spare memory, so holding `builds_` holds them up.
  void gate_builds() {
    options_.spare_memory = [this] {
      const std::lock_guard lock(builds_);
      return SIZE_MAX;
    };
    restart();
  }

  void TearDown() override { catalog_.reset(); }

  std::mutex builds_;
  const PutOptions indexed_{.wait_for_index = true};
};

TEST_F(Housekeeping, AnUploadAnswersBeforeItsIndexAndForksShareThat) {
  gate_builds();
  std::unique_lock held(builds_);
  EXPECT_EQ(put("base", open_ground(9, 9), {})->summary.index, "building");
  EXPECT_EQ(fork("match", {"base"})->summary.index, "building");
  EXPECT_EQ(fork("plain", {"base"}, kUnindexed)->summary.index, "none");
  ASSERT_TRUE(remove("base"));
  held.unlock();
  EXPECT_TRUE((*acquire("match", {.index = true}))->indexed->own_indexes().index);
  EXPECT_FALSE((*acquire("plain", {.index = true}))->indexed->own_indexes().index);
  EXPECT_EQ(catalog_->counts().builds_finished, 1U);
}

TEST_F(Housekeeping, BuildsAreBoundedAndOutlastAnEditButNotTheirGrid) {
  gate_builds();
  const std::lock_guard held(builds_);
  for (const char* name : {"a", "b", "c", "d"}) ASSERT_TRUE(put(name, open_ground(9, 9), {}));
  ASSERT_TRUE(eventually([&] { return catalog_->counts().builds_running == 2; }));
  EXPECT_EQ(catalog_->counts().builds_waiting, 2U);

  const Pending<GridVersionPtr> waiter;
  catalog_->acquire("a", {.index = true}, waiter.done());
  EXPECT_FALSE(waiter.answered());
  EXPECT_EQ(edit("a", paint({0, 0}))->summary.index, "none");
  EXPECT_EQ((*waiter.get())->version, 2U);
  ASSERT_TRUE(remove("d"));
  EXPECT_EQ(catalog_->counts().builds_cancelled, 1U);
  EXPECT_EQ(catalog_->counts().builds_waiting, 1U);
}

TEST_F(Housekeeping, AnEditedGridIsIndexedOnceSearchesBreakEven) {
  ASSERT_EQ(put("base", open_ground(9, 9), indexed_)->summary.index, "ready");
  EXPECT_EQ(edit("base", paint({0, 0}, "open"))->summary.index, "ready");
  for (const char* name : {"quiet", "busy"}) {
    ASSERT_TRUE(fork(name, {"base"}) && edit(name, paint({4, 4})));
  }
  catalog_->pin("quiet")->indexed->lineage()->add_search_time(1us);
  catalog_->pin("busy")->indexed->lineage()->add_search_time(1h);
  EXPECT_TRUE(eventually([&] { return index_of("busy") == "ready"; }));
  EXPECT_EQ(index_of("quiet"), "none");
}

TEST_F(Housekeeping, NoRoomForAnIndexIsNotAFailure) {
  options_.spare_memory = [] { return std::size_t{0}; };
  restart();
  EXPECT_EQ(put("a", open_ground(9, 9), indexed_)->summary.index, "none");
}

TEST_F(Housekeeping, IndexesGoFirstAndThenTheLeastRecentlyUsedGrids) {
  for (const char* name : {"watched", "old", "new"}) ASSERT_TRUE(put(name, open_ground(64, 64)));
  ASSERT_TRUE(put("transient", open_ground(64, 64), {.settings = {.persist = false}}));
  ASSERT_TRUE(acquire("transient", {.index = true}));
  ASSERT_TRUE(eventually([&] { return catalog_->counts().builds_running == 0; }));
  const Subscription watch = catalog_->subscribe("watched", [](const GridChange&) {});

  EXPECT_GT(catalog_->shed(1), 0U);
  EXPECT_EQ(index_of("transient"), "none");
  EXPECT_EQ(catalog_->counts().evictions, 0U);
  EXPECT_GT(catalog_->shed(1), 0U);
  EXPECT_EQ(catalog_->pin("old"), nullptr);
  EXPECT_NE(catalog_->pin("new"), nullptr);
  catalog_->shed(SIZE_MAX);
  EXPECT_NE(catalog_->pin("watched"), nullptr);
  EXPECT_NE(catalog_->pin("transient"), nullptr);
  EXPECT_TRUE(acquire("old"));
}

TEST_F(Housekeeping, SheddingCanSpareWhatIsInUse) {
  ASSERT_TRUE(put("a", open_ground(64, 64), indexed_));
  EXPECT_EQ(catalog_->shed(SIZE_MAX, 1h), 0U);
  EXPECT_EQ(index_of("a"), "ready");
}

TEST_F(Housekeeping, WhatDoesNotFitIsRefusedAndStaysStored) {
  ASSERT_TRUE(put("stored", open_ground(9, 9)));
  options_.memory = &no_memory_;
  restart();
  ASSERT_TRUE(put("cached", open_ground(9, 9)));
  EXPECT_EQ(code_of(acquire("stored")), Code::out_of_space);
  EXPECT_EQ(code_of(edit("cached", paint({0, 0}))), Code::out_of_space);
  EXPECT_EQ(code_of(fork("match", {"cached"})), Code::out_of_space);
  EXPECT_EQ(list()->grids.size(), 2U);
}

TEST_F(Housekeeping, GridsExpireOnlyWhenUnused) {
  ASSERT_TRUE(put("busy", open_ground(1, 1), {.settings = {.ttl = 2s}}));
  ASSERT_TRUE(put("stored", open_ground(1, 1), {.settings = {.ttl = 2s}}));
  restart();
  ASSERT_TRUE(put("transient", open_ground(1, 1), {.settings = {.persist = false, .ttl = 2s}}));
  std::promise<Kind> ended;
  const Subscription watch = catalog_->subscribe(
      "transient", [&](const GridChange& change) { ended.set_value(change.kind); });
  ASSERT_TRUE(eventually([&] { return acquire("busy") && catalog_->counts().expiries == 2; }));
  EXPECT_EQ(ended.get_future().get(), Kind::expired);
  restart();
  EXPECT_EQ(list()->grids.at(0).name, "busy");
  EXPECT_TRUE(eventually([&] { return list()->grids.empty(); }));
}

TEST_F(Housekeeping, AUseIsRememberedThroughFailedRenewalsAndEviction) {
  ASSERT_TRUE(put("a", open_ground(9, 9), {.settings = {.index = false, .ttl = 3s}}));
  store_->down = true;
  ASSERT_TRUE(eventually([&] { return catalog_->pin("a") && (*store_->find("a"))->overdue; }));
  catalog_->shed(SIZE_MAX);
  ASSERT_EQ(catalog_->counts().evictions, 1U);
  store_->down = false;
  const auto record = [&] { return *store_->find("a"); };
  ASSERT_TRUE(eventually([&] {
    const auto now = record();
    return !now || !now->overdue;
  }));
  EXPECT_TRUE(record());
  EXPECT_TRUE(eventually([&] { return !record(); })) << "unused, it still expires";
}

TEST_F(Housekeeping, SubscribersHearOfEachChangeUntilTheyLeave) {
  ASSERT_TRUE(put("a", open_ground(2, 1)));
  std::vector<Kind> reported;
  Subscription watch =
      catalog_->subscribe("a", [&](const GridChange& change) { reported.push_back(change.kind); });
  ASSERT_TRUE(edit("a", paint({0, 0})) && put("a", open_ground(3, 1)) && remove("a"));
  watch.reset();
  ASSERT_TRUE(put("a", open_ground(2, 1)) && edit("a", paint({0, 0})));
  EXPECT_THAT(reported, testing::ElementsAre(Kind::edited, Kind::replaced, Kind::deleted));
}

}  // namespace
}  // namespace gridpath::service
