#include "server/api/watches.hpp"

#include <algorithm>
#include <utility>

#include "proto/text/text.hpp"
#include "proto/wire/problem.hpp"
#include "proto/wire/stream_messages.hpp"
#include "server/api/versions.hpp"

namespace gridpath::api {
namespace {

Error no_such_watch(const std::string& id) {
  return {Code::not_found, "this stream has no watch " + text::printable(id), "/watch"};
}

}  // namespace

std::optional<Error> Watches::resize(Watch& watch, std::size_t bytes) const {
  constexpr std::size_t kBookkeepingBytes = 2048;
  bytes += kBookkeepingBytes;
  const heap::Unrefused whole;
  if (bytes > watch.charge.bytes()) {
    if (auto error = context_.check_room_to_watch(bytes - watch.charge.bytes())) return error;
  }
  watch.charge.set(bytes);
  return std::nullopt;
}

Result<Watches::WatchPtr> Watches::add(const std::string& id, const Call& call) {
  const auto watch = std::make_shared<Watch>(Watch{id, call.grid});
  if (auto error = resize(*watch, 0)) return *error;

  const std::scoped_lock lock(mutex_);
  if (watches_.contains(id)) {
    return Error{Code::bad_request,
                 "watch " + text::printable(id) + " exists; unwatch it or use another id", "/id"};
  }
  if (watches_.size() >= context_.limits.watches) {
    return Error{Code::too_large, "a stream may have " + std::to_string(context_.limits.watches) +
                                      " watches (--max-watches); unwatch one first"};
  }
  return watches_[id] = watch;
}

Result<Watches::WatchPtr> Watches::find(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  const auto found = watches_.find(id);
  if (found == watches_.end()) return no_such_watch(id);
  return found->second;
}

void Watches::begin(const WatchPtr& watch, const CallPtr& call) {
  Result<wire::PathRequest> request = wire::read_watch(call->fields);
  if (!request) return call->fail(request.error());
  if (const std::optional<Error> bad_name = service::check_grid_name(call->grid)) {
    return call->fail(*bad_name);
  }

  // Subscribing before pinning leaves no gap for an edit to fall into.
  const auto listener = [all = std::weak_ptr(self()),
                         one = std::weak_ptr(watch)](const auto& change) {
    const std::shared_ptr<Watches> watches = all.lock();
    const WatchPtr changed = one.lock();
    if (watches && changed) watches->notice(changed, change);
  };
  service::Subscription subscription = context_.catalog.subscribe(call->grid, listener);
  {
    const std::scoped_lock lock(mutex_);
    if (!watch->ended) watch->subscription.swap(subscription);
  }
  call->pinned = context_.catalog.pin(call->grid);

  const auto first = std::make_shared<const wire::PathRequest>(std::move(*request));
  with_grid(call, first->versioning, [all = self(), watch, call, first] {
    all->queue({watch, call, first});
  });
}

void Watches::move(const WatchPtr& watch, const CallPtr& call, const wire::UnitMove& move) {
  queue({watch, call, nullptr, move});
}

void Watches::end(const WatchPtr& watch, std::string_view reason) {
  const heap::Unrefused whole;
  service::Subscription dropped;  // Outside the lock, which a listener may be waiting for.
  const std::scoped_lock lock(mutex_);
  if (std::exchange(watch->ended, true)) return;
  dropped.swap(watch->subscription);
  if (!reason.empty()) outbox_->event(watch->id, wire::ended_event("watch", watch->id, reason));
  watches_.erase(watch->id);
}

void Watches::end_all() {
  std::unique_lock lock(mutex_);
  const std::map<std::string, WatchPtr> all = watches_;
  lock.unlock();
  for (const auto& entry : all) end(entry.second);
}

void Watches::notice(const WatchPtr& watch, const service::GridChange& change) {
  {
    const std::scoped_lock lock(mutex_);
    if (change.now) {
      watch->latest = change.now;
    } else {
      watch->gone = change.why_gone();
    }
  }
  queue_check(watch);
}

// Edits that come before the check has begun share it.
void Watches::queue_check(const WatchPtr& watch) {
  const heap::Unrefused whole;
  {
    const std::scoped_lock lock(mutex_);
    if (watch->ended || std::exchange(watch->check_queued, true)) return;
  }
  queue({watch});
}

void Watches::queue(Task task) {
  const heap::Unrefused whole;
  {
    const std::scoped_lock lock(mutex_);
    tasks_.push_back(std::move(task));
    if (std::exchange(working_, true)) return;
  }
  enqueue();
}

Job::Progress Watches::advance(const Turn& turn) {
  for (bool first = true; const std::optional<Task> task = front(); first = false) {
    if (!first && turn.is_over(Clock::now())) return Progress::paused;
    service::Claim of_a_check(context_.memory, service::Purpose::query);
    bool done = true;
    const auto error = run_claimed(task->call ? task->call->claim : of_a_check,
                                   [&] { done = perform(*task, turn); });
    if (error) fail(*task, *error);
    // Only a task that had the whole turn has shown that it is long.
    if (!done) return first ? Progress::needs_longer : Progress::paused;
    pop();
  }
  return Progress::finished;
}

Clock::time_point Watches::due() const {
  const std::scoped_lock lock(mutex_);
  if (tasks_.empty() || !tasks_.front().call) return Clock::time_point::max();
  return tasks_.front().call->arrived + context_.limits.search;
}

// A watch that could not be checked must not pass for one whose route still holds.
void Watches::refuse(const Error& error) {
  while (const std::optional<Task> task = front()) {
    fail(*task, error);
    pop();
  }
}

// A task stays in the queue until it is done, since it may have to change lanes.
std::optional<Watches::Task> Watches::front() {
  const std::scoped_lock lock(mutex_);
  working_ = !tasks_.empty();
  if (!working_) return std::nullopt;
  if (!tasks_.front().call) tasks_.front().watch->check_queued = false;
  return tasks_.front();
}

void Watches::pop() {
  const std::scoped_lock lock(mutex_);
  tasks_.pop_front();
}

// Returns false if the task needs a longer turn.
bool Watches::perform(const Task& task, const Turn& turn) {
  Watch& watch = *task.watch;
  const service::GridVersionPtr grid = task.first ? task.call->pinned : latest_version(watch);
  if (!grid) {
    fail(task, no_such_watch(watch.id));
    return true;
  }
  if (!task.call && grid == watch.route->grid()) return true;

  const PathQuery& query = task.first ? task.first->query : watch.route->query();
  const Clock::time_point began = Clock::now();
  std::optional<Expected<Step>> step =
      turn.attempt({estimate_work(*grid->indexed, query), task.call ? task.call->arrived : began},
                   [&](const QueryContext& budget) { return take_step(task, grid, budget); });
  if (!step) return false;

  if (*step) {
    conclude(task, **step, began);
  } else {
    fail(task, step->error());
  }
  return true;
}

// Null if the grid has gone, or if the watch has no route yet.
service::GridVersionPtr Watches::latest_version(const Watch& watch) const {
  if (!watch.route) return nullptr;
  // An edit may be acknowledged before its notice arrives, and a move must see it.
  const service::GridVersionPtr current = context_.catalog.pin(watch.grid);
  const std::scoped_lock lock(mutex_);
  if (!watch.gone.empty()) return nullptr;
  service::GridVersionPtr newest = watch.route->grid();
  for (const service::GridVersionPtr& other : {current, watch.latest}) {
    if (other && other->id == newest->id && other->version > newest->version) newest = other;
  }
  return newest;
}

Expected<Watches::Step> Watches::take_step(const Task& task, const service::GridVersionPtr& grid,
                                           const QueryContext& budget) {
  if (task.first) {
    auto found = WatchedRoute::find(grid, task.first->query, task.first->improve, budget);
    if (!found) return found.error();
    return Step{std::move(*found)};
  }
  Step step{*task.watch->route};
  if (task.call) {
    if (auto error = step.route.move(task.move, budget)) return std::move(*error);
  }
  if (grid != step.route.grid()) {
    const Expected<bool> news = step.route.follow(grid, budget);
    if (!news) return news.error();
    step.news = *news;
  }
  return step;
}

// All that can fail comes first, so that the watch never has a route which its client was not told.
// An edit's news is an event even when it is a move that finds it.
void Watches::conclude(const Task& task, Step& step, Clock::time_point began) {
  Watch& watch = *task.watch;
  wire::JsonWriter out(context_.limits.answer_bytes);
  if (task.call || step.news) {
    const service::GridVersion& grid = *step.route.grid();
    const Clock::time_point now = Clock::now();
    const Clock::time_point asked = task.call ? task.call->arrived : began;
    context_.count_path(step.route.answer(), now - began);
    const wire::Warnings warnings = wire::warnings_of(grid.grid(), step.route.query());
    wire::write_answer(
        out, step.route.answer(),
        {grid.grid(), grid.version, grid.id, began - asked, now - began, now - asked, warnings},
        step.route.query());
    if (out.over_limit()) return fail(task, answer_too_large(context_.limits));
    if (out.view().size() > kInlineBytes) out.reserve(wire::kReplyRoom);
  }
  step.route.pack();
  std::string event = step.news ? wire::route_event(watch.id, out.view()) : "";
  if (const auto error = resize(watch, step.route.memory_bytes())) return fail(task, *error);

  const heap::Unrefused whole;
  watch.route = std::move(step.route);
  if (step.news) {
    const std::scoped_lock lock(mutex_);
    if (!watch.ended) outbox_->event(watch.id, std::move(event));
  }
  if (task.call) {
    task.call->pinned = watch.route->grid();
    task.call->algorithm = watch.route->answer().stats.algorithm;
    task.call->respond_json(out);
  }
  if (task.first) queue_check(task.watch);  // For edits made during the search.
}

void Watches::fail(const Task& task, const Error& error) {
  if (task.call) return task.call->fail(error);
  if (!task.watch->route) return;  // The first search is still to come, and a check follows it.
  std::unique_lock lock(mutex_);
  const std::string_view gone = task.watch->gone;
  lock.unlock();
  end(task.watch, gone.empty() ? wire::code_name(error.code) : gone);
}

}  // namespace gridpath::api
