#include "server/api/grid_order.hpp"

#include <utility>

namespace gridpath::api {

void GridOrder::run(const CallPtr& call, Kind kind, std::function<void()> start) {
  if (kind == Kind::query && !queues_.contains(call->grid)) return call->guard(start);
  Queue& queue = queues_[call->grid];
  queue.held.push_back({call, kind, std::move(start)});
  advance(queue);
}

void GridOrder::release() {
  for (auto queue = queues_.begin(); queue != queues_.end();) {
    advance(queue->second);
    queue = queue->second.running.empty() ? queues_.erase(queue) : std::next(queue);
  }
}

void GridOrder::advance(Queue& queue) {
  while (true) {
    std::erase_if(queue.running, [](const Entry& entry) { return entry.call->answered(); });
    if (queue.held.empty()) return;
    const bool may_start = queue.running.empty() || (queue.running.back().kind == Kind::edit &&
                                                     queue.held.front().kind == Kind::edit);
    if (!may_start) return;

    Entry next = std::move(queue.held.front());
    queue.held.pop_front();
    next.call->guard(std::exchange(next.start, nullptr));
    if (next.kind != Kind::query) queue.running.push_back(std::move(next));
  }
}

}  // namespace gridpath::api
