// The store in a PostgreSQL database, which any number of servers may share.
#include "server/store/backends.hpp"
#include "server/store/postgres_listener.hpp"
#include "server/store/schema.hpp"
#include "server/store/sql_store.hpp"

namespace gridpath::store {
namespace {

constexpr const char* kBeginWrite = "BEGIN ISOLATION LEVEL READ COMMITTED";

// Advisory locks. The first numbers spell "GPLY" and "GPTN", to keep clear of other programs'.
constexpr const char* kLockLayers = "SELECT pg_advisory_xact_lock(1196444761, 0)";
constexpr const char* kEditLockKey = "(1196446798, hashtext($1))";

std::optional<Error> upgrade(Session& session, std::int64_t format) {
  // While this waits for a table, as behind a backup, the other replicas wait behind it.
  session.run("SET LOCAL lock_timeout = '5s'");
  migrate(session, Engine::postgres, format);
  session.run("UPDATE gridpath_format SET format = $1", {kFormat});
  std::optional<Error> error = session.failure();
  if (error) {
    error->detail = "cannot bring the database to store format " + std::to_string(kFormat) +
                    ", so it is unchanged: " + error->detail;
  }
  return error;
}

class PostgresStore final : public SqlStore {
 public:
  explicit PostgresStore(const std::string& url)
      : SqlStore({.begin_read = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
                  .begin_write = kBeginWrite,
                  .now_ms = "(extract(epoch FROM statement_timestamp()) * 1000)::bigint",
                  .each_name = "(SELECT json_array_elements_text($1::json))",
                  .edits_unlocked = std::string("pg_try_advisory_xact_lock_shared") + kEditLockKey,
                  .lock_layers = kLockLayers}),
        url_(url),
        listener_(url) {}

  std::optional<Error> open() {
    Session session(writer(), kBeginWrite);
    // Replicas may all start at once on an empty or older database.
    session.run(kLockLayers);
    if (!session.finds("SELECT 1 WHERE to_regclass('gridpath_format') IS NOT NULL", {})) {
      session.run("CREATE TABLE gridpath_format AS SELECT 0::bigint AS format");
    }
    const Rows rows = session.run("SELECT format FROM gridpath_format");
    const std::int64_t format = rows.empty() ? 0 : rows[0][0].number;
    if (std::optional<Error> error = check_format(format, "the PostgreSQL database")) return error;
    if (format < kFormat && !session.failure()) {
      if (std::optional<Error> error = upgrade(session, format)) return error;
    }
    if (std::optional<Error> error = session.finish()) return error;
    return listener_.start();
  }

  bool shared() const override { return true; }
  bool available() const override { return !listener_.down(); }
  void follow(const Follower& follower) override { listener_.set_follower(follower); }

  Result<std::shared_ptr<void>> lock_edits(const std::string& name) override {
    auto session = std::make_shared<Session>(borrow(lock_connections_), kBeginWrite);
    session->run(std::string("SELECT pg_advisory_xact_lock") + kEditLockKey, {name});
    if (session->failure()) return *session->failure();
    return std::shared_ptr<void>(std::move(session));
  }

 private:
  static constexpr std::size_t kConnections = 6;
  static constexpr std::chrono::seconds kPatience{30};

  Result<std::shared_ptr<Connection>> reader() override { return borrow(connections_); }
  Result<std::shared_ptr<Connection>> writer() override { return borrow(connections_); }

  // In an outage only the listener waits for the database; everyone else hears at once.
  Result<std::shared_ptr<Connection>> borrow(ConnectionPool& pool) const {
    if (available()) return pool.borrow();
    return Error{Code::store_unavailable, "PostgreSQL cannot be reached; try again shortly"};
  }

  Result<std::unique_ptr<Connection>> connect() const {
    const auto abandoned = [this, silences = listener_.silences()] {
      return listener_.down() || listener_.silences() != silences;
    };
    auto connection = PostgresConnection::connect(url_, kPatience, abandoned);
    if (!connection) return connection.error();
    return std::unique_ptr<Connection>(std::move(*connection));
  }

  const std::string url_;
  PostgresListener listener_;
  ConnectionPool connections_{kConnections, [this] { return connect(); }};
  // Apart, so that whoever holds an edit lock can always get a connection to commit with.
  ConnectionPool lock_connections_{kConnections, [this] { return connect(); }};
};

}  // namespace

Result<std::shared_ptr<Store>> open_postgres(const std::string& url) {
  auto store = std::make_shared<PostgresStore>(url);
  if (std::optional<Error> error = store->open()) return *error;
  return std::shared_ptr<Store>(std::move(store));
}

}  // namespace gridpath::store
