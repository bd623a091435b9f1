#include "server/runtime/thread_priority.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdint>

namespace gridpath::service {
namespace {

constexpr std::uint64_t kShortSliceNs = 500'000;

// The kernel's struct sched_attr, which glibc declares only from 2.41.
struct SchedulingAttributes {
  std::uint32_t size = sizeof(SchedulingAttributes);
  std::uint32_t policy = SCHED_OTHER;
  std::uint64_t flags = 0;
  std::int32_t nice = 0;
  std::uint32_t priority = 0;
  std::uint64_t runtime_ns = 0;
  std::uint64_t deadline_ns = 0;
  std::uint64_t period_ns = 0;
};

}  // namespace

// On Linux each thread has its own nice value, and 0 names the calling one.
void lower_thread_priority(int steps) {
  setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + steps);
}

void prefer_prompt_wakeups() {
  if (sched_getscheduler(0) != SCHED_OTHER) return;  // The operator has chosen otherwise.
  const SchedulingAttributes attributes{.nice = getpriority(PRIO_PROCESS, 0),
                                        .runtime_ns = kShortSliceNs};
  syscall(SYS_sched_setattr, 0, &attributes, 0);
}

}  // namespace gridpath::service
