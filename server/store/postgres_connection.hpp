// A connection to PostgreSQL that never waits without a bound, even on a server that has frozen.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/store/sql.hpp"

struct pg_conn;

namespace gridpath::store {

class PostgresConnection final : public Connection {
 public:
  // Says that the connection is no longer worth waiting for.
  using Abandoned = std::function<bool()>;

  // A statement is given up after `timeout`, or as soon as the connection is `abandoned`.
  static Result<std::unique_ptr<PostgresConnection>> connect(const std::string& url,
                                                             std::chrono::milliseconds timeout,
                                                             Abandoned abandoned);

  PostgresConnection(pg_conn* handle, std::chrono::milliseconds timeout, Abandoned abandoned)
      : handle_(handle), timeout_(timeout), abandoned_(std::move(abandoned)) {}
  ~PostgresConnection() override;

  Result<Rows> execute(const std::string& sql, Parameters parameters) override;
  bool reusable() override;
  bool has_survived(std::chrono::steady_clock::duration idle) override;

  // Whether it was lost by going silent, and not by being closed.
  bool went_silent() const { return went_silent_; }

  // The payloads that have arrived, after waiting up to `wait` for the first.
  Result<std::vector<std::string>> notifications(std::chrono::milliseconds wait);

 private:
  bool readable(std::chrono::milliseconds wait, bool or_writable = false) const;
  Result<Rows> results(std::chrono::milliseconds timeout);
  Error lose(const std::string& why);

  pg_conn* handle_;
  const std::chrono::milliseconds timeout_;
  const Abandoned abandoned_;
  std::unordered_map<std::string, std::string> prepared_;  // Statements' names, by their text.
  bool lost_ = false;
  bool went_silent_ = false;
};

}  // namespace gridpath::store
