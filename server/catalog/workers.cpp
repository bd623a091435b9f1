#include "server/catalog/workers.hpp"

#include <algorithm>

namespace gridpath::service {

QueryContext budget_at(Pace pace, const Deadline& deadline) {
  using namespace std::chrono_literals;
  if (pace == Pace::longest) return {.deadline = deadline};
  const std::chrono::nanoseconds slice = pace == Pace::brief ? 3ms : 100ms;
  const auto end = std::chrono::steady_clock::now() + slice;
  return {.deadline = {pace == Pace::brief ? end : std::min(end, deadline.at)},
          .max_work = {Work::kUnbounded, static_cast<double>(slice.count())}};
}

TaskQueue& Workers::at(Pace pace) {
  if (pace == Pace::brief) return brief_;
  return pace == Pace::longer ? longer_ : longest_;
}

void Workers::stop() {
  for (TaskQueue* queue : {&dry_runs_, &brief_, &longer_, &longest_}) queue->stop();
}

}  // namespace gridpath::service
