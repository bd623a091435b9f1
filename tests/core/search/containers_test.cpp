// The queue and tables under the searches.
#include <gtest/gtest.h>

#include <set>

#include "core/search/bucket_queue.hpp"
#include "core/search/target_area.hpp"
#include "core/search/visit_map.hpp"
#include "tests/support/fields.hpp"

namespace gridpath::test {
namespace {

TEST(TargetArea, ManyGoalsAnswerAsIfEachWereTried) {
  Random random(47);
  for (int round = 0; round < 200; ++round) {
    const int side = random.between(1, 300);
    const auto anywhere = [&] { return Point{random.between(0, side), random.between(0, side)}; };
    std::vector<Point> goals(random.between(17, 400));
    std::ranges::generate(goals, anywhere);
    const Target target{goals, random.between(0, 12), random.percent(50)};
    const Lattice lattice({}, side + 1, side + 1);
    const TargetArea area(lattice, target);
    for (int probe = 0; probe < 50; ++probe) {
      const Point p = anywhere() * (1 + probe % 2);
      std::int64_t nearest = INT64_MAX;
      bool in_range = false;
      for (const Point goal : goals) {
        const Point gap = goal - p;
        nearest = std::min<std::int64_t>(nearest, gap.x * gap.x + gap.y * gap.y);
        in_range |= std::abs(gap.x) <= target.range && std::abs(gap.y) <= target.range;
      }
      const std::int64_t remoteness = target.flee ? -nearest : nearest;
      ASSERT_EQ(area.contains(p), in_range != target.flee);
      ASSERT_EQ(area.remoteness(p), remoteness);
      ASSERT_EQ(area.remoteness(p, remoteness), remoteness);
      const std::int64_t better = remoteness - random.between(1, 50);
      ASSERT_GT(area.remoteness(p, better), better);
    }
  }
}

TEST(BucketQueue, GivesKeysInOrderForAnySpan) {
  Random random(31);
  BucketQueue<Cost> queue;
  for (const int span : {1, 7, 4093, 4094, 4095, 8188, 1'000'003, 2'000'000'000}) {
    std::multiset<Cost> expected{12'345};
    queue.reset(12'345, span);
    queue.push(12'345, 12'345);
    for (int step = 0; step < 6000 && !expected.empty(); ++step) {
      ASSERT_FALSE(queue.empty());
      const Cost key = queue.pop();
      ASSERT_EQ(key, *expected.begin());
      expected.erase(expected.begin());
      for (int more = random.between(step < 9 ? 1 : 0, step < 500 ? 3 : 2); more > 0; --more) {
        const Cost next = key + (random.percent(20) ? span : random.between(0, span));
        queue.push(next, next);
        expected.insert(next);
      }
    }
    EXPECT_EQ(queue.empty(), expected.empty());
  }
}

TEST(VisitMap, AcceptsShorterArrivalsAndEqualOnesFromNewDirections) {
  VisitMap visits;
  visits.reset();
  visits.reserve(5);
  EXPECT_TRUE(visits.improve(7, 10, 0));
  EXPECT_FALSE(visits.improve(7, 10, 0));
  EXPECT_TRUE(visits.improve(7, 10, 1));
  EXPECT_FALSE(visits.improve(7, 11, 2));
  EXPECT_TRUE(visits.improve(7, 9, 0));
  EXPECT_EQ(visits.length_to(7), 9);
}

TEST(VisitMap, ForgetsOldVisitsWhenItsStampWrapsRound) {
  VisitMap visits;
  for (std::uint32_t round = 0; round < 140'000; ++round) {
    visits.reset();
    visits.reserve(1);
    const std::uint32_t cell = round % 65'535;
    if (cell < 3) {
      ASSERT_TRUE(visits.improve(cell, round, 0));
    }
  }
}

}  // namespace
}  // namespace gridpath::test
