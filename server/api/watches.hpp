// The watches of one stream. Their searches run one after another in the pool, so a stream takes
// one place in its queue however many routes an edit breaks, and a watch's messages keep their
// order.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "proto/wire/requests.hpp"
#include "server/api/call.hpp"
#include "server/api/outbox.hpp"
#include "server/api/watched_route.hpp"

namespace gridpath::api {

class Watches : public std::enable_shared_from_this<Watches> {
 public:
  struct Watch {
    std::string id;
    std::string grid;
    service::MemoryBudget::Reservation room;
    std::optional<WatchedRoute> route;  // Only the task that is running touches it.

    // Guarded by the mutex.
    service::Subscription subscription;
    service::GridVersionPtr latest;
    std::string_view gone;  // Why the grid went, if it has.
    bool check_queued = false;
    bool ended = false;
  };
  using WatchPtr = std::shared_ptr<Watch>;

  Watches(Context& context, std::shared_ptr<service::Client> client, std::shared_ptr<Outbox> outbox)
      : context_(context), client_(std::move(client)), outbox_(std::move(outbox)) {}

  // Gives the id its place at once, so that the next message can refer to it. begin() follows.
  Result<WatchPtr> add(const std::string& id, const Call& call);
  Result<WatchPtr> find(const std::string& id) const;

  // These answer the call, now or later. If begin() fails, the caller ends the watch.
  void begin(const WatchPtr& watch, const CallPtr& call);
  void move(const WatchPtr& watch, const CallPtr& call, Point start);

  // No event follows, but for a watch_ended if there is a `reason`.
  void end(const WatchPtr& watch, std::string_view reason = {});
  void end_all();

 private:
  // The first search, a move, or, with no call, a check against the latest version.
  struct Task {
    WatchPtr watch;
    CallPtr call;
    std::shared_ptr<const wire::PathRequest> first;
    Point start;
  };

  struct Step {
    WatchedRoute route;
    bool news = false;
  };

  void notice(const WatchPtr& watch, const service::GridChange& change);
  void queue_check(const WatchPtr& watch);
  void queue(Task task);
  void schedule(Lane lane);
  void work(Lane lane);
  std::optional<Task> front();
  void pop();

  bool perform(const Task& task, Lane lane);
  service::GridVersionPtr latest_version(const Watch& watch) const;
  Result<Step> take_step(const Task& task, const service::GridVersionPtr& grid,
                         const QueryContext& allowed) const;
  void report(const Task& task, bool news, Clock::time_point began);
  void refuse(const Task& task, const Error& error);

  Context& context_;
  const std::shared_ptr<service::Client> client_;
  const std::shared_ptr<Outbox> outbox_;
  mutable std::mutex mutex_;
  std::map<std::string, WatchPtr> watches_;
  std::deque<Task> tasks_;
  bool working_ = false;
};

}  // namespace gridpath::api
