// The API without sockets, for what depends on a reader that stalls or a pool that is full.
#include "server/api/api.hpp"

#include <gmock/gmock.h>

#include <future>
#include <thread>

#include "server/api/call.hpp"
#include "server/api/outbox.hpp"

namespace gridpath::api {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view kAcross = R"({"start":[0,0],"goal":[2,0]})";

class ApiTest : public testing::Test {
 protected:
  ApiTest() { EXPECT_EQ(ask("PUT", "/v1/grids/g?index=false", "...\n...").status, 201); }

  ~ApiTest() override {
    if (stream_) stream_->close();
    gate_.set_value();
    pool_.stop();
    catalog_->stop();
  }

  Response ask(std::string_view method, std::string_view target, std::string_view body) {
    const auto answer = std::make_shared<std::promise<Response>>();
    api_.handle(
        {.method = method, .target = target, .body = service::Body(body), .client = client_},
        [answer](Response&& response) { answer->set_value(std::move(response)); });
    return answer->get_future().get();
  }

  void open(Access granted) {
    const auto by_token = [](std::string_view token) {
      return token == "reader" ? Access::read : Access::open;
    };
    stream_ = api_.open_stream({client_, granted, by_token, [] {}});
  }

  void send(std::string_view op, std::string_view body) {
    stream_->receive(service::Body(R"({"id":1,"grid":"g","op":")" + std::string(op) +
                                   R"(","body":)" + std::string(body) + "}"));
  }

  std::string next_message() {
    while (true) {
      if (std::optional<std::string> message = stream_->next()) return *message;
      std::this_thread::yield();
    }
  }

  std::string call(std::string_view op, std::string_view body) {
    send(op, body);
    return next_message();
  }

  // Leaves the lanes' workers waiting, and the test's client with all the queue that it may have.
  void fill_pool(std::initializer_list<Lane> lanes = {Lane::heavy, Lane::quick}) {
    const auto wait = [gate = gate_.get_future().share()] { gate.wait(); };
    while (pool_.running() > 0) std::this_thread::yield();
    for (const Lane lane : lanes) {
      const std::size_t running = pool_.running();
      ASSERT_TRUE(pool_.submit(client_, lane, wait));
      while (pool_.running() == running) std::this_thread::yield();
      while (pool_.submit(client_, lane, wait)) {
      }
    }
  }

  std::promise<void> gate_;
  service::MemoryBudget memory_;
  service::Metrics metrics_;
  QueryCache cache_{1 << 20};
  std::unique_ptr<service::Catalog> catalog_ = *service::Catalog::open("memory");
  service::SearchPool pool_{{.threads = 1, .max_queue = 8}};
  Api api_{*catalog_, pool_, memory_, metrics_, cache_};
  std::shared_ptr<service::Client> client_ = std::make_shared<service::Client>();
  std::shared_ptr<Stream> stream_;
};

TEST_F(ApiTest, SaysWhatARequestNeedsBeforeItsBody) {
  EXPECT_EQ(api_.inspect("GET", "/healthz?x").access, Access::open);
  EXPECT_EQ(api_.inspect("GET", "/metrics").access, Access::read);
  EXPECT_EQ(api_.inspect("GET", "/playground/../metrics").access, Access::read);
  EXPECT_EQ(api_.inspect("POST", "/v1/grids/g/path").access, Access::read);
  for (const char* method : {"POST", "PUT", "PATCH", "DELETE"}) {
    EXPECT_EQ(api_.inspect(method, "/v1/grids/path/").access, Access::write) << method;
  }
  EXPECT_EQ(api_.inspect("PUT", "/v1/grids/g").body_limit, api_.limits().upload_bytes);
  EXPECT_EQ(api_.inspect("PATCH", "/v1/grids/g").body_limit, api_.limits().body_bytes);
}

TEST_F(ApiTest, WithThePoolFullShortQueriesAreStillAnswered) {
  fill_pool();
  EXPECT_EQ(ask("POST", "/v1/grids/g/path", kAcross).status, 200);
  const Response refused = ask("PUT", "/v1/grids/h", "..");
  EXPECT_EQ(refused.status, 503);
  EXPECT_GT(refused.retry_after_s, 0);
}

constexpr std::string_view kWide = R"({"width":2000,"height":1000,"blocked":[]})";

TEST_F(ApiTest, OnlySmallWorkRunsOnTheCallersThread) {
  ASSERT_EQ(ask("PUT", "/v1/grids/wide?index=false", kWide).status, 201);
  fill_pool();
  const auto status = [&](const std::string& operation, std::string_view body) {
    return ask("POST", "/v1/grids/wide/" + operation, body).status;
  };
  EXPECT_EQ(status("path", kAcross), 200);
  EXPECT_EQ(status("paths", R"({"queries":[{"start":[0,0],"goal":[2,0]}]})"), 200);
  EXPECT_EQ(status("reachable", R"({"start":[9,9],"max_cost":5})"), 200);
  EXPECT_EQ(status("path", R"({"start":[0,0],"goal":[1999,999]})"), 503);
  EXPECT_EQ(status("path", R"({"start":[0,0],"goal":[50,50],"algorithm":"dijkstra"})"), 503);
  EXPECT_EQ(status("paths", R"({"queries":[{"start":[0,0],"goal":[2,0],"size":2}]})"), 503);
  EXPECT_EQ(status("reachable", R"({"start":[9,9],"max_cost":50})"), 503);
}

TEST_F(ApiTest, WorkThatNoDeadlineCutsShortStaysOutOfTheQuickLane) {
  ASSERT_EQ(ask("PUT", "/v1/grids/wide?index=false", kWide).status, 201);
  fill_pool({Lane::heavy});
  const std::string_view large_unit = R"({"start":[0,0],"goal":[2,0],"size":2})";
  EXPECT_EQ(ask("POST", "/v1/grids/wide/path", large_unit).status, 503);
  EXPECT_EQ(cache_.bytes(), 0);
  EXPECT_EQ(ask("POST", "/v1/grids/wide/flow-field", R"({"goals":[[0,0]]})").status, 503);
  EXPECT_EQ(ask("GET", "/v1/grids", "").status, 200);  // The quick lane is free.
}

TEST_F(ApiTest, AWatchThatCannotBeCheckedEnds) {
  open(Access::write);
  EXPECT_THAT(call("watch", kAcross), HasSubstr("found"));
  fill_pool();
  EXPECT_EQ(ask("PATCH", "/v1/grids/g", R"({"legend":{".":2}})").status, 200);
  EXPECT_EQ(next_message(), R"({"event":"watch_ended","watch":1,"reason":"overloaded"})");
}

TEST_F(ApiTest, AStreamDoesWhatItsTokenAllows) {
  open(Access::open);
  EXPECT_THAT(call("path", kAcross), HasSubstr("unauthorized"));
  EXPECT_THAT(call("auth", R"({"token":"reader"})"), HasSubstr(R"("access":"read")"));
  EXPECT_THAT(call("path", kAcross), HasSubstr("found"));
  EXPECT_THAT(call("edit", R"({"edits":[]})"), HasSubstr("forbidden"));
  for (int guess = 0; guess < 10; ++guess) {
    EXPECT_FALSE(stream_->closing());
    EXPECT_THAT(call("auth", R"({"token":"guess"})"), HasSubstr("unauthorized"));
  }
  EXPECT_TRUE(stream_->closing());
}

std::vector<std::string> drain(Outbox& outbox) {
  std::vector<std::string> messages;
  while (std::optional<std::string> message = outbox.take()) messages.push_back(*message);
  return messages;
}

TEST(Outbox, ASlowReaderGetsOnlyTheLatestRouteAndGetsItLast) {
  Outbox outbox(1000, [] {});
  outbox.event("1", "old route");
  outbox.event("2", "other route");
  outbox.expect(0);
  outbox.answer(0, "move");
  outbox.event("1", "new route");
  EXPECT_THAT(drain(outbox), ElementsAre("other route", "move", "new route"));
  EXPECT_TRUE(outbox.idle());
}

TEST(Outbox, StopsTheReadingUntilItsBacklogIsTaken) {
  int wakes = 0;
  Outbox outbox(2 * Outbox::kMaxBacklogBytes, [&] { ++wakes; });
  for (std::size_t i = 0; i < Outbox::kMaxUnanswered; ++i) outbox.expect(1);
  EXPECT_FALSE(outbox.has_room());
  outbox.answer(1, std::string(Outbox::kMaxBacklogBytes, 'x'));
  EXPECT_FALSE(outbox.has_room());
  EXPECT_TRUE(outbox.take());
  EXPECT_TRUE(outbox.has_room());
  EXPECT_EQ(wakes, 2);
}

TEST(Outbox, ClosesWithAReasonPastItsBound) {
  Outbox outbox(10, [] {});
  outbox.event("1", "more than ten bytes");
  EXPECT_FALSE(outbox.closing());
  outbox.event("2", "and more");
  EXPECT_THAT(outbox.closing().value_or(StreamClose{}).reason, HasSubstr("slow reader"));
  EXPECT_THAT(drain(outbox), ElementsAre());
}

}  // namespace
}  // namespace gridpath::api
