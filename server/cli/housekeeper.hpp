// A thread that gives memory back: idle workers' scratch, what small requests have taken of the
// budget's reserve, and the free pages that the allocator holds on to.
#pragma once

#include <cstddef>

#include "server/runtime/memory_budget.hpp"
#include "server/runtime/search_pool.hpp"
#include "server/runtime/threads.hpp"

namespace gridpath::cli {

// It runs until it is destroyed.
class Housekeeper {
 public:
  Housekeeper(service::MemoryBudget& memory, service::SearchPool& pool);

 private:
  void tidy();

  service::MemoryBudget& memory_;
  service::SearchPool& pool_;
  std::size_t peak_ = 0;  // Since pages were last given back.
  service::Ticker ticker_;
};

}  // namespace gridpath::cli
