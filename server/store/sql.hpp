// The little of SQL access that the SQLite and PostgreSQL stores share: connections, a pool of
// them, and transactions.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "proto/text/error.hpp"

namespace gridpath::store {

struct Blob {
  std::string_view bytes;
};

// The value of $1, $2 and so on.
struct Parameter {
  Parameter(std::integral auto number) : value(static_cast<std::int64_t>(number)) {}
  Parameter(const std::string& text) : value(std::string_view(text)) {}
  Parameter(Blob blob) : value(blob) {}

  std::variant<std::int64_t, std::string_view, Blob> value;
};
using Parameters = std::initializer_list<Parameter>;

// An integer or a truth value is in `number`, and text or a blob in `bytes`. Null leaves both
// empty.
struct Column {
  std::int64_t number = 0;
  std::string bytes;
};
using Row = std::vector<Column>;
using Rows = std::vector<Row>;

class Connection {
 public:
  Connection() = default;
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  virtual ~Connection() = default;

  // One statement, which is prepared the first time that the connection sees it.
  virtual Result<Rows> execute(const std::string& sql, Parameters parameters) = 0;

  // Whether it is connected and outside any transaction.
  virtual bool reusable() = 0;

  // Asked of a reusable one that has lain idle. A network may have dropped it without a word.
  virtual bool has_survived(std::chrono::steady_clock::duration /*idle*/) { return true; }
};

class ConnectionPool {
 public:
  using Factory = std::function<Result<std::unique_ptr<Connection>>()>;

  ConnectionPool(std::size_t size, Factory connect) : free_(size), connect_(std::move(connect)) {}

  // Waits while all are in use. Dropping the result gives it back.
  Result<std::shared_ptr<Connection>> borrow();

 private:
  struct Idle {
    std::unique_ptr<Connection> connection;
    std::chrono::steady_clock::time_point since;
  };

  std::unique_ptr<Connection> take_idle();
  void give_back(std::unique_ptr<Connection> connection);

  std::mutex mutex_;
  std::condition_variable returned_;
  std::size_t free_;
  std::vector<Idle> idle_;  // The most recently used last.
  Factory connect_;
};

// Statements on one connection. After the first failure the rest do nothing and give no rows, so
// that only finish() needs checking. A transaction that is not finished is rolled back.
class Session {
 public:
  // `begin` starts the transaction. Without it, each statement stands alone.
  explicit Session(Result<std::shared_ptr<Connection>> connection, const char* begin = nullptr);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  Rows run(const std::string& sql, Parameters parameters = {});
  bool finds(const std::string& sql, Parameters parameters) {
    return !run(sql, parameters).empty();
  }

  // Commits, and gives the first failure if there was one.
  std::optional<Error> finish();

  template <class T>
  Result<T> finish(T value) {
    if (std::optional<Error> error = finish()) return std::move(*error);
    return value;
  }

  const std::optional<Error>& failure() const { return failure_; }

 private:
  std::shared_ptr<Connection> connection_;
  std::optional<Error> failure_;
  bool in_transaction_ = false;
};

}  // namespace gridpath::store
