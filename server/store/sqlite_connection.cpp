#include "server/store/sqlite_connection.hpp"

#include <sqlite3.h>

#include <algorithm>
#include <cerrno>
#include <unordered_map>

namespace gridpath::store {
namespace {

class SqliteConnection final : public Connection {
 public:
  ~SqliteConnection() override {
    for (const auto& [sql, statement] : statements_) sqlite3_finalize(statement);
    sqlite3_close(db_);
  }

  std::optional<Error> open(const std::string& path, OnClose on_close) {
    constexpr int kBusyTimeoutMs = 5000;
    const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX;
    if (sqlite3_open_v2(path.c_str(), &db_, flags, nullptr) != SQLITE_OK) return last_error();
    sqlite3_busy_timeout(db_, kBusyTimeoutMs);
    sqlite3_db_config(db_, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE,
                      on_close == OnClose::leave_files_alone ? 1 : 0, nullptr);
    // With WAL, anything less than FULL can lose a commit when the power fails.
    const char* settings =
        "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = OFF;"
        "PRAGMA temp_store = MEMORY; PRAGMA journal_size_limit = 8388608";
    if (sqlite3_exec(db_, settings, nullptr, nullptr, nullptr) != SQLITE_OK) return last_error();
    return std::nullopt;
  }

  Result<Rows> execute(const std::string& sql, Parameters parameters) override {
    sqlite3_stmt* statement = prepared(sql);
    if (statement == nullptr) return last_error();
    Result<Rows> rows = bind(statement, parameters) ? step(statement) : last_error();
    sqlite3_reset(statement);
    sqlite3_clear_bindings(statement);
    return rows;
  }

  bool reusable() override { return sqlite3_get_autocommit(db_) != 0; }

 private:
  sqlite3_stmt* prepared(const std::string& sql) {
    sqlite3_stmt*& statement = statements_[sql];
    if (statement == nullptr) {
      // SQLite numbers $2 by where it first stands, but ?2 as it is written.
      std::string numbered = sql;
      std::ranges::replace(numbered, '$', '?');
      sqlite3_prepare_v3(db_, numbered.c_str(), -1, SQLITE_PREPARE_PERSISTENT, &statement, nullptr);
    }
    return statement;
  }

  static bool bind(sqlite3_stmt* statement, Parameters parameters) {
    int index = 0;
    return std::ranges::all_of(parameters, [&](const Parameter& parameter) {
      return bind_one(statement, ++index, parameter) == SQLITE_OK;
    });
  }

  static int bind_one(sqlite3_stmt* statement, int index, const Parameter& parameter) {
    if (const auto* number = std::get_if<std::int64_t>(&parameter.value)) {
      return sqlite3_bind_int64(statement, index, *number);
    }
    if (const auto* text = std::get_if<std::string_view>(&parameter.value)) {
      return sqlite3_bind_text64(statement, index, text->data(), text->size(), SQLITE_STATIC,
                                 SQLITE_UTF8);
    }
    const std::string_view bytes = std::get<Blob>(parameter.value).bytes;
    return sqlite3_bind_blob64(statement, index, bytes.data(), bytes.size(), SQLITE_STATIC);
  }

  Result<Rows> step(sqlite3_stmt* statement) {
    Rows rows;
    int status = SQLITE_OK;
    errno = 0;
    while ((status = sqlite3_step(statement)) == SQLITE_ROW) {
      Row& row = rows.emplace_back(sqlite3_column_count(statement));
      for (int i = 0; i < std::ssize(row); ++i) {
        if (sqlite3_column_type(statement, i) == SQLITE_INTEGER) {
          row[i].number = sqlite3_column_int64(statement, i);
        } else if (const void* bytes = sqlite3_column_blob(statement, i)) {
          row[i].bytes.assign(static_cast<const char*>(bytes), sqlite3_column_bytes(statement, i));
        }
      }
    }
    if (status != SQLITE_DONE) return last_error();
    return rows;
  }

  Error last_error() const {
    // A quota or a limit on file size is only an I/O error to SQLite, and after a failed commit
    // sqlite3_system_errno() does not have the cause.
    const bool no_room = means_no_room(errno);
    const int status = sqlite3_errcode(db_);
    const std::string message = sqlite3_errmsg(db_);
    if (status == SQLITE_FULL || (status == SQLITE_IOERR && no_room)) return disk_full();
    if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB) return {Code::grid_damaged, message};
    if (status == SQLITE_TOOBIG) return {Code::too_large, "the grid is too large for the store"};
    return {Code::store_unavailable, "SQLite: " + message};
  }

  sqlite3* db_ = nullptr;
  std::unordered_map<std::string, sqlite3_stmt*> statements_;
};

}  // namespace

bool means_no_room(int error_number) {
  return error_number == ENOSPC || error_number == EDQUOT || error_number == EFBIG;
}

Error disk_full() {
  return {Code::out_of_space, "the store's disk is full, so nothing was changed"};
}

Result<std::unique_ptr<Connection>> connect_sqlite(const std::string& path, OnClose on_close) {
  auto connection = std::make_unique<SqliteConnection>();
  if (std::optional<Error> error = connection->open(path, on_close)) return *error;
  return std::unique_ptr<Connection>(std::move(connection));
}

}  // namespace gridpath::store
