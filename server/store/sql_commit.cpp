// The writing half of SqlStore. Each change first locks its grid's row and checks what it expects,
// so one that does not apply has changed nothing.
#include <algorithm>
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
    if (old) delete_rows();
    sql_.run(
        "INSERT INTO gridpath_grids (name, id, head_version, original, original_version, "
        "checkpoint, checkpoint_version, width, height, diagonal, geometry, open_cells, "
        "memory_bytes, link_count, barrier_count, wants_index, ttl_ms, source, leased_until_ms) "
        "VALUES ($1, $2, $3, $4, $5, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, "
        "$17 + " +
            dialect_.now_ms + ")",
        {name_, record.head.id, record.head.version, record.original.layer, record.original.version,
         record.width, record.height, record.diagonal, Blob{record.geometry},
         record.figures.open_cells, record.figures.memory_bytes, record.figures.link_count,
         record.figures.barrier_count, record.index, record.ttl.count(), record.source,
         put.lease.count()});
    write_legend(record.figures.legend);
    if (old) release(*old);
    return true;
  }

  bool operator()(const Append& append) {
    const LogEntry& entry = append.entry;
    const Figures& figures = append.figures;
    if (!sql_.finds(
            "UPDATE gridpath_grids SET head_version = $4, open_cells = $5, "
            "memory_bytes = $6, link_count = $7, barrier_count = $8 "
            "WHERE name = $1 AND id = $2 AND head_version = $3 AND ($9 = 1 OR " +
                dialect_.edits_unlocked + ") RETURNING 1",
            {name_, append.id, entry.from_version, entry.version, figures.open_cells,
             figures.memory_bytes, figures.link_count, figures.barrier_count, holds_lock_})) {
      return false;
    }
    sql_.run("INSERT INTO gridpath_log (name, version, from_version, data) VALUES ($1, $2, $3, $4)",
             {name_, entry.version, entry.from_version, Blob{entry.data}});
    if (!figures.legend.empty()) write_legend(figures.legend);
    return true;
  }

  bool operator()(const Compact& compact) {
    const std::optional<Locked> old = lock_row();
    const Mark& mark = compact.checkpoint;
    if (!old || old->head.id != compact.id || old->checkpoint.version >= mark.version ||
        old->head.version < mark.version || !ensure_layer(compact.layer, mark.layer)) {
      return false;
    }
    sql_.run("UPDATE gridpath_grids SET checkpoint = $2, checkpoint_version = $3 WHERE name = $1",
             {name_, mark.layer, mark.version});
    sql_.run("DELETE FROM gridpath_log WHERE name = $1 AND version <= $2", {name_, mark.version});
    release(old->checkpoint.layer);
    return true;
  }

  bool operator()(const Erase& erase) {
    const std::optional<Locked> old = lock_row();
    if (!old || old->head != erase.expected || (erase.only_if_overdue && !old->overdue)) {
      return false;
    }
    delete_rows();
    release(*old);
    return true;
  }

  bool operator()(const Renew& renew) {
    const std::string until = "$3 + " + dialect_.now_ms;
    return sql_.finds("UPDATE gridpath_grids SET leased_until_ms = CASE WHEN leased_until_ms > " +
                          until + " THEN leased_until_ms ELSE " + until +
                          " END WHERE name = $1 AND id = $2 RETURNING 1",
                      {name_, renew.id, renew.lease.count()});
  }

 private:
  struct Locked {
    Head head;
    std::string original;
    Mark checkpoint;
    bool overdue = false;
  };

  // An update that changes nothing stands in for FOR UPDATE, which SQLite lacks.
  std::optional<Locked> lock_row() {
    const Rows rows = sql_.run(
        "UPDATE gridpath_grids SET width = width WHERE name = $1 RETURNING id, head_version, "
        "original, checkpoint, checkpoint_version, ttl_ms > 0 AND leased_until_ms < " +
            dialect_.now_ms,
        {name_});
    if (rows.empty()) return std::nullopt;
    const Row& row = rows[0];
    return Locked{{row[0].bytes, static_cast<std::uint64_t>(row[1].number)},
                  row[2].bytes,
                  {row[3].bytes, static_cast<std::uint64_t>(row[4].number)},
                  row[5].number != 0};
  }

  void delete_rows() {
    sql_.run("DELETE FROM gridpath_grids WHERE name = $1", {name_});
    sql_.run("DELETE FROM gridpath_legends WHERE name = $1", {name_});
    sql_.run("DELETE FROM gridpath_log WHERE name = $1", {name_});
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
          "AND NOT EXISTS (SELECT 1 FROM gridpath_layers WHERE parent = $1) RETURNING parent",
          {key});
      key = deleted.empty() ? "" : std::move(deleted[0][0].bytes);
    }
  }

  void release(const Locked& old) {
    if (old.checkpoint.layer != old.original) release(old.checkpoint.layer);
    release(old.original);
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
