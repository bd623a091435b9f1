#include "server/runtime/search_pool.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <future>
#include <latch>
#include <optional>
#include <stdexcept>
#include <string>

namespace gridpath::service {
namespace {

class SearchPoolTest : public testing::Test {
 protected:
  ~SearchPoolTest() override {
    release_workers();
    if (pool_) pool_->stop();
  }

  SearchPool& start(const SearchPool::Options& options) { return pool_.emplace(options); }

  // Returns once each general worker is held by a job, so that later jobs have to queue.
  void hold_workers() {
    for (unsigned i = 0; i < pool_->threads(); ++i) {
      ASSERT_TRUE(pool_->submit(newcomer(), Lane::heavy, [this] {
        ++held_;
        released_.wait(false);
      }));
      while (held_ <= i) std::this_thread::yield();
    }
  }

  void release_workers() {
    released_ = true;
    released_.notify_all();
  }

  void finish() {
    release_workers();
    while (pool_->queued(Lane::heavy) + pool_->queued(Lane::quick) > 0 || pool_->running() > 0) {
      std::this_thread::yield();
    }
  }

  static std::shared_ptr<Client> newcomer() { return std::make_shared<Client>(); }

  // A job that writes its mark. For one worker only.
  std::function<void()> marking(char mark) {
    return [this, mark] { order_ += mark; };
  }

  std::optional<SearchPool> pool_;
  std::atomic<unsigned> held_{0};
  std::atomic<bool> released_{false};
  std::string order_;
};

TEST_F(SearchPoolTest, RunsQuickWorkWhileEveryWorkerIsOnLongWork) {
  SearchPool& pool = start({.threads = 2});
  hold_workers();
  std::promise<void> ran;
  ASSERT_TRUE(pool.submit(newcomer(), Lane::quick, [&] { ran.set_value(); }));
  EXPECT_EQ(ran.get_future().wait_for(std::chrono::minutes(1)), std::future_status::ready);
  finish();
}

TEST_F(SearchPoolTest, RefusesWorkPastTheBoundAndTakesItAgainLater) {
  SearchPool& pool = start({.threads = 1, .max_queue = 3});
  hold_workers();
  for (int i = 0; i < 3; ++i) EXPECT_TRUE(pool.submit(newcomer(), Lane::heavy, marking('a')));
  EXPECT_FALSE(pool.submit(newcomer(), Lane::heavy, marking('x')));
  finish();
  EXPECT_TRUE(pool.submit(newcomer(), Lane::heavy, marking('b')));
  finish();
  EXPECT_EQ(order_, "aaab");
}

TEST_F(SearchPoolTest, AJobHandsItsPlaceToItsNextStepThoughNewcomersHaveFilledTheLane) {
  SearchPool& pool = start({.threads = 1, .max_queue = 2});
  const auto client = newcomer();
  ASSERT_TRUE(pool.submit(client, Lane::heavy, [&] {
    for (int i = 0; i < 2; ++i) EXPECT_TRUE(pool.submit(newcomer(), Lane::heavy, marking('n')));
    EXPECT_FALSE(pool.submit(newcomer(), Lane::heavy, marking('x')));
    EXPECT_TRUE(pool.submit(client, Lane::heavy, marking('2')));
    EXPECT_FALSE(pool.submit(client, Lane::heavy, marking('x')));
  }));
  finish();
  EXPECT_THAT(order_, testing::UnorderedElementsAre('n', 'n', '2'));
}

TEST_F(SearchPoolTest, AJobHoldsNoPlaceInTheOtherLane) {
  SearchPool& pool = start({.threads = 1, .max_queue = 1});
  hold_workers();
  ASSERT_TRUE(pool.submit(newcomer(), Lane::heavy, marking('n')));
  const auto client = newcomer();
  std::promise<bool> taken;
  ASSERT_TRUE(pool.submit(client, Lane::quick, [&] {
    taken.set_value(pool.submit(client, Lane::heavy, marking('x')));
  }));
  EXPECT_FALSE(taken.get_future().get());
  finish();
}

TEST_F(SearchPoolTest, OneClientsFloodNeitherFillsTheQueueNorGoesFirst) {
  SearchPool& pool = start({.threads = 1, .max_queue = 20});
  hold_workers();
  const auto flooder = newcomer();
  while (pool.submit(flooder, Lane::heavy, marking('f'))) {
  }
  EXPECT_TRUE(pool.submit(newcomer(), Lane::heavy, marking('s')));
  finish();
  EXPECT_EQ(order_, "fsfffffffff");
}

TEST_F(SearchPoolTest, AClientThatHasHadALongTurnIsNotStarvedByEndlessNewcomers) {
  SearchPool& pool = start({.threads = 1});
  const auto regular = newcomer();
  constexpr int kNewcomers = 50'000;
  int served = 0;
  int served_before_regular = kNewcomers;
  const std::function<void()> pass_it_on = [&] {
    std::this_thread::sleep_for(std::chrono::microseconds(200));
    if (served == 0) {
      EXPECT_TRUE(pool.submit(regular, Lane::heavy, [&] { served_before_regular = served; }));
    }
    if (++served < kNewcomers && served_before_regular == kNewcomers) {
      EXPECT_TRUE(pool.submit(newcomer(), Lane::heavy, pass_it_on));
    }
  };
  ASSERT_TRUE(pool.submit(regular, Lane::heavy, [&] {
    for (int i = 0; i < 2; ++i) EXPECT_TRUE(pool.submit(newcomer(), Lane::heavy, pass_it_on));
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }));
  finish();
  EXPECT_LT(served_before_regular, kNewcomers);
}

TEST_F(SearchPoolTest, RefusesWorkThatWouldWaitTooLongBehindACrowd) {
  SearchPool& pool = start({.threads = 1, .max_wait = std::chrono::milliseconds(0)});
  hold_workers();
  std::size_t taken = 0;
  while (pool.submit(newcomer(), Lane::heavy, marking('a'))) ++taken;
  EXPECT_THAT(taken, testing::AllOf(testing::Ge(8), testing::Le(64)));
}

TEST_F(SearchPoolTest, OthersGetATurnBetweenThePartsOfABatch) {
  SearchPool& pool = start({.threads = 1});
  hold_workers();
  const auto part = [this](std::size_t) { order_ += 'b'; };
  ASSERT_TRUE(pool.spread(newcomer(), Lane::heavy, 5, part, marking('!')));
  ASSERT_TRUE(pool.submit(newcomer(), Lane::heavy, marking('s')));
  finish();
  EXPECT_EQ(order_, "bsbbbb!");
}

TEST_F(SearchPoolTest, SpreadsPartsOverAllWorkersInEitherLane) {
  SearchPool& pool = start({.threads = 3});
  for (const Lane lane : {Lane::heavy, Lane::quick}) {
    std::latch together(3);
    bool done = false;
    const auto part = [&](std::size_t) { together.arrive_and_wait(); };
    ASSERT_TRUE(pool.spread(newcomer(), lane, 3, part, [&] { done = true; }));
    finish();
    EXPECT_TRUE(done);
  }
}

TEST_F(SearchPoolTest, DropsAndFreesTheWorkOfAClientThatHasGone) {
  SearchPool& pool = start({.threads = 1});
  hold_workers();
  const auto leaver = newcomer();
  const auto part = [this, leaver](std::size_t) { order_ += 'x'; };
  ASSERT_TRUE(pool.spread(leaver, Lane::heavy, 100, part, marking('!')));
  ASSERT_TRUE(pool.submit(newcomer(), Lane::heavy, marking('s')));
  leaver->gone = true;
  finish();
  EXPECT_EQ(order_, "s");
  EXPECT_EQ(leaver.use_count(), 2);  // Here, and in `part`.
}

TEST_F(SearchPoolTest, SurvivesAJobThatThrows) {
  SearchPool& pool = start({.threads = 1});
  const auto part = [](std::size_t) { throw std::runtime_error("thrown on purpose"); };
  ASSERT_TRUE(pool.spread(newcomer(), Lane::heavy, 2, part, marking('!')));
  finish();
  EXPECT_EQ(order_, "!");
}

TEST_F(SearchPoolTest, FinishesAnEmptyBatchAndRefusesWorkOnceStopped) {
  SearchPool& pool = start({.threads = 1});
  ASSERT_TRUE(pool.spread(newcomer(), Lane::heavy, 0, nullptr, marking('!')));
  finish();
  pool.stop();
  EXPECT_FALSE(pool.submit(newcomer(), Lane::quick, marking('x')));
  EXPECT_EQ(order_, "!");
}

TEST_F(SearchPoolTest, RunsEveryPartOnceWhenManyThreadsSubmit) {
  constexpr int kSubmitters = 4;
  constexpr int kJobs = 300;
  constexpr std::size_t kParts = 5;
  SearchPool& pool = start({.threads = 3, .max_queue = 16});
  std::atomic<int> whole_jobs{0};
  const auto submit_all = [&] {
    const auto client = newcomer();
    for (int job = 0; job < kJobs; ++job) {
      // Plain ints: `done` must see what each part wrote, which ThreadSanitizer checks.
      const auto runs = std::make_shared<std::vector<int>>(kParts);
      const auto part = [runs](std::size_t i) { ++(*runs)[i]; };
      const auto done = [&, runs] { whole_jobs += std::ranges::count(*runs, 1) == kParts; };
      const Lane lane = job % 2 == 0 ? Lane::quick : Lane::heavy;
      while (!pool.spread(client, lane, kParts, part, done)) std::this_thread::yield();
    }
  };
  std::vector<std::jthread> submitters(kSubmitters);
  for (std::jthread& submitter : submitters) submitter = std::jthread(submit_all);
  submitters.clear();
  finish();
  EXPECT_EQ(whole_jobs, kSubmitters * kJobs);
}

TEST_F(SearchPoolTest, OverdueWorkDoesNotWaitForABusyWorker) {
  SearchPool& pool = start({.threads = 1});
  hold_workers();
  std::promise<void> ran;
  const auto client = newcomer();
  ASSERT_TRUE(pool.submit(client, Lane::heavy, [] {}));
  ASSERT_TRUE(pool.submit(
      client, Lane::heavy, [&] { ran.set_value(); }, SearchPool::Clock::now()));
  ran.get_future().wait();
  EXPECT_EQ(pool.queued(Lane::heavy), 1);
  release_workers();
  pool.stop();
}

}  // namespace
}  // namespace gridpath::service
