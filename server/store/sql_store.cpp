// The reading half of SqlStore.
#include "server/store/sql_store.hpp"

#include <algorithm>

#include "server/store/contents.hpp"

namespace gridpath::store {
namespace {

std::uint64_t count_in(const Column& column) { return static_cast<std::uint64_t>(column.number); }

// Takes the columns of select_records_, in order.
Record record_in(Row& row) {
  auto column = row.begin();
  const auto text = [&] { return std::move(column++->bytes); };
  const auto count = [&] { return count_in(*column++); };
  Record record{.name = text(),
                .head = {text(), count()},
                .original = {text(), count()},
                .checkpoint = {text(), count()},
                .width = static_cast<std::int32_t>(count()),
                .height = static_cast<std::int32_t>(count()),
                .diagonal = text(),
                .geometry = text(),
                .figures = {count(), count(), text(), count(), count()},
                .index = count() != 0,
                .ttl = std::chrono::milliseconds(count()),
                .source = text(),
                .overdue = count() != 0,
                .oldest_version = count()};
  if (const std::int64_t history = column++->number; history >= 0) record.history = history;
  if (Origin origin{text(), {text(), count()}}; !origin.name.empty()) {
    record.forked_from = std::move(origin);
  }
  return record;
}

std::vector<LogEntry> entries_in(Rows rows) {
  std::vector<LogEntry> entries;
  for (Row& row : rows) {
    entries.push_back(
        {count_in(row[0]), count_in(row[1]), std::move(row[2].bytes), std::move(row[3].bytes)});
  }
  return entries;
}

// How many to fetch of the rows that have these sizes. The last may pass `most_bytes`.
std::size_t rows_within(const Rows& sizes, std::size_t most_rows, std::size_t most_bytes) {
  std::size_t count = 0;
  for (std::size_t bytes = 0; count < std::min(most_rows, sizes.size()) && bytes < most_bytes;) {
    bytes += count_in(sizes[count++][0]);
  }
  return count;
}

std::string union_of(std::span<const std::string> tables) {
  std::string all;
  for (const std::string& table : tables) {
    all.append(all.empty() ? "(" : " UNION ALL ").append("SELECT * FROM ").append(table);
  }
  return all + ")";
}

class SqlRows final : public GridRows {
 public:
  SqlRows(Session& session, const std::string& from_log, const std::string& name)
      : sql_(session), from_log_(from_log), name_(name) {}

  std::optional<Layer> layer(const std::string& key) override {
    Rows rows = sql_.run("SELECT parent, data FROM gridpath_layers WHERE key = $1", {key});
    if (rows.empty()) return std::nullopt;
    return Layer{key, std::move(rows[0][0].bytes), std::move(rows[0][1].bytes)};
  }

  std::vector<LogEntry> log(std::uint64_t after, std::uint64_t until, WithChanges with) override {
    const std::string changes = with == WithChanges::yes ? "changes" : "''";
    return entries_in(sql_.run("SELECT from_version, version, data, " + changes + from_log_ +
                                   " AND version <= $3 ORDER BY version",
                               {name_, after, until}));
  }

  std::optional<LogEntry> entry_after(std::uint64_t version) override {
    std::vector<LogEntry> found = entries_in(sql_.run(
        "SELECT from_version, version, data, changes" + from_log_ + " ORDER BY version LIMIT 1",
        {name_, version}));
    return found.empty() ? std::nullopt : std::optional(std::move(found[0]));
  }

  std::optional<PastCheckpoint> checkpoint_for(std::uint64_t version) override {
    const Rows rows = sql_.run(
        "SELECT layer, version, memory_bytes FROM gridpath_history "
        "WHERE name = $1 AND version <= $2 ORDER BY version DESC LIMIT 1",
        {name_, version});
    if (rows.empty()) return std::nullopt;
    return PastCheckpoint{{rows[0][0].bytes, count_in(rows[0][1])}, count_in(rows[0][2])};
  }

 private:
  Session& sql_;
  const std::string& from_log_;
  const std::string& name_;
};

std::vector<NamedHead> heads_in(Rows rows) {
  std::vector<NamedHead> heads;
  for (Row& row : rows) {
    heads.push_back({std::move(row[0].bytes), {std::move(row[1].bytes), count_in(row[2])}});
  }
  return heads;
}

}  // namespace

SqlStore::SqlStore(Dialect dialect)
    : dialect_(std::move(dialect)),
      select_records_(
          "SELECT name, id, head_version, original, original_version, checkpoint, "
          "checkpoint_version, width, height, diagonal, geometry, open_cell_count, memory_bytes, "
          "(SELECT data FROM gridpath_legends l WHERE l.name = g.name), link_count, barrier_count, "
          "wants_index, ttl_ms, source, ttl_ms > 0 AND leased_until_ms < " +
          dialect_.now_ms +
          ", COALESCE(oldest_version, head_version), COALESCE(history, -1), forked_from_name, "
          "forked_from_id, forked_from_version FROM gridpath_grids g "),
      from_log_(" FROM " + union_of(dialect_.log_tables) +
                " log WHERE name = $1 AND version > $2") {}

std::optional<Record> SqlStore::find_in(Session& session, const std::string& name) const {
  Rows rows = session.run(select_records_ + "WHERE name = $1", {name});
  return rows.empty() ? std::nullopt : std::optional(record_in(rows[0]));
}

Result<std::optional<Record>> SqlStore::find(const std::string& name) {
  Session session(reader());
  return session.finish(find_in(session, name));
}

Result<std::optional<Contents>> SqlStore::read(const std::string& name, const Known& known) {
  // A replica asks before each edit and is mostly up to date, which one statement can show.
  if (known.head) {
    Result<std::optional<Record>> latest = find(name);
    if (!latest) return latest.error();
    if (*latest && (*latest)->head == *known.head) {
      return std::optional(Contents{.record = std::move(**latest), .follows_known = true});
    }
  }

  Session session(reader(), dialect_.begin_read);
  std::optional<Record> record = find_in(session, name);
  if (!record) return session.finish(std::optional<Contents>());

  SqlRows rows(session, from_log_, name);
  return session.finish(std::optional(gather_contents(std::move(*record), known, rows)));
}

Result<std::optional<PastContents>> SqlStore::read_past(const std::string& name,
                                                        std::uint64_t version, const Known& known) {
  Session session(reader(), dialect_.begin_read);
  std::optional<Record> record = find_in(session, name);
  if (!record) return session.finish(std::optional<PastContents>());
  SqlRows rows(session, from_log_, name);
  return session.finish(std::optional(gather_past(std::move(*record), version, known, rows)));
}

Result<std::vector<LogEntry>> SqlStore::read_changes(const std::string& name, const std::string& id,
                                                     const LogPage& page) {
  const std::string range = from_log_ + " ORDER BY version LIMIT $3";
  Session session(reader(), dialect_.begin_read);
  if (!session.finds("SELECT 1 FROM gridpath_grids WHERE name = $1 AND id = $2", {name, id})) {
    return session.finish(std::vector<LogEntry>());
  }
  // Unless it selects what it orders by, SQLite sorts all of the rest of the log.
  const Rows sizes =
      session.run("SELECT length(changes), version" + range, {name, page.after, page.entries});
  const std::size_t count = rows_within(sizes, page.entries, page.bytes);
  return session.finish(entries_in(
      session.run("SELECT from_version, version, '', changes" + range, {name, page.after, count})));
}

Result<Listing> SqlStore::list(const std::string& prefix, const std::string& after,
                               std::size_t limit) {
  // '!' sorts before, and '~' after, all that a name may hold.
  const std::string first = after < prefix ? prefix : after + '!';
  const std::string last = prefix + '~';
  const std::string range = "WHERE name >= $1 AND name < $2 ORDER BY name LIMIT $3";

  Session session(reader(), dialect_.begin_read);
  const Rows sizes = session.run(
      "SELECT (SELECT length(data) FROM gridpath_legends l WHERE l.name = g.name) "
      "FROM gridpath_grids g " +
          range,
      {first, last, limit + 1});
  const std::size_t count = rows_within(sizes, limit, kListedLegendBytes);
  Listing listing{.more = count < sizes.size()};
  for (Row& row : session.run(select_records_ + range, {first, last, count})) {
    listing.records.push_back(record_in(row));
  }
  return session.finish(std::move(listing));
}

Result<std::vector<NamedHead>> SqlStore::heads(std::span<const std::string> names) {
  // Nothing in a name needs escaping.
  std::string array = "[";
  for (const std::string& name : names) ((array += array.size() > 1 ? ",\"" : "\"") += name) += '"';
  array += ']';

  Session session(reader());
  return session.finish(heads_in(session.run(
      "SELECT name, id, head_version FROM gridpath_grids WHERE name IN " + dialect_.each_name,
      {array})));
}

Result<std::vector<NamedHead>> SqlStore::overdue(std::size_t limit) {
  Session session(reader());
  return session.finish(
      heads_in(session.run("SELECT name, id, head_version FROM gridpath_grids "
                           "WHERE ttl_ms > 0 AND leased_until_ms < " +
                               dialect_.now_ms + " ORDER BY leased_until_ms LIMIT $1",
                           {limit})));
}

Result<std::optional<int>> SqlStore::layer_depth(const std::string& key) {
  Session session(reader());
  const Rows rows = session.run("SELECT depth FROM gridpath_layers WHERE key = $1", {key});
  return session.finish(rows.empty() ? std::nullopt
                                     : std::optional(static_cast<int>(rows[0][0].number)));
}

}  // namespace gridpath::store
