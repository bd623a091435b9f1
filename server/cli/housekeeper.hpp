// A thread that keeps a running server's memory in bounds. Caches and scratch grow without asking
// the budget, and the allocator holds on to what is freed.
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
