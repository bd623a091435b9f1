#include "server/runtime/memory_budget.hpp"

#include <gmock/gmock.h>

#include <thread>
#include <vector>

#include "core/grid/memory_meter.hpp"

namespace gridpath::service {
namespace {

// Earlier tests may have left scratch on this thread.
std::size_t limit_with_room(std::size_t bytes) { return MemoryBudget().used() + bytes; }

TEST(MemoryBudget, CountsReservationsAndMeteredMemoryTogether) {
  MemoryBudget budget(limit_with_room(1000));
  const MemoryCharge grid(MemoryUse::grids, 600);
  {
    const auto body = budget.reserve(400);
    ASSERT_TRUE(body);
    const auto one_more = budget.reserve(1);
    ASSERT_FALSE(one_more);
    EXPECT_EQ(one_more.error().code, Code::out_of_space);
    EXPECT_THAT(one_more.error().detail, testing::HasSubstr("--memory-limit"));
  }
  EXPECT_EQ(budget.available(), 400);
}

TEST(MemoryBudget, ShedsOnlyWhatIsMissingAndOnlyWhenThatCouldHelp) {
  MemoryBudget budget(limit_with_room(1000));
  MemoryCharge index(MemoryUse::indexes, 900);
  budget.set_shedder([&](std::size_t bytes) { index.set(index.bytes() - bytes); });
  EXPECT_TRUE(budget.make_room(100));
  EXPECT_FALSE(budget.reserve(budget.limit() + 1));
  EXPECT_EQ(index.bytes(), 900);
  EXPECT_TRUE(budget.reserve(300));
  EXPECT_EQ(index.bytes(), 700);
}

TEST(MemoryBudget, NeverGivesTheSameRoomToTwoThreads) {
  MemoryBudget budget(limit_with_room(1000));
  std::atomic<int> holders{0};
  std::atomic<bool> shared{false};
  std::vector<std::jthread> threads(4);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      for (int i = 0; i < 2000; ++i) {
        const auto room = budget.reserve(600);
        if (!room) continue;
        if (++holders > 1) shared = true;
        --holders;
      }
    });
  }
  threads.clear();
  EXPECT_FALSE(shared);
  EXPECT_EQ(budget.reserved(), 0);
}

}  // namespace
}  // namespace gridpath::service
