// The follows of one stream. Each is only a place in its grid's history: changes are read from
// there when the socket has room for them. So a slow reader takes no memory and delays no edit, and
// is given up only once the history has moved past it.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "proto/wire/requests.hpp"
#include "server/api/call.hpp"
#include "server/api/outbox.hpp"

namespace gridpath::api {

class Follows : public std::enable_shared_from_this<Follows> {
 public:
  struct Follow {
    static constexpr std::size_t kBytes = 1024;

    const std::string id;
    MemoryCharge charge{MemoryUse::watches, kBytes};

    // Guarded by the mutex.
    service::Subscription subscription;
    service::GridVersionPtr latest;  // Null until it has begun.
    std::uint64_t sent = 0;          // The version of its last event.
    std::string_view gone;           // Why the grid went, if it has.
    bool busy = true;                // It is queued or being served, or has yet to be answered.
    bool ended = false;
  };
  using FollowPtr = std::shared_ptr<Follow>;

  Follows(Context& context, std::shared_ptr<Outbox> outbox)
      : context_(context), outbox_(std::move(outbox)) {}

  // Gives the id its place at once, so that the next message can refer to it. begin() follows.
  Result<FollowPtr> add(const std::string& id);
  Result<FollowPtr> find(const std::string& id) const;

  // Answers the call, now or later. If that is with an error, the caller ends the follow.
  void begin(const FollowPtr& follow, const CallPtr& call);

  // No event follows, but for a follow_ended if there is a `reason`.
  void end(const FollowPtr& follow, std::string_view reason = {});
  void end_all();

  // Sends changes while the outbox has room. Call it from the stream's thread after each wake.
  void pump();

 private:
  // A follow's turn: what it has been sent, and what there is.
  struct Turn {
    FollowPtr follow;
    service::GridVersionPtr latest;
    std::uint64_t sent = 0;
  };

  void start(const FollowPtr& follow, Call& call, std::optional<std::uint64_t> after);
  void notice(const FollowPtr& follow, const service::GridChange& change);
  void queue_if_behind(const FollowPtr& follow);
  void release(const FollowPtr& follow);
  std::optional<Turn> next_turn();
  void finish_turn(const Turn& turn, const Result<service::ChangePage>& page);
  std::optional<Error> send(const Turn& turn, const service::ChangePage& page);

  Context& context_;
  const std::shared_ptr<Outbox> outbox_;
  mutable std::mutex mutex_;
  std::map<std::string, FollowPtr> follows_;
  std::deque<FollowPtr> behind_;
  int turns_under_way_ = 0;
};

}  // namespace gridpath::api
