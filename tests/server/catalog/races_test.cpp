// Writers, readers and replicas at once, and stores that stall or fail.
#include <map>

#include "fixture.hpp"

namespace gridpath::service {
namespace {

using testing::ElementsAre;
using Races = CatalogTest;

EditRequest tower(Point at, Point from, Point to) {
  EditRequest request = paint(at);
  request.guard = [from, to](const GridPtr& grid, const QueryContext&) {
    return grid->connected(from, to, Diagonal::never) ? std::nullopt
                                                      : std::optional(Error{Code::would_block, ""});
  };
  return request;
}

TEST_F(Races, OfTwoTowersThatSealALaneOneIsBuilt) {
  store_->is_shared = true;
  Catalog replica(store_, options_);
  for (int round = 0; round < 100; ++round) {
    ASSERT_TRUE(put("lane", open_ground(3, 2)));
    const auto first = begin_edit("lane", tower({1, 0}, {0, 0}, {2, 0}));
    const auto second =
        begin_edit("lane", tower({1, 1}, {0, 0}, {2, 0}), round % 2 == 0 ? &replica : nullptr);
    EXPECT_THAT((std::vector{code_of(first.get()), code_of(second.get())}),
                testing::UnorderedElementsAre(std::nullopt, Code::would_block));
  }
}

TEST_F(Races, EveryPinIsRightForTheVersionThatItNames) {
  constexpr int kSide = 12;
  options_.compact_after = 5;
  restart();
  ASSERT_TRUE(put("a", open_ground(kSide, kSide), {}));
  std::mutex mutex;
  std::map<std::uint64_t, Point> towers;
  std::map<std::uint64_t, std::vector<GridVersionPtr>> seen;
  std::atomic<int> writers = 3;

  const auto write = [&](int first) {
    for (int cell = first; cell < kSide * kSide; cell += 3) {
      const Point at{cell % kSide, cell / kSide};
      const auto built = edit("a", tower(at, {0, 0}, {kSide - 1, kSide - 1}));
      const std::lock_guard lock(mutex);
      EXPECT_TRUE(built ? towers.emplace(built->summary.version, at).second
                        : built.error().code == Code::would_block);
    }
    --writers;
  };
  const auto read = [&](bool evicting) {
    for (std::uint64_t last = 0; writers > 0; std::this_thread::yield()) {
      if (evicting) catalog_->shed(SIZE_MAX);
      const GridVersionPtr grid = *acquire("a");
      EXPECT_GE(grid->version, std::exchange(last, grid->version));
      const std::lock_guard lock(mutex);
      if (seen[grid->version].size() < 3) seen[grid->version].push_back(grid);
    }
  };
  {
    std::vector<std::jthread> threads;
    for (const bool evicting : {false, true}) threads.emplace_back(read, evicting);
    for (const int first : {0, 1, 2}) threads.emplace_back(write, first);
  }

  restart();
  seen[towers.size() + 1].push_back(*acquire("a"));
  test::Field field = test::field_of(*open_ground(kSide, kSide));
  for (std::uint64_t version = 1; version <= towers.size() + 1; ++version) {
    if (version > 1) field[towers.at(version)] = 0;
    for (const GridVersionPtr& grid : seen[version])
      EXPECT_EQ(test::field_of(grid->grid()).costs, field.costs);
  }
  EXPECT_NE(reference::cheapest_cost(field, Diagonal::never, {0, 0}, {kSide - 1, kSide - 1}),
            reference::kUnreachable);
}

TEST_F(Races, ReadersGoOnAndEditsGatherWhileACommitWaits) {
  ASSERT_TRUE(put("a", open_ground(32, 1)));
  const int before = store_->commits_begun;
  std::unique_lock stalled(store_->gate);
  std::vector edits{begin_edit("a", paint({0, 0}))};
  ASSERT_TRUE(eventually([&] { return store_->commits_begun > before; }));
  for (int x = 1; x < 32; ++x) edits.push_back(begin_edit("a", paint({x, 0})));

  EditRequest preview = paint({0, 0});
  preview.dry_run = true;
  EXPECT_EQ(edit("a", preview)->changed, 1U);
  EXPECT_EQ((*acquire("a"))->version, 1U);
  EXPECT_FALSE(edits[0].answered());

  stalled.unlock();
  for (std::size_t i = 0; i < edits.size(); ++i) EXPECT_EQ(edits[i].get()->summary.version, i + 2);
  EXPECT_EQ(store_->commits_begun - before, 2);
}

TEST_F(Races, AForkOntoItselfKeepsTheEditsAheadOfIt) {
  ASSERT_TRUE(put("a", open_ground(2, 1)));
  std::unique_lock stalled(store_->gate);
  const auto built = begin_edit("a", paint({0, 0}));
  const Pending<PutResult> forked;
  catalog_->fork("a", {.from = "a"}, {}, forked.done());
  stalled.unlock();

  EXPECT_EQ(built.get()->summary.version, 2U);
  EXPECT_EQ(forked.get()->summary.version, 3U);
  restart();
  EXPECT_THAT(cells("a"), ElementsAre(0, 1));
}

TEST_F(Races, AFailedCommitPublishesNothing) {
  ASSERT_TRUE(put("a", open_ground(2, 1)));
  store_->down = true;
  EXPECT_EQ(code_of(edit("a", paint({0, 0}))), Code::store_unavailable);
  EXPECT_EQ(code_of(put("a", open_ground(9, 9))), Code::store_unavailable);
  EXPECT_EQ(code_of(remove("a")), Code::store_unavailable);
  EXPECT_THAT(cells("a"), ElementsAre(1, 1));
  store_->down = false;
  EXPECT_EQ(edit("a", paint({0, 0}))->summary.version, 2U);
}

TEST_F(Races, AnUploadThatFillsTheDiskFailsAlone) {
  ASSERT_TRUE(put("a", open_ground(1, 1)));
  store_->full_for_uploads = true;
  for (int round = 0; round < 20; ++round) {
    const Pending<PutResult> upload;
    catalog_->put("b", open_ground(1, 1), {}, upload.done());
    EXPECT_TRUE(edit("a", paint({0, 0})));
    EXPECT_EQ(code_of(upload.get()), Code::out_of_space);
  }
}

TEST_F(Races, MinVersionWaitsForAnEditOrGivesUp) {
  ASSERT_TRUE(put("a", open_ground(2, 1)));
  EXPECT_EQ(code_of(acquire("a", {.min_version = 2})), Code::version_not_reached);

  options_.min_version_wait = std::chrono::hours(1);
  restart();
  const Pending<GridVersionPtr> reached;
  const Pending<GridVersionPtr> unreached;
  catalog_->acquire("a", {.min_version = 3}, reached.done());
  catalog_->acquire("a", {.min_version = 4}, unreached.done());
  ASSERT_TRUE(edit("a", paint({0, 0})) && edit("a", paint({1, 0})));
  EXPECT_EQ((*reached.get())->version, 3U);
  catalog_->begin_shutdown();
  EXPECT_EQ(code_of(unreached.get()), Code::version_not_reached);
}

TEST_F(Races, AReplicaCatchesUpWithoutBeingTold) {
  store_->is_shared = true;
  Catalog replica(store_, options_);
  ASSERT_TRUE(put("a", open_ground(3, 1)));
  ASSERT_TRUE(begin_edit("a", paint({0, 0}), &replica).get());
  EXPECT_EQ((*acquire("a", {.min_version = 2}))->version, 2U);
  ASSERT_TRUE(begin_edit("a", paint({1, 0}), &replica).get());
  EXPECT_TRUE(eventually([&] { return catalog_->pin("a")->version == 3; }));
  EXPECT_EQ(code_of(put("b", open_ground(1, 1), {.settings = {.persist = false}})),
            Code::unsupported);
}

TEST_F(Races, StoppingAnswersEveryWrite) {
  ASSERT_TRUE(put("a", open_ground(99, 1)));
  std::vector<Pending<EditResult>> edits(99);
  for (int x = 0; x < 99; ++x) edits[x] = begin_edit("a", paint({x, 0}));
  catalog_->stop();
  for (const auto& each : edits) EXPECT_TRUE(each.answered() && each.get());
  EXPECT_EQ(code_of(edit("a", paint({0, 0}))), Code::overloaded);
  EXPECT_EQ(code_of(list()), Code::overloaded);
}

}  // namespace
}  // namespace gridpath::service
