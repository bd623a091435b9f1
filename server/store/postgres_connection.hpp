// A connection to PostgreSQL that never waits without a bound, even on a server that has frozen.
#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/store/sql.hpp"

struct pg_conn;

namespace gridpath::store {

class PostgresConnection final : public Connection {
 public:
  // A statement is given up after `timeout`, or as soon as `abandon` is true.
  static Result<std::unique_ptr<PostgresConnection>> connect(const std::string& url,
                                                             std::chrono::milliseconds timeout,
                                                             const std::atomic<bool>& abandon);

  PostgresConnection(pg_conn* handle, std::chrono::milliseconds timeout,
                     const std::atomic<bool>& abandon)
      : handle_(handle), timeout_(timeout), abandon_(abandon) {}
  ~PostgresConnection() override;

  Result<Rows> execute(const std::string& sql, Parameters parameters) override;
  bool reusable() override;

  // The payloads that have arrived, after waiting up to `wait` for the first.
  Result<std::vector<std::string>> notifications(std::chrono::milliseconds wait);

 private:
  bool readable(std::chrono::milliseconds wait, bool or_writable = false) const;
  Result<Rows> results();
  Error lose(const std::string& why);

  pg_conn* handle_;
  const std::chrono::milliseconds timeout_;
  const std::atomic<bool>& abandon_;
  std::unordered_map<std::string, std::string> prepared_;  // Statements' names, by their text.
  bool lost_ = false;
};

}  // namespace gridpath::store
