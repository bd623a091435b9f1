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

TEST(VisitMap, ForgetsOldVisitsWhenItsStampWrapsRound) {
  VisitMap visits;
  for (std::uint32_t round = 0; round < 140'000; ++round) {
    visits.reset();
    if (round != 0 && round % 65'535 > 2) continue;
    for (std::uint32_t cell = 0; cell < 9; ++cell) {
      if (cell % 3 != round % 65'535) continue;
      ASSERT_EQ(visits[cell].length, kNoCost);
      visits[cell].length = round;
    }
  }
}

}  // namespace
}  // namespace gridpath::test
