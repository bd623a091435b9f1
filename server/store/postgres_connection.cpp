#include "server/store/postgres_connection.hpp"

#include <libpq-fe.h>
#include <poll.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "server/runtime/log.hpp"

namespace gridpath::store {
namespace {

using namespace std::chrono_literals;

enum PostgresType : Oid { kBool = 16, kBytea = 17, kInt8 = 20, kInt4 = 23, kText = 25 };
constexpr int kBinary = 1;

std::string first_line(const char* message) {
  return message == nullptr ? "" : std::string(message, std::strcspn(message, "\n"));
}

// libpq's own complaint about a URL quotes it, password and all. And after a bare @ or / in a
// password it takes the rest for the host or the port, which its errors name.
bool is_well_formed(const std::string& url) {
  const std::string_view address = std::string_view(url).substr(0, url.find('?'));
  const std::size_t user_end = address.find_first_of("@/", address.find("://") + 3);
  const std::size_t last_at = address.rfind('@');
  if (last_at != std::string_view::npos && last_at != user_end) return false;
  const std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> parsed(
      PQconninfoParse(url.c_str(), nullptr), PQconninfoFree);
  return parsed != nullptr;
}

// Parameters as libpq takes them, all in binary.
struct Arguments {
  explicit Arguments(Parameters parameters) {
    numbers.reserve(parameters.size());
    for (const Parameter& parameter : parameters) {
      if (const auto* number = std::get_if<std::int64_t>(&parameter.value)) {
        std::array<char, 8>& bytes = numbers.emplace_back();
        for (int i = 0; i < 8; ++i) bytes[i] = static_cast<char>(*number >> (56 - 8 * i));
        add(kInt8, {bytes.data(), bytes.size()});
      } else if (const auto* text = std::get_if<std::string_view>(&parameter.value)) {
        add(kText, *text);
      } else {
        add(kBytea, std::get<Blob>(parameter.value).bytes);
      }
    }
  }

  void add(Oid type, std::string_view bytes) {
    types.push_back(type);
    values.push_back(bytes.data());
    lengths.push_back(static_cast<int>(bytes.size()));
    formats.push_back(kBinary);
  }

  std::vector<std::array<char, 8>> numbers;
  std::vector<Oid> types;
  std::vector<const char*> values;
  std::vector<int> lengths;
  std::vector<int> formats;
};

Column column_of(const PGresult* result, int row, int column) {
  const std::string_view bytes(PQgetvalue(result, row, column), PQgetlength(result, row, column));
  const Oid type = PQftype(result, column);
  if (type != kInt8 && type != kInt4 && type != kBool) return {0, std::string(bytes)};
  std::uint64_t number = 0;
  for (const char byte : bytes) number = number << 8 | static_cast<std::uint8_t>(byte);
  return {static_cast<std::int64_t>(number)};
}

Result<Rows> rows_of(const PGresult* result) {
  const ExecStatusType status = PQresultStatus(result);
  if (status != PGRES_COMMAND_OK && status != PGRES_TUPLES_OK) {
    const std::string state = first_line(PQresultErrorField(result, PG_DIAG_SQLSTATE));
    const std::string message = "PostgreSQL: " + first_line(PQresultErrorMessage(result));
    if (state == "53100") return Error{Code::out_of_space, message};
    if (state == "XX001") return Error{Code::grid_damaged, message};
    return Error{Code::store_unavailable, message};
  }
  Rows rows(PQntuples(result));
  for (int row = 0; row < std::ssize(rows); ++row) {
    for (int column = 0; column < PQnfields(result); ++column) {
      rows[row].push_back(column_of(result, row, column));
    }
  }
  return rows;
}

}  // namespace

Result<std::unique_ptr<PostgresConnection>> PostgresConnection::connect(
    const std::string& url, std::chrono::milliseconds timeout, Abandoned abandoned) {
  if (!is_well_formed(url)) {
    return Error{Code::bad_request,
                 "the PostgreSQL URL is malformed; it is like postgresql://user:password@host/db, "
                 "with other characters percent-encoded"};
  }

  // Keepalives stop a NAT or firewall from forgetting an idle connection, and with the timeout they
  // end one whose other side has gone. The URL comes last, so what it says wins.
  const auto keys = std::to_array<const char*>(
      {"connect_timeout", "application_name", "keepalives_idle", "keepalives_interval",
       "keepalives_count", "tcp_user_timeout", "dbname", nullptr});
  const auto values =
      std::to_array<const char*>({"3", "gridpath", "15", "3", "3", "10000", url.c_str(), nullptr});
  PGconn* handle = PQconnectdbParams(keys.data(), values.data(), 1);
  auto connection = std::make_unique<PostgresConnection>(handle, timeout, std::move(abandoned));
  if (PQstatus(handle) != CONNECTION_OK || PQsetnonblocking(handle, 1) != 0) {
    return Error{Code::store_unavailable,
                 "cannot reach PostgreSQL: " + first_line(PQerrorMessage(handle))};
  }
  const PQnoticeProcessor discard = [](void*, const char*) {};
  PQsetNoticeProcessor(handle, discard, nullptr);

  // A commit must be durable whatever the database's default, and a replica that freezes must not
  // keep its locks.
  const Result<Rows> configured = connection->execute(
      "SELECT set_config('synchronous_commit', "
      "replace(current_setting('synchronous_commit'), 'off', 'on'), false), "
      "set_config('idle_in_transaction_session_timeout', '15s', false)",
      {});
  if (!configured) return configured.error();
  return connection;
}

PostgresConnection::~PostgresConnection() { PQfinish(handle_); }

Result<Rows> PostgresConnection::execute(const std::string& sql, Parameters parameters) {
  if (lost_) return lose("the connection is closed");
  const Arguments arguments(parameters);
  const int count = static_cast<int>(parameters.size());

  auto statement = prepared_.find(sql);
  if (statement == prepared_.end()) {
    const std::string name = std::to_string(prepared_.size());
    if (PQsendPrepare(handle_, name.c_str(), sql.c_str(), count, arguments.types.data()) == 0) {
      return lose(PQerrorMessage(handle_));
    }
    if (Result<Rows> outcome = results(timeout_); !outcome) return outcome;
    statement = prepared_.emplace(sql, name).first;
  }
  if (PQsendQueryPrepared(handle_, statement->second.c_str(), count, arguments.values.data(),
                          arguments.lengths.data(), arguments.formats.data(), kBinary) == 0) {
    return lose(PQerrorMessage(handle_));
  }
  return results(timeout_);
}

// libpq may leave the rest of a TLS record unread, where poll() cannot see it. So it is asked to
// read after every wait, and waits start short.
Result<Rows> PostgresConnection::results(std::chrono::milliseconds timeout) {
  const auto deadline = std::chrono::steady_clock::now() + timeout;
  std::chrono::milliseconds wait = 1ms;
  Result<Rows> outcome = Rows();
  for (;;) {
    const int unsent = PQflush(handle_);
    if (unsent < 0) return lose(PQerrorMessage(handle_));
    if (PQisBusy(handle_) == 0) {
      const std::unique_ptr<PGresult, decltype(&PQclear)> result(PQgetResult(handle_), PQclear);
      if (!result) return outcome;
      if (outcome) outcome = rows_of(result.get());
      continue;
    }
    const bool ready = readable(wait, unsent > 0);
    if (PQconsumeInput(handle_) == 0) return lose(PQerrorMessage(handle_));
    wait = ready ? 1ms : std::min(2 * wait, 100ms);
    if (!ready && PQisBusy(handle_) != 0 &&
        (abandoned_() || std::chrono::steady_clock::now() > deadline)) {
      went_silent_ = true;
      return lose("it does not answer");
    }
  }
}

bool PostgresConnection::has_survived(std::chrono::steady_clock::duration idle) {
  constexpr auto kTrusted = 1s;
  constexpr auto kRetired = 1min;
  constexpr auto kPingPatience = 1s;
  if (abandoned_() || idle > kRetired) return false;
  if (idle < kTrusted) return true;
  if (PQsendQuery(handle_, "SELECT 1") != 0 && results(kPingPatience)) return true;
  log::warn("an idle connection to PostgreSQL has stopped answering; making a new one");
  return false;
}

bool PostgresConnection::reusable() {
  // A server that has gone may have left a last message, and then the end of the stream.
  while (!lost_ && readable(0ms)) lost_ = PQconsumeInput(handle_) == 0;
  return !lost_ && PQtransactionStatus(handle_) == PQTRANS_IDLE;
}

Result<std::vector<std::string>> PostgresConnection::notifications(std::chrono::milliseconds wait) {
  std::vector<std::string> payloads;
  const auto collect = [&] {
    while (PGnotify* notification = PQnotifies(handle_)) {
      payloads.emplace_back(notification->extra);
      PQfreemem(notification);
    }
  };
  collect();  // Those that came along with a statement's results.
  if (payloads.empty()) {
    readable(wait);  // Even if it is not, bytes may be waiting inside TLS.
    if (PQconsumeInput(handle_) == 0) return lose(PQerrorMessage(handle_));
    collect();
  }
  return payloads;
}

bool PostgresConnection::readable(std::chrono::milliseconds wait, bool or_writable) const {
  pollfd socket{PQsocket(handle_), static_cast<short>(or_writable ? POLLIN | POLLOUT : POLLIN), 0};
  return ::poll(&socket, 1, static_cast<int>(wait.count())) > 0;
}

Error PostgresConnection::lose(const std::string& why) {
  lost_ = true;
  return {Code::store_unavailable, "lost PostgreSQL: " + first_line(why.c_str())};
}

}  // namespace gridpath::store
