// The queue and tables under the searches.
#include <gtest/gtest.h>

#include <set>

#include "core/search/bucket_queue.hpp"
#include "core/search/visit_map.hpp"
#include "tests/support/fields.hpp"

namespace gridpath::test {
namespace {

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
