// Past versions and their changes: from memory, from the store, and on a replica.
#include "../store/random_world.hpp"
#include "fixture.hpp"
#include "server/runtime/heap.hpp"

namespace gridpath::service {
namespace {

using test::stored::describe;

class Past : public CatalogTest {
 protected:
  static Result<GridVersionPtr> at(Catalog& catalog, const std::string& name,
                                   std::uint64_t version) {
    const Pending<GridVersionPtr> answer;
    catalog.acquire(name, {.latest = true, .at_version = version}, answer.done());
    return answer.get();
  }
  Result<GridVersionPtr> at(std::uint64_t version) { return at(*catalog_, "a", version); }

  Result<ChangePage> changes_after(std::uint64_t version) {
    const Pending<ChangePage> answer;
    catalog_->changes(*acquire("a"), {version, 1000, SIZE_MAX}, answer.done());
    return answer.get();
  }

  void paint_cells(int count) {
    for (int x = 0; x < count; ++x) ASSERT_TRUE(edit("a", paint({x, 0})));
  }

  // A replacement, a return to a past version, or edits of which most share an entry of the log.
  void change_at_random(const PutOptions& options, test::Random& random) {
    if (truth_.empty() || random.percent(10)) {
      ASSERT_TRUE(put("a", truth_.emplace_back(test::stored::random_world(random)), options));
    } else if (random.percent(10)) {
      const int version = random.between(oldest(), std::ssize(truth_));
      truth_.push_back(truth_[version - 1]);
      ASSERT_TRUE(fork("a", {.from = "a", .at_version = version}, options));
    } else {
      std::vector<Pending<EditResult>> answers;
      std::unique_lock held(store_->gate);
      for (int left = random.between(1, 6); left > 0; --left) {
        const EditList list = test::stored::random_edits(random, *truth_.back());
        truth_.push_back(apply_edits(*truth_.back(), *truth_.back(), list)->grid);
        answers.push_back(begin_edit("a", {.edits = list}));
      }
      held.unlock();
      for (const Pending<EditResult>& answer : answers) ASSERT_TRUE(answer.get());
    }
  }

  int oldest() const { return std::max<int>(1, std::ssize(truth_) - kKept); }

  void expect_as_it_was(Catalog& catalog, int version) {
    const Result<GridVersionPtr> past = at(catalog, "a", version);
    ASSERT_TRUE(past) << past.error().detail;
    EXPECT_EQ(describe((*past)->grid()), describe(*truth_[version - 1])) << "version " << version;
  }

  static constexpr int kKept = 25;
  std::vector<GridPtr> truth_;  // From version 1.
};

TEST_F(Past, IsAsItWasThroughGroupsReplacementsCompactionAndEviction) {
  options_.compact_after = 3;
  options_.past_memory = 0;
  store_->is_shared = true;
  restart();
  Catalog replica(store_, options_);
  test::Random random(1);
  for (int round = 0; round < 200; ++round) {
    change_at_random({.settings = {.index = false, .history = kKept}}, random);
    if (random.percent(10)) catalog_->shed(SIZE_MAX);
    for (int left = 3; left > 0; --left) {
      expect_as_it_was(random.percent(20) ? replica : *catalog_,
                       random.between(std::max<int>(oldest(), std::ssize(truth_) - 9 * left),
                                      std::ssize(truth_)));
    }
    EXPECT_EQ(code_of(at(oldest() - 1)), Code::version_gone);
    EXPECT_EQ(code_of(at(truth_.size() + 1)), Code::version_not_reached);
  }
  for (const Catalog* each : {catalog_.get(), &replica}) {
    EXPECT_GT(each->counts().versions_undone, 0U);
    EXPECT_GT(each->counts().versions_replayed, 0U);
  }
}

TEST_F(Past, OfAGridThatIsNotStoredIsKeptInMemory) {
  test::Random random(2);
  for (int round = 0; round < 60; ++round) {
    change_at_random({.settings = {.persist = false, .index = false, .history = kKept}}, random);
    expect_as_it_was(*catalog_, oldest());
  }
  catalog_->shed(SIZE_MAX);
  EXPECT_EQ(catalog_->summarise(**acquire("a")).oldest_version, truth_.size());
  EXPECT_EQ(code_of(at(truth_.size() - 1)), Code::version_gone);
}

TEST_F(Past, RecentVersionsAndChangesNeedNoStore) {
  ASSERT_TRUE(put("a", open_ground(100, 1)));
  paint_cells(100);
  store_->down = true;
  EXPECT_EQ((*at(37))->grid().open_cells(), 64U);
  EXPECT_EQ(changes_after(37)->changes.size(), 64U);
  EXPECT_EQ(code_of(at(36)), Code::store_unavailable);
  EXPECT_EQ(code_of(changes_after(36)), Code::store_unavailable);
  store_->down = false;
  EXPECT_EQ((*at(36))->grid().open_cells(), 65U);
  EXPECT_EQ(changes_after(36)->changes.front()->body, R"({"edits":[{"at":[35,0],"to":"#"}]})");
}

TEST_F(Past, AVersionIsMadeOnceForAllWhoAsk) {
  ASSERT_TRUE(put("a", open_ground(9, 1)));
  paint_cells(3);
  restart();
  const std::vector<Pending<GridVersionPtr>> answers(8);
  for (const auto& answer : answers) catalog_->acquire("a", {.at_version = 2}, answer.done());
  for (const auto& answer : answers) EXPECT_EQ((*answer.get())->indexed, (*at(2))->indexed);
  EXPECT_EQ(catalog_->counts().versions_replayed, 1U);
}

TEST_F(Past, InDemandIsKeptAsItIsSuperseded) {
  ASSERT_TRUE(put("a", open_ground(100, 1)));
  ASSERT_TRUE(at(1));
  paint_cells(50);
  EXPECT_EQ((*at(19))->grid().open_cells(), 82U);
  EXPECT_EQ(catalog_->counts().versions_undone, 0U);
  EXPECT_EQ((*at(18))->grid().open_cells(), 83U);
  EXPECT_EQ(catalog_->counts().versions_undone, 1U);
}

TEST_F(Past, LeavesTheCacheWithItsGridOrWhenMemoryIsShort) {
  ASSERT_TRUE(put("a", open_ground(9, 1)));
  paint_cells(3);
  ASSERT_TRUE(at(2) && at(3));
  EXPECT_EQ(catalog_->counts().cached_past_versions, 2U);
  catalog_->shed(1, std::chrono::hours(1));
  EXPECT_EQ(catalog_->counts().cached_past_versions, 0U);
  ASSERT_TRUE(at(2) && remove("a"));
  EXPECT_EQ(catalog_->counts().cached_past_versions, 0U);
}

TEST_F(Past, IsNotMadeForThoseWhoseTimeHasRunOut) {
  ASSERT_TRUE(put("a", open_ground(9, 1)));
  paint_cells(3);
  const Deadline passed{std::chrono::steady_clock::now() - std::chrono::seconds(1)};
  EXPECT_EQ(code_of(acquire("a", {.at_version = 2, .deadline = passed})), Code::timeout);
  EXPECT_TRUE(at(2));
}

TEST_F(Past, ThatDoesNotFitInMemoryIsRefused) {
  constexpr int kSide = 2048;
  MemoryBudget little(heap::counted() + (std::size_t{4} << 20));
  ASSERT_TRUE(put("a", *Grid::create({kSide, kSide, Diagonal::never, Legend(),
                                      std::vector<TerrainId>(std::size_t{kSide} * kSide)})));
  ASSERT_TRUE(put("a", open_ground(9, 1)));
  options_.memory = &little;
  restart();
  EXPECT_EQ(code_of(at(1)), Code::out_of_space);
  EXPECT_TRUE(at(2));
  catalog_.reset();
}

TEST_F(Past, DamageToItSparesThePresent) {
  ASSERT_TRUE(put("a", open_ground(9, 1)));
  paint_cells(3);
  restart();
  ASSERT_TRUE(acquire("a"));
  store_->damage = [](store::Contents& contents) { contents.log.erase(contents.log.begin()); };
  EXPECT_EQ(code_of(at(3)), Code::grid_damaged);
  EXPECT_TRUE(at(4));
}

}  // namespace
}  // namespace gridpath::service
