// The three stores that open_store() chooses between.
#pragma once

#include <memory>
#include <string>

#include "server/store/store.hpp"

namespace gridpath::store {

std::shared_ptr<Store> open_memory();
Result<std::shared_ptr<Store>> open_sqlite(const std::string& path);
Result<std::shared_ptr<Store>> open_postgres(const std::string& url);

}  // namespace gridpath::store
