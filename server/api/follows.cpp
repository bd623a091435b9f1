#include "server/api/follows.hpp"

#include <utility>

#include "proto/text/text.hpp"
#include "proto/wire/problem.hpp"
#include "proto/wire/stream_messages.hpp"
#include "server/api/changes.hpp"
#include "server/api/versions.hpp"

namespace gridpath::api {
namespace {

constexpr std::size_t kChangesInATurn = 256;
constexpr std::size_t kBytesInATurn = std::size_t{64} << 10;
constexpr std::size_t kAroundChange = 256;
constexpr int kMostTurnsUnderWay = 4;  // Each may be waiting for the store.

bool may_pass(Code code) { return code == Code::store_unavailable || code == Code::overloaded; }

}  // namespace

Result<Follows::FollowPtr> Follows::add(const std::string& id) {
  if (auto error = context_.check_room_to_watch(Follow::kBytes)) return *error;
  const std::scoped_lock lock(mutex_);
  if (follows_.contains(id)) {
    return Error{Code::bad_request,
                 "follow " + text::printable(id) + " exists; unfollow it or use another id", "/id"};
  }
  if (follows_.size() >= context_.limits.watches) {
    return Error{Code::too_large, "a stream may have " + std::to_string(context_.limits.watches) +
                                      " follows (--max-watches); unfollow one first"};
  }
  return follows_[id] = std::make_shared<Follow>(Follow{id});
}

Result<Follows::FollowPtr> Follows::find(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  if (const auto found = follows_.find(id); found != follows_.end()) return found->second;
  return Error{Code::not_found, "this stream has no follow " + text::printable(id), "/follow"};
}

void Follows::begin(const FollowPtr& follow, const CallPtr& call) {
  const Result<wire::HistoryRequest> request = wire::read_follow(call->fields);
  if (!request) return call->fail(request.error());

  const auto listener = [all = weak_from_this(), one = std::weak_ptr(follow)](const auto& change) {
    const std::shared_ptr<Follows> follows = all.lock();
    const FollowPtr changed = one.lock();
    if (follows && changed) follows->notice(changed, change);
  };
  service::Subscription subscription = context_.catalog.subscribe(call->grid, listener);
  {
    const std::scoped_lock lock(mutex_);
    if (!follow->ended) follow->subscription.swap(subscription);
  }
  acquire_grid(call, request->versioning, Also::latest,
               [all = shared_from_this(), follow, call, after = request->after] {
                 all->start(follow, *call, after);
               });
}

void Follows::start(const FollowPtr& follow, Call& call, std::optional<std::uint64_t> after) {
  const heap::Unrefused whole;
  const service::GridVersionPtr grid = call.pinned;
  const std::optional<Error> refusal = after ? check_after(*grid, *after) : std::nullopt;
  if (refusal && refusal->code != Code::version_gone) return call.fail(*refusal);
  {
    // Asked under the lock, so a change is either seen here or noticed afterwards.
    const std::scoped_lock lock(mutex_);
    const service::GridVersionPtr now = context_.catalog.pin(grid->name);
    const bool is_there = now && now->id == grid->id;
    follow->latest = is_there ? now : grid;
    follow->gone = is_there ? "" : "deleted";
    follow->sent = after.value_or(grid->version);
  }
  wire::JsonWriter out;
  out.begin_object().key("follow").raw(follow->id).key("version").integer(grid->version);
  call.respond_json(out.key("grid_id").string(grid->id).end_object());
  refusal ? end(follow, wire::code_name(refusal->code)) : release(follow);
}

void Follows::end(const FollowPtr& follow, std::string_view reason) {
  const heap::Unrefused whole;
  service::Subscription dropped;  // Outside the lock, which a listener may be waiting for.
  const std::scoped_lock lock(mutex_);
  if (std::exchange(follow->ended, true)) return;
  dropped.swap(follow->subscription);
  if (!reason.empty()) outbox_->send(wire::ended_event("follow", follow->id, reason));
  follows_.erase(follow->id);
}

void Follows::end_all() {
  std::unique_lock lock(mutex_);
  const std::map<std::string, FollowPtr> all = follows_;
  behind_.clear();
  lock.unlock();
  for (const auto& entry : all) end(entry.second);
}

void Follows::notice(const FollowPtr& follow, const service::GridChange& change) {
  const std::scoped_lock lock(mutex_);
  if (!follow->latest || !follow->gone.empty()) return;
  if (!change.now) {
    follow->gone = change.why_gone();
  } else if (change.now->version > follow->latest->version) {
    follow->latest = change.now;
  }
  if (!follow->busy) queue_if_behind(follow);
}

// With the lock held.
void Follows::queue_if_behind(const FollowPtr& follow) {
  follow->busy =
      !follow->ended && (follow->sent < follow->latest->version || !follow->gone.empty());
  if (!follow->busy) return;
  behind_.push_back(follow);
  outbox_->wake();
}

void Follows::release(const FollowPtr& follow) {
  const std::scoped_lock lock(mutex_);
  queue_if_behind(follow);
}

void Follows::pump() {
  while (const std::optional<Turn> turn = next_turn()) {
    const auto done = [all = shared_from_this(), taken = *turn](const auto& page) {
      all->finish_turn(taken, page);
    };
    context_.catalog.changes(turn->latest, {turn->sent, kChangesInATurn, kBytesInATurn}, done);
  }
}

std::optional<Follows::Turn> Follows::next_turn() {
  const std::scoped_lock lock(mutex_);
  while (!behind_.empty() && behind_.front()->ended) behind_.pop_front();
  if (behind_.empty() || turns_under_way_ == kMostTurnsUnderWay || context_.stopping ||
      !outbox_->is_drained()) {
    return std::nullopt;
  }
  const FollowPtr follow = std::move(behind_.front());
  behind_.pop_front();
  ++turns_under_way_;
  return Turn{follow, follow->latest, follow->sent};
}

// A grid that has gone is followed for as far as its changes can still be had.
void Follows::finish_turn(const Turn& turn, const Result<service::ChangePage>& page) {
  const std::optional<Error> error = page ? send(turn, *page) : page.error();
  std::unique_lock lock(mutex_);
  --turns_under_way_;
  const std::string_view gone = turn.follow->gone;
  const bool is_level = turn.follow->sent == turn.follow->latest->version;
  if (!behind_.empty()) outbox_->wake();
  lock.unlock();

  if (!gone.empty() && (error || is_level)) return end(turn.follow, gone);
  if (!error) return release(turn.follow);
  if (!may_pass(error->code)) return end(turn.follow, wire::code_name(error->code));
  context_.catalog.after_a_pause([all = weak_from_this(), follow = turn.follow] {
    if (const std::shared_ptr<Follows> follows = all.lock()) follows->release(follow);
  });
}

std::optional<Error> Follows::send(const Turn& turn, const service::ChangePage& page) {
  Follow& follow = *turn.follow;
  std::uint64_t version = page.after;
  for (const service::ChangePtr& change : page.changes) {
    if (change->body.size() > context_.limits.answer_bytes)
      return answer_too_large(context_.limits);
    wire::JsonWriter out;
    service::Claim claim(context_.memory, service::Purpose::query);
    std::optional<Error> refusal = run_claimed(claim, [&] {
      out.reserve(change->body.size() + kAroundChange);
      out.begin_object().key("event").word("changed").key("follow").raw(follow.id);
      write_change(out, ++version, *change).end_object();
    });
    if (refusal) return refusal;

    const std::scoped_lock lock(mutex_);
    if (follow.ended) break;
    outbox_->send(out.take());
    follow.sent = version;
  }
  return std::nullopt;
}

}  // namespace gridpath::api
