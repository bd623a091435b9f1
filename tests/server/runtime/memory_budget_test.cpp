// Who gets memory and who is refused. These tests allocate for real, but touch none of it.
#include "server/runtime/memory_budget.hpp"

#include <gmock/gmock.h>

#include <future>
#include <memory>
#include <thread>
#include <vector>

#include "core/grid/memory_meter.hpp"
#include "server/runtime/body.hpp"
#include "server/runtime/claim.hpp"

namespace gridpath::service {
namespace {

using Block = std::unique_ptr<char[]>;

constexpr std::size_t mebibytes(std::size_t count) { return count << 20; }

Block block_of(std::size_t bytes) { return std::make_unique_for_overwrite<char[]>(bytes); }

// As a grid is: counted, and metered too.
struct Kept {
  explicit Kept(std::size_t bytes) : block(block_of(bytes)), charge(MemoryUse::grids, bytes) {}

  Block block;
  MemoryCharge charge;
};

class Memory : public testing::Test {
 protected:
  // The code of the refusal, or nothing if `held_` now has the bytes.
  std::optional<Code> ask(std::size_t bytes, Purpose purpose = Purpose::query) {
    const auto refusal = Claim(budget_, purpose).run([&] { held_.push_back(block_of(bytes)); });
    return refusal ? std::optional(refusal->code) : std::nullopt;
  }

  MemoryBudget budget_{mebibytes(64)};
  std::vector<Block> held_;
};

TEST_F(Memory, CountsEveryAllocationUntilItIsFreed) {
  const std::size_t before = heap::counted();
  std::vector<Block> blocks(10'000);
  for (Block& block : blocks) block = block_of(1000);
  EXPECT_NEAR(heap::counted() - before, 10'000'000, 200'000);
  std::jthread([&] { blocks = std::vector<Block>(); }).join();
  EXPECT_NEAR(heap::counted(), before, 50'000);
}

TEST_F(Memory, WorkThatGrowsInSmallStepsIsStoppedAtTheLimitAndUnwound) {
  const std::size_t before = heap::counted();
  std::size_t peak = 0;
  const auto refusal = Claim(budget_, Purpose::query).run([&] {
    for (std::vector<Block> blocks;; peak = heap::counted()) blocks.push_back(block_of(4000));
  });
  ASSERT_TRUE(refusal);
  EXPECT_THAT(refusal->detail, testing::HasSubstr("--memory-limit"));
  EXPECT_NEAR(peak, budget_.limit(), 300'000);
  EXPECT_NEAR(heap::counted(), before, 50'000);
}

TEST_F(Memory, AFullServerRefusesLargeWorkAndServesSmall) {
  ASSERT_EQ(ask(budget_.available() - 100'000), std::nullopt);
  EXPECT_EQ(ask(mebibytes(4)), Code::overloaded);
  EXPECT_EQ(ask(mebibytes(1), Purpose::spare), Code::out_of_space);
  EXPECT_EQ(ask(mebibytes(1)), std::nullopt);
  EXPECT_FALSE(budget_.check_room_to_keep(10'000, Purpose::grid));

  // However many middling requests there are, they leave some of the reserve to smaller ones.
  while (!ask(500'000)) {
  }
  EXPECT_EQ(ask(100'000), std::nullopt);
  EXPECT_LE(heap::counted(), mebibytes(64 + 8 + 8));
}

TEST_F(Memory, WhatWouldNotFitAloneIsNotToldToTryAgain) {
  const Kept grid(mebibytes(40));
  EXPECT_EQ(ask(mebibytes(30)), Code::out_of_space);
}

TEST_F(Memory, WhatIsKeptNeverEntersTheReserve) {
  const Kept grid(budget_.limit());
  EXPECT_TRUE(budget_.check_room_to_keep(1000, Purpose::grid));
}

TEST_F(Memory, AQueryPushesOutGridsInUseOnlyForItsQuarter) {
  std::vector<std::unique_ptr<Kept>> grids;
  while (grids.size() < 60) grids.push_back(std::make_unique<Kept>(mebibytes(1)));
  budget_.set_shedder([&](std::size_t bytes, std::size_t in_use) {
    grids.resize(grids.size() - (std::min(bytes, in_use) >> 20));
  });

  EXPECT_EQ(ask(mebibytes(65)), Code::out_of_space);
  EXPECT_EQ(grids.size(), 60) << "nothing is shed for what could never fit";
  EXPECT_EQ(ask(mebibytes(30)), Code::out_of_space);
  EXPECT_EQ(grids.size(), 48);
  EXPECT_EQ(ask(mebibytes(30), Purpose::grid), std::nullopt);
  EXPECT_THAT(grids.size(), testing::AllOf(testing::Ge(31), testing::Le(33)));
}

TEST_F(Memory, NeverGivesTheSameRoomToTwoThreads) {
  std::atomic<int> holders{0};
  std::atomic<int> given{0};
  std::atomic<bool> shared{false};
  std::vector<std::jthread> threads(4);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      for (int i = 0; i < 2000; ++i) {
        if (!budget_.take({mebibytes(40), mebibytes(40)})) continue;
        ++given;
        if (++holders > 1) shared = true;
        --holders;
        heap::add(-static_cast<std::ptrdiff_t>(mebibytes(40)));
      }
    });
  }
  threads.clear();
  EXPECT_GT(given, 0);
  EXPECT_FALSE(shared);
}

TEST_F(Memory, TheLargestNeedWaitsForRoomAndOthersDoNot) {
  const auto patience = std::chrono::steady_clock::now() + std::chrono::hours(1);
  ASSERT_EQ(ask(mebibytes(40)), std::nullopt);
  const auto take = [&](std::size_t bytes) {
    return budget_.take_in_allocator({bytes, bytes}, patience);
  };
  auto smaller = std::async(std::launch::async, take, mebibytes(30));
  auto larger = std::async(std::launch::async, [&] {
    while (!take(mebibytes(50))) {
    }
  });
  EXPECT_FALSE(smaller.get());
  EXPECT_EQ(ask(mebibytes(15)), Code::overloaded) << "what is free is held for the one that waits";
  EXPECT_EQ(ask(100'000), std::nullopt);
  held_.clear();
  larger.get();
  heap::add(-static_cast<std::ptrdiff_t>(mebibytes(50)));
}

TEST_F(Memory, AHandOverIsNotRefused) {
  EXPECT_FALSE(Claim(budget_, Purpose::query).run([&] {
    const heap::Unrefused whole;
    held_.push_back(block_of(mebibytes(100)));
  }));
  EXPECT_GT(heap::counted(), mebibytes(100));
}

TEST_F(Memory, ABodyCountsForAsLongAsItLives) {
  const std::size_t before = heap::counted();
  Body body;
  EXPECT_FALSE(body.reserve(mebibytes(65), 0, budget_, Purpose::query));
  ASSERT_TRUE(body.reserve(mebibytes(5), 0, budget_, Purpose::query));
  EXPECT_NEAR(heap::counted(), before + mebibytes(5), 50'000);
  body = {};
  EXPECT_NEAR(heap::counted(), before, 50'000);
}

}  // namespace
}  // namespace gridpath::service
