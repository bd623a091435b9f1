// libFuzzer's entry point. GRIDPATH_FUZZ_TARGET picks the target, so that one program serves all.
#include <cstdint>
#include <cstdlib>

#include "tests/fuzz/targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const kTarget = std::getenv("GRIDPATH_FUZZ_TARGET");
  gridpath::fuzz::run_target(kTarget != nullptr ? kTarget : "detect",
                             {reinterpret_cast<const char*>(data), size});
  return 0;
}
