#include "server/cli/housekeeper.hpp"

#include <malloc.h>

#include <algorithm>
#include <chrono>

#include "core/grid/memory_meter.hpp"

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

}  // namespace

Housekeeper::Housekeeper(service::MemoryBudget& memory, service::SearchPool& pool)
    : memory_(memory), pool_(pool), ticker_(kHousekeepingPeriod, [this] { tidy(); }) {
  map_large_blocks();
}

void Housekeeper::tidy() {
  // Scratch that is kept between searches must not be why an upload is refused.
  if (live_bytes(MemoryUse::scratch) > memory_.available() / 8) pool_.shed_scratch();
  memory_.make_room(0);
  const std::size_t used = memory_.used();
  peak_ = std::max(peak_, used);
  if (peak_ - used < kWorthReturning) return;
  return_free_pages();
  peak_ = used;
}

}  // namespace gridpath::cli
