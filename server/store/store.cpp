#include "server/store/store.hpp"

#include "server/store/backends.hpp"

namespace gridpath::store {

Result<std::shared_ptr<Store>> open_store(std::string_view location) {
  constexpr std::string_view kSqlite = "sqlite:";
  if (location == "memory") return open_memory();
  if (location.starts_with(kSqlite) && location.size() > kSqlite.size()) {
    return open_sqlite(std::string(location.substr(kSqlite.size())));
  }
  if (location.starts_with("postgresql://") || location.starts_with("postgres://")) {
    return open_postgres(std::string(location));
  }
  // The rest of a mistyped URL may hold a password.
  const std::string start(location.substr(0, location.find_first_of(":=")));
  return Error{Code::bad_request, "--store must be sqlite:FILE, memory or a postgresql:// URL; '" +
                                      start + "' is none of these"};
}

}  // namespace gridpath::store
