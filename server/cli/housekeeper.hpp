// A thread that keeps a running server's memory in bounds. Caches and scratch grow without asking
// the budget, and the allocator holds on to what is freed.
#pragma once

#include <thread>

#include "server/service/memory_budget.hpp"

namespace gridpath::cli {

// It runs until it is destroyed.
std::jthread start_housekeeper(service::MemoryBudget& memory);

}  // namespace gridpath::cli
