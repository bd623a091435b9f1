// A connection to an SQLite file.
#pragma once

#include <memory>
#include <string>

#include "server/store/sql.hpp"

namespace gridpath::store {

// The file must exist. A commit is on the disk when it returns. Closing writes nothing to the file.
Result<std::unique_ptr<Connection>> connect_sqlite(const std::string& path);

}  // namespace gridpath::store
