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
#include "server/api/outbox.hpp"
#include "server/api/scheduler.hpp"
#include "server/api/watched_route.hpp"

namespace gridpath::api {

class Watches : public Job {
 public:
  struct Watch {
    std::string id;
    std::string grid;
    MemoryCharge charge{MemoryUse::watches};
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
      : Job(context, std::move(client)), outbox_(std::move(outbox)) {}

  // Gives the id its place at once, so that the next message can refer to it. begin() follows.
  Result<WatchPtr> add(const std::string& id, const Call& call);
  Result<WatchPtr> find(const std::string& id) const;

  // These answer the call, now or later. If begin() fails, the caller ends the watch.
  void begin(const WatchPtr& watch, const CallPtr& call);
  void move(const WatchPtr& watch, const CallPtr& call, const wire::UnitMove& move);

  // No event follows, but for a watch_ended if there is a `reason`.
  void end(const WatchPtr& watch, std::string_view reason = {});
  void end_all();

 private:
  // The first search, a move, or, with no call, a check against the latest version.
  struct Task {
    WatchPtr watch;
    CallPtr call;
    std::shared_ptr<const wire::PathRequest> first;
    wire::UnitMove move;
  };

  struct Step {
    WatchedRoute route;
    bool news = false;

    friend bool depends_on_time(const Step& /*step*/) { return true; }
  };

  std::shared_ptr<Watches> self() { return std::static_pointer_cast<Watches>(shared_from_this()); }

  void notice(const WatchPtr& watch, const service::GridChange& change);
  void queue_check(const WatchPtr& watch);
  void queue(Task task);
  Progress advance(const Turn& turn) override;
  Clock::time_point due() const override;
  void refuse(const Error& error) override;
  std::optional<Task> front();
  void pop();

  bool perform(const Task& task, const Turn& turn);
  std::optional<Error> resize(Watch& watch, std::size_t bytes) const;
  service::GridVersionPtr latest_version(const Watch& watch) const;
  static Expected<Step> take_step(const Task& task, const service::GridVersionPtr& grid,
                                  const QueryContext& budget);
  void conclude(const Task& task, Step& step, Clock::time_point began);
  void fail(const Task& task, const Error& error);

  const std::shared_ptr<Outbox> outbox_;
  mutable std::mutex mutex_;
  std::map<std::string, WatchPtr> watches_;
  std::deque<Task> tasks_;
  bool working_ = false;
};

}  // namespace gridpath::api
