// The store's operations as SQL, written once for SQLite and PostgreSQL.
#pragma once

#include <string>
#include <vector>

#include "server/store/sql.hpp"
#include "server/store/store.hpp"

namespace gridpath::store {

// Where the two engines differ.
struct Dialect {
  const char* begin_read;
  const char* begin_write;
  std::string now_ms;          // The time by the database's clock.
  std::string each_name;       // A subquery over the strings of $1, a JSON array.
  std::string edits_unlocked;  // A condition: nobody holds the edit lock of the name $1.
  std::string lock_layers;     // Makes writers that add or drop layers go one by one, or is empty.

  // The log is all the rows of these. A new entry goes to the last if it is large, else the first.
  std::vector<std::string> log_tables{"gridpath_log"};
};

class SqlStore : public Store {
 public:
  Result<std::vector<bool>> commit(std::span<const Change> changes) override;
  Result<std::optional<Record>> find(const std::string& name) override;
  Result<std::optional<Contents>> read(const std::string& name, const Known& known) override;
  Result<std::optional<PastContents>> read_past(const std::string& name, std::uint64_t version,
                                                const Known& known) override;
  Result<std::vector<LogEntry>> read_changes(const std::string& name, const std::string& id,
                                             const LogPage& page) override;
  Result<Listing> list(const std::string& prefix, const std::string& after,
                       std::size_t limit) override;
  Result<std::vector<NamedHead>> heads(std::span<const std::string> names) override;
  Result<std::vector<NamedHead>> overdue(std::size_t limit) override;
  Result<std::optional<int>> layer_depth(const std::string& key) override;

 protected:
  explicit SqlStore(Dialect dialect);

  virtual Result<std::shared_ptr<Connection>> reader() = 0;
  virtual Result<std::shared_ptr<Connection>> writer() = 0;

  // The last step of a write, inside its transaction. An error rolls it back.
  virtual std::optional<Error> before_commit(Session& /*session*/) { return std::nullopt; }

 private:
  Result<std::vector<bool>> write(std::span<const Change> changes, bool free_layers);
  std::optional<Record> find_in(Session& session, const std::string& name) const;

  const Dialect dialect_;
  const std::string select_records_;
  const std::string from_log_;  // Up to the end of a WHERE: the entries of $1 that end after $2.
};

}  // namespace gridpath::store
