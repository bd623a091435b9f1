// Chooses instructions at run time, so that one binary runs on any x86-64 and is fast on new ones.
#pragma once

#include <atomic>

namespace gridpath {

// Tests clear this to run the baseline code on a processor that has more.
inline std::atomic<bool> allow_wide_instructions = true;

#if defined(__x86_64__) && defined(__GNUC__)

template <class Work>
[[gnu::flatten, gnu::target("avx2,bmi,bmi2,lzcnt,popcnt")]] auto run_wide(Work& work) {
  return work();
}

// Runs `work`. It is compiled twice, with all that it calls inlined: mark cold callees noinline.
template <class Work>
auto with_best_instructions(Work work) {
  // Every processor with these has LZCNT too, which older compilers cannot ask about.
  static const bool wide = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
  return wide && allow_wide_instructions.load(std::memory_order_relaxed) ? run_wide(work) : work();
}

#else

// arm64 has its bit scans in the baseline.
template <class Work>
auto with_best_instructions(Work work) {
  return work();
}

#endif

}  // namespace gridpath
