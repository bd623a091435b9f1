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
  return {.name = text(),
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
          .overdue = count() != 0};
}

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
          "checkpoint_version, width, height, diagonal, geometry, open_cells, memory_bytes, "
          "(SELECT data FROM gridpath_legends l WHERE l.name = g.name), link_count, barrier_count, "
          "wants_index, ttl_ms, source, ttl_ms > 0 AND leased_until_ms < " +
          dialect_.now_ms + " FROM gridpath_grids g ") {}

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

  const auto layer = [&](const std::string& key) -> std::optional<Layer> {
    Rows rows = session.run("SELECT parent, data FROM gridpath_layers WHERE key = $1", {key});
    if (rows.empty()) return std::nullopt;
    return Layer{key, std::move(rows[0][0].bytes), std::move(rows[0][1].bytes)};
  };
  const auto log = [&](std::uint64_t after) {
    std::vector<LogEntry> entries;
    for (Row& row : session.run("SELECT from_version, version, data FROM gridpath_log "
                                "WHERE name = $1 AND version > $2 ORDER BY version",
                                {name, after})) {
      entries.push_back({count_in(row[0]), count_in(row[1]), std::move(row[2].bytes)});
    }
    return entries;
  };
  return session.finish(std::optional(gather_contents(std::move(*record), known, layer, log)));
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
  std::size_t count = 0;
  for (std::size_t bytes = 0;
       count < std::min(limit, sizes.size()) && bytes < kListedLegendBytes;) {
    bytes += count_in(sizes[count++][0]);
  }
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
