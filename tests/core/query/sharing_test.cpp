// What threads share: the cache and a snapshot's indexes.
#include <atomic>
#include <mutex>
#include <thread>

#include "world.hpp"

namespace gridpath::test {
namespace {

TEST(QueryCache, DropsTheLeastRecentlyUsedToStayInBounds) {
  QueryCache cache(25'000);
  const auto put = [&](const char* key, std::size_t bytes) {
    return cache.put(key, std::make_shared<int>(1), bytes);
  };
  put("a", 10'000);
  put("b", 10'000);
  put("b", 10'000);
  EXPECT_TRUE(cache.find<int>("a"));
  put("c", 10'000);
  EXPECT_FALSE(put("huge", 30'000));
  EXPECT_TRUE(cache.find<int>("a"));
  EXPECT_FALSE(cache.find<int>("b"));
  EXPECT_TRUE(cache.find<int>("c"));
  EXPECT_LE(cache.bytes(), 25'000);
}

TEST(QueryCache, GivesItsMemoryBackWhenCleared) {
  const IndexedGrid indexed(open_grid(100, 100));
  QueryCache cache(1 << 20);
  const std::size_t before = live_bytes(MemoryUse::caches);
  ASSERT_TRUE(
      flow_field(indexed, {.goals = {Point{}}, .movement = {.size = 2}}, {.cache = &cache}));
  EXPECT_GT(live_bytes(MemoryUse::caches), before + 20'000);
  cache.clear();
  EXPECT_EQ(live_bytes(MemoryUse::caches), before);
}

TEST(DerivedGrids, AreNotBegunWithoutTheTimeButAreUsedOnceMade) {
  const IndexedGrid indexed(open_grid(1200, 1200));
  QueryCache cache(64 << 20);
  int underived = 0;
  const std::function<void(const GridPtr&, const Movement&)> count = [&](auto&&...) {
    ++underived;
  };
  const QueryContext context{.cache = &cache, .on_underived = &count};
  PathQuery query{.goal = Point{2, 0}, .movement = {.size = 3}, .timeout_ms = 0};
  EXPECT_EQ(find_path(indexed, query, context)->reason, PathReason::timeout);
  EXPECT_EQ(underived, 1);

  const QueryContext late{{std::chrono::steady_clock::now()}, &cache};
  const NearestQuery walled{.movement = {.costs = {{".", kWall}}}};
  EXPECT_EQ(nearest_open(indexed, walled, late).error().kind, ErrorKind::timeout);
  EXPECT_EQ(cache.bytes(), 0);

  ASSERT_TRUE(nearest_open(indexed, {.movement = query.movement}, context));
  EXPECT_EQ(find_path(indexed, query, context)->status, PathStatus::found);
}

TEST(IndexedGrid, LetsGoOfADroppedIndexOnceQueriesAreDoneWithIt) {
  const IndexedGrid indexed(open_grid(8, 8));
  indexed.build_indexes();
  auto held = indexed.view();
  indexed.drop_indexes();
  EXPECT_FALSE(indexed.view());
  EXPECT_EQ(units(held->index()->cost({0, 0}, {7, 7})), 14);
  held.reset();
  EXPECT_EQ(indexed.grid_ptr().use_count(), 1);  // An index keeps its grid.
}

TEST(IndexedGrid, AnswersRightlyWhileVersionsIndexesAndCachesComeAndGo) {
  World writer(3, 30);
  QueryCache cache(100'000);
  std::mutex mutex;
  IndexedGridPtr current = writer.indexed;
  std::atomic<int> reading = 3;

  const auto read = [&](int seed) {
    Random random(seed);
    for (int round = 0; round < 150; ++round) {
      const IndexedGridPtr indexed = [&] {
        const std::scoped_lock lock(mutex);
        return current;
      }();
      const Field plain = field_of(indexed->grid());
      const Point start = random.cell(plain);
      const Point goal = random.cell(plain);
      const Movement movement{.size = random.between(1, 2)};
      const Field field = unit_field(indexed->grid(), movement);
      const double expected =
          reference::cheapest_cost(field, indexed->grid().diagonal(), start, goal);

      const QueryContext context{.cache = &cache};
      const auto path =
          find_path(*indexed, {.start = start, .goal = goal, .movement = movement}, context);
      EXPECT_PRED2(same_cost, units(path->cost), expected);
      const auto flow = flow_field(*indexed, {{goal}, {}, true, movement}, context);
      EXPECT_PRED2(same_cost, units(flow->distances[field.index(start)]), expected);
    }
    --reading;
  };
  std::vector<std::jthread> readers;
  readers.reserve(3);
  for (int seed = 0; seed < 3; ++seed) readers.emplace_back(read, seed);

  while (reading > 0) {
    const Indexes built = writer.random.percent(30) ? writer.indexed->build_indexes() : Indexes{};
    for (int flips = 0; flips < 21 && !built.empty(); ++flips) {
      flips % 2 == 0 ? writer.indexed->attach(built) : writer.indexed->drop_indexes();
      std::this_thread::yield();
    }
    if (writer.random.percent(20)) cache.clear();
    writer.edit();
    const std::lock_guard lock(mutex);
    current = writer.indexed;
  }
}

}  // namespace
}  // namespace gridpath::test
