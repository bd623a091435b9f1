#include "server/store/sql.hpp"

namespace gridpath::store {

// Waits for a place. Null if that comes without a working connection.
std::unique_ptr<Connection> ConnectionPool::take_idle() {
  std::unique_lock lock(mutex_);
  returned_.wait(lock, [&] { return free_ > 0; });
  --free_;
  if (idle_.empty()) return nullptr;
  Idle last = std::move(idle_.back());
  idle_.pop_back();
  lock.unlock();
  if (last.connection->reusable() &&
      last.connection->has_survived(std::chrono::steady_clock::now() - last.since)) {
    return std::move(last.connection);
  }

  // Those that have lain longer are no better, and finding that out would take time for each.
  std::vector<Idle> retired;
  lock.lock();
  while (!idle_.empty() && idle_.front().since <= last.since) {
    retired.push_back(std::move(idle_.front()));
    idle_.erase(idle_.begin());
  }
  lock.unlock();
  return nullptr;
}

Result<std::shared_ptr<Connection>> ConnectionPool::borrow() {
  std::unique_ptr<Connection> connection = take_idle();
  if (!connection) {
    Result<std::unique_ptr<Connection>> fresh = connect_();
    if (!fresh) {
      give_back(nullptr);
      return fresh.error();
    }
    connection = std::move(*fresh);
  }
  return std::shared_ptr<Connection>(connection.release(), [this](Connection* borrowed) {
    give_back(std::unique_ptr<Connection>(borrowed));
  });
}

void ConnectionPool::give_back(std::unique_ptr<Connection> connection) {
  // One that is stuck in a transaction must close now, or it would keep its locks.
  if (connection && !connection->reusable()) connection.reset();
  const std::lock_guard lock(mutex_);
  if (connection) idle_.push_back({std::move(connection), std::chrono::steady_clock::now()});
  ++free_;
  returned_.notify_one();
}

Session::Session(Result<std::shared_ptr<Connection>> connection, const char* begin) {
  if (!connection) {
    failure_ = connection.error();
    return;
  }
  connection_ = std::move(*connection);
  if (begin == nullptr) return;
  run(begin);
  in_transaction_ = !failure_;
}

Session::~Session() {
  // It fails if the database has rolled back already, or has gone: either will do.
  if (in_transaction_) static_cast<void>(connection_->execute("ROLLBACK", {}));
}

Rows Session::run(const std::string& sql, Parameters parameters) {
  if (failure_) return {};
  Result<Rows> rows = connection_->execute(sql, parameters);
  if (rows) return std::move(*rows);
  failure_ = rows.error();
  return {};
}

std::optional<Error> Session::finish() {
  if (in_transaction_) run("COMMIT");
  if (!failure_) in_transaction_ = false;
  return failure_;
}

}  // namespace gridpath::store
