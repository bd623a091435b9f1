// The writing half of SqlStore. Each change first locks its grid's row and checks what it expects,
// so one that does not apply has changed nothing.
#include <algorithm>
#include <limits>
#include <numeric>

#include "server/store/sql_store.hpp"

namespace gridpath::store {
namespace {

class ChangeWriter {
 public:
  ChangeWriter(Session& session, const Dialect& dialect, const Change& change, bool free_layers)
      : sql_(session),
        dialect_(dialect),
        name_(change.name),
        holds_lock_(change.holds_lock),
        free_layers_(free_layers) {}

  bool operator()(const Put& put) {
    const std::optional<Locked> old = lock_row();
    const Record& record = put.record;
    if (put.expected != (old ? std::optional(old->head) : std::nullopt) ||
        !ensure_layer(put.layer, record.original.layer)) {
      return false;
    }
    if (old) {
      retire_checkpoint();
      sql_.run("DELETE FROM gridpath_grids WHERE name = $1", {name_});
    }
    insert_row(record, put.lease);
    write_legend(record.figures.legend);
    const std::uint64_t version = record.head.version;
    if (!put.changes.empty()) write_entry({version - 1, version, "", put.changes});
    if (!old) return true;
    prune(record.oldest_version, version);
    release(old->original);
    return true;
  }

  bool operator()(const Append& append) {
    const LogEntry& entry = append.entry;
    const Figures& figures = append.figures;
    if (!sql_.finds("UPDATE gridpath_grids SET head_version = $4, open_cell_count = $5, "
                    "memory_bytes = $6, link_count = $7, barrier_count = $8, oldest_version = $10 "
                    "WHERE name = $1 AND id = $2 AND head_version = $3 AND ($9 = 1 OR " +
                        dialect_.edits_unlocked + ") RETURNING 1",
                    {name_, append.id, entry.from_version, entry.version, figures.open_cells,
                     figures.memory_bytes, figures.link_count, figures.barrier_count, holds_lock_,
                     append.oldest_version})) {
      return false;
    }
    write_entry(entry);
    if (!figures.legend.empty()) write_legend(figures.legend);
    if (const std::optional<Lifetime>& lifetime = append.lifetime) {
      sql_.run("UPDATE gridpath_grids SET ttl_ms = $2, leased_until_ms = $3 + " + dialect_.now_ms +
                   " WHERE name = $1",
               {name_, lifetime->ttl.count(), lifetime->lease.count()});
    }
    return true;
  }

  bool operator()(const Compact& compact) {
    const std::optional<Locked> old = lock_row();
    const Mark& mark = compact.checkpoint;
    if (!old || old->head.id != compact.id || old->checkpoint.version >= mark.version ||
        old->head.version < mark.version || !ensure_layer(compact.layer, mark.layer)) {
      return false;
    }
    retire_checkpoint();
    sql_.run("UPDATE gridpath_grids SET checkpoint = $2, checkpoint_version = $3 WHERE name = $1",
             {name_, mark.layer, mark.version});
    prune(old->oldest_version, mark.version);
    return true;
  }

  bool operator()(const Erase& erase) {
    const std::optional<Locked> old = lock_row();
    if (!old || old->head != erase.expected || (erase.only_if_overdue && !old->overdue)) {
      return false;
    }
    sql_.run("DELETE FROM gridpath_grids WHERE name = $1", {name_});
    sql_.run("DELETE FROM gridpath_legends WHERE name = $1", {name_});
    drop_before(std::numeric_limits<std::int64_t>::max());
    if (old->checkpoint.layer != old->original) release(old->checkpoint.layer);
    release(old->original);
    return true;
  }

  bool operator()(const Renew& renew) {
    const std::string until = "$3 + " + dialect_.now_ms;
    return sql_.finds(
        "UPDATE gridpath_grids SET leased_until_ms = CASE WHEN leased_until_ms > " + until +
            " THEN leased_until_ms ELSE " + until +
            " END WHERE name = $1 AND id = $2 AND (ttl_ms = $4 OR $4 = 0) RETURNING 1",
        {name_, renew.id, renew.lease.count(), renew.if_ttl.count()});
  }

 private:
  struct Locked {
    Head head;
    std::string original;
    Mark checkpoint;
    std::uint64_t oldest_version = 0;
    bool overdue = false;
  };

  // An update that changes nothing stands in for FOR UPDATE, which SQLite lacks.
  std::optional<Locked> lock_row() {
    const Rows rows = sql_.run(
        "UPDATE gridpath_grids SET width = width WHERE name = $1 RETURNING id, head_version, "
        "original, checkpoint, checkpoint_version, COALESCE(oldest_version, head_version), "
        "ttl_ms > 0 AND leased_until_ms < " +
            dialect_.now_ms,
        {name_});
    if (rows.empty()) return std::nullopt;
    const Row& row = rows[0];
    return Locked{{row[0].bytes, static_cast<std::uint64_t>(row[1].number)},
                  row[2].bytes,
                  {row[3].bytes, static_cast<std::uint64_t>(row[4].number)},
                  static_cast<std::uint64_t>(row[5].number),
                  row[6].number != 0};
  }

  void insert_row(const Record& record, std::chrono::milliseconds lease) {
    const Origin origin = record.forked_from.value_or(Origin{});
    const std::int64_t history = record.history ? static_cast<std::int64_t>(*record.history) : -1;
    sql_.run(
        "INSERT INTO gridpath_grids (name, id, head_version, original, original_version, "
        "checkpoint, checkpoint_version, width, height, diagonal, geometry, open_cell_count, "
        "memory_bytes, link_count, barrier_count, wants_index, ttl_ms, source, history, "
        "oldest_version, forked_from_name, forked_from_id, forked_from_version, leased_until_ms) "
        "VALUES ($1, $2, $3, $4, $5, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, "
        "NULLIF($17, -1), $18, $19, $20, $21, $22 + " +
            dialect_.now_ms + ")",
        {name_,
         record.head.id,
         record.head.version,
         record.original.layer,
         record.original.version,
         record.width,
         record.height,
         record.diagonal,
         Blob{record.geometry},
         record.figures.open_cells,
         record.figures.memory_bytes,
         record.figures.link_count,
         record.figures.barrier_count,
         record.index,
         record.ttl.count(),
         record.source,
         history,
         record.oldest_version,
         origin.name,
         origin.head.id,
         origin.head.version,
         lease.count()});
  }

  void write_entry(const LogEntry& entry) {
    constexpr std::size_t kSmallEntry = 800;  // With its name, it fits a page of SQLite's index.
    const bool is_small = entry.data.size() + entry.changes.size() <= kSmallEntry;
    sql_.run("INSERT INTO " +
                 (is_small ? dialect_.log_tables.front() : dialect_.log_tables.back()) +
                 " (name, version, from_version, data, changes) VALUES ($1, $2, $3, $4, $5)",
             {name_, entry.version, entry.from_version, Blob{entry.data}, Blob{entry.changes}});
  }

  // Makes the grid's checkpoint one of its earlier ones.
  void retire_checkpoint() {
    sql_.run(
        "INSERT INTO gridpath_history (name, version, layer, memory_bytes) SELECT name, "
        "checkpoint_version, checkpoint, memory_bytes FROM gridpath_grids WHERE name = $1",
        {name_});
  }

  // Keeps the checkpoint that `oldest` is made from, and all that follows. While the first version
  // is kept, so is the entry of its upload.
  void prune(std::uint64_t oldest, std::uint64_t checkpoint) {
    if (oldest <= 1) return;
    if (oldest >= checkpoint) return drop_before(checkpoint);
    const Rows rows =
        sql_.run("SELECT max(version) FROM gridpath_history WHERE name = $1 AND version <= $2",
                 {name_, oldest});
    if (!rows.empty()) drop_before(rows[0][0].number);
  }

  void drop_before(std::uint64_t checkpoint) {
    for (const std::string& table : dialect_.log_tables) {
      sql_.run("DELETE FROM " + table + " WHERE name = $1 AND version <= $2", {name_, checkpoint});
    }
    for (Row& row :
         sql_.run("DELETE FROM gridpath_history WHERE name = $1 AND version < $2 RETURNING layer",
                  {name_, checkpoint})) {
      release(std::move(row[0].bytes));
    }
  }

  void write_legend(const std::string& legend) {
    sql_.run(
        "INSERT INTO gridpath_legends (name, data) VALUES ($1, $2) "
        "ON CONFLICT (name) DO UPDATE SET data = excluded.data",
        {name_, Blob{legend}});
  }

  bool has_layer(const std::string& key) {
    return sql_.finds("SELECT 1 FROM gridpath_layers WHERE key = $1", {key});
  }

  bool ensure_layer(const std::optional<Layer>& layer, const std::string& key) {
    if (has_layer(key)) return true;
    if (!layer || !(layer->parent.empty() || has_layer(layer->parent))) return false;
    sql_.run(
        "INSERT INTO gridpath_layers (key, parent, depth, data) VALUES ($1, $2, "
        "COALESCE((SELECT depth + 1 FROM gridpath_layers WHERE key = $2), 0), $3)",
        {key, layer->parent, Blob{layer->data}});
    return true;
  }

  // Deletes the layer if nothing refers to it, and then its parent likewise.
  void release(std::string key) {
    while (free_layers_ && !key.empty()) {
      Rows deleted = sql_.run(
          "DELETE FROM gridpath_layers WHERE key = $1 "
          "AND NOT EXISTS (SELECT 1 FROM gridpath_grids WHERE original = $1) "
          "AND NOT EXISTS (SELECT 1 FROM gridpath_grids WHERE checkpoint = $1) "
          "AND NOT EXISTS (SELECT 1 FROM gridpath_history WHERE layer = $1) "
          "AND NOT EXISTS (SELECT 1 FROM gridpath_layers WHERE parent = $1) RETURNING parent",
          {key});
      key = deleted.empty() ? "" : std::move(deleted[0][0].bytes);
    }
  }

  Session& sql_;
  const Dialect& dialect_;
  const std::string& name_;
  bool holds_lock_;
  bool free_layers_;
};

bool touches_layers(const Change& change) {
  return !std::holds_alternative<Append>(change.action) &&
         !std::holds_alternative<Renew>(change.action);
}

}  // namespace

Result<std::vector<bool>> SqlStore::commit(std::span<const Change> changes) {
  Result<std::vector<bool>> applied = write(changes, /*free_layers=*/true);
  if (applied || applied.error().code != Code::grid_damaged || changes.size() > 1) return applied;
  // A layer with a damaged page cannot even be deleted. Leaving it behind frees the grid's name.
  return write(changes, /*free_layers=*/false);
}

Result<std::vector<bool>> SqlStore::write(std::span<const Change> changes, bool free_layers) {
  // Every writer locks the layers first and then rows by name, so replicas cannot deadlock.
  std::vector<std::size_t> order(changes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {},
                           [&](std::size_t i) -> const std::string& { return changes[i].name; });

  Session session(writer(), dialect_.begin_write);
  if (!dialect_.lock_layers.empty() && std::ranges::any_of(changes, touches_layers)) {
    session.run(dialect_.lock_layers);
  }
  std::vector<bool> applied(changes.size());
  for (const std::size_t i : order) {
    applied[i] =
        std::visit(ChangeWriter(session, dialect_, changes[i], free_layers), changes[i].action);
  }
  if (std::optional<Error> error = before_commit(session)) return *error;
  return session.finish(std::move(applied));
}

}  // namespace gridpath::store
