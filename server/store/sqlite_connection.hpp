// A connection to an SQLite file.
#pragma once

#include <memory>
#include <string>

#include "server/store/sql.hpp"

namespace gridpath::store {

// What the last connection to close does with the write-ahead log.
enum class OnClose : std::uint8_t { fold_log_into_file, leave_files_alone };

// The file must exist. A commit is on the disk when it returns.
Result<std::unique_ptr<Connection>> connect_sqlite(const std::string& path, OnClose on_close);

// Whether an errno says that a disk, a quota or a limit on file size is used up.
bool means_no_room(int error_number);
Error disk_full();

}  // namespace gridpath::store
