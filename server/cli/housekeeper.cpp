#include "server/cli/housekeeper.hpp"

#include <malloc.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <mutex>

namespace gridpath::cli {
namespace {

constexpr std::chrono::milliseconds kHousekeepingPeriod{200};
constexpr std::size_t kWorthReturning = std::size_t{8} << 20;

// Left alone, glibc comes to serve blocks of up to 32 MiB from heaps that it seldom shrinks.
void map_large_blocks() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 1 << 20);
  mallopt(M_TRIM_THRESHOLD, 4 << 20);
#endif
}

void return_free_pages() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

void keep_house(const std::stop_token& stop, service::MemoryBudget& memory) {
  std::mutex mutex;
  std::condition_variable_any stopped;
  std::unique_lock lock(mutex);
  std::size_t peak = 0;
  while (
      !stopped.wait_for(lock, stop, kHousekeepingPeriod, [&] { return stop.stop_requested(); })) {
    memory.make_room(0);
    const std::size_t used = memory.used();
    peak = std::max(peak, used);
    if (peak - used < kWorthReturning) continue;
    return_free_pages();
    peak = used;
  }
}

}  // namespace

std::jthread start_housekeeper(service::MemoryBudget& memory) {
  map_large_blocks();
  return std::jthread([&memory](const std::stop_token& stop) { keep_house(stop, memory); });
}

}  // namespace gridpath::cli
