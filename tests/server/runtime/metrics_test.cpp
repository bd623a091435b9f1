#include "server/runtime/metrics.hpp"

#include <gmock/gmock.h>

#include <thread>

namespace gridpath::service {
namespace {

using std::chrono::microseconds;
using testing::HasSubstr;

TEST(Metrics, BucketsAreCumulativeAndIncludeTheirBound) {
  Metrics metrics;
  for (const int wait : {10, 11, 20'000'000}) metrics.observe_queue(microseconds(wait));
  const std::string text = metrics.render();
  EXPECT_THAT(text, HasSubstr("gridpath_queue_seconds_bucket{le=\"1e-05\"} 1\n"));
  EXPECT_THAT(text, HasSubstr("gridpath_queue_seconds_bucket{le=\"10\"} 2\n"));
  EXPECT_THAT(text, HasSubstr("gridpath_queue_seconds_bucket{le=\"+Inf\"} 3\n"));
  EXPECT_THAT(text, HasSubstr("gridpath_queue_seconds_sum 20.000021\n"));
}

TEST(Metrics, DescribesSeriesOfOneNameOnce) {
  Metrics metrics;
  metrics.expose("crates_total{kind=\"a\"}", "Crates.", [] { return 1; });
  metrics.expose("crates_total{kind=\"b\"}", "Crates.", [] { return 17'179'869'184.0; });
  EXPECT_THAT(metrics.render(), testing::EndsWith("# TYPE crates_total counter\n"
                                                  "crates_total{kind=\"a\"} 1\n"
                                                  "crates_total{kind=\"b\"} 17179869184\n"));
}

TEST(Metrics, LosesNoCountWhenThreadsMeetNewLabelsTogether) {
  Metrics metrics;
  std::vector<std::jthread> threads(4);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      for (int i = 0; i < 1000; ++i) metrics.count_request("path", 200 + i % 50, microseconds(i));
      EXPECT_THAT(metrics.render(), HasSubstr("status=\"249\""));
    });
  }
  threads.clear();
  const std::string text = metrics.render();
  for (int status = 200; status < 250; ++status) {
    EXPECT_THAT(text, HasSubstr("status=\"" + std::to_string(status) + "\"} 80\n"));
  }
}

}  // namespace
}  // namespace gridpath::service
