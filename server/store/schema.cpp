#include "server/store/schema.hpp"

#include <array>
#include <string>

namespace gridpath::store {
namespace {

// Every commit of a grid tells the replicas its name, id and version.
void create_notifications(Session& session) {
  session.run(R"(
    CREATE OR REPLACE FUNCTION gridpath_notify() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      PERFORM pg_notify('gridpath', CASE TG_OP WHEN 'DELETE' THEN concat_ws(' ', OLD.name, OLD.id, 0)
                                    ELSE concat_ws(' ', NEW.name, NEW.id, NEW.version) END);
      RETURN NULL;
    END $$)");
  session.run(R"(
    CREATE TRIGGER gridpath_notify AFTER INSERT OR DELETE OR UPDATE OF version ON gridpath_grids
    FOR EACH ROW EXECUTE FUNCTION gridpath_notify())");
}

// Blobs have tables of their own, because updating a row writes all of it again.
void create_format_1(Session& session, Engine engine) {
  const bool postgres = engine == Engine::postgres;
  const std::string key = postgres ? R"(TEXT COLLATE "C" NOT NULL)" : "TEXT NOT NULL";
  const std::string blob = postgres ? "BYTEA NOT NULL" : "BLOB NOT NULL";
  const std::string clustered = postgres ? "" : " WITHOUT ROWID";

  session.run("CREATE TABLE gridpath_grids (name " + key + R"( PRIMARY KEY,
      id TEXT NOT NULL, version BIGINT NOT NULL,
      original TEXT NOT NULL, original_version BIGINT NOT NULL,
      checkpoint TEXT NOT NULL, checkpoint_version BIGINT NOT NULL,
      width BIGINT NOT NULL, height BIGINT NOT NULL, diagonal TEXT NOT NULL,
      open_cells BIGINT NOT NULL, memory_bytes BIGINT NOT NULL, wants_index BIGINT NOT NULL,
      ttl_ms BIGINT NOT NULL, source TEXT NOT NULL, leased_until_ms BIGINT NOT NULL))" +
              clustered);
  session.run("CREATE TABLE gridpath_legends (name " + key + " PRIMARY KEY, data " + blob + ")");
  session.run("CREATE TABLE gridpath_layers (key TEXT NOT NULL PRIMARY KEY, " +
              ("parent TEXT NOT NULL, depth BIGINT NOT NULL, data " + blob) + ")");
  session.run("CREATE TABLE gridpath_log (name " + key +
              ", version BIGINT NOT NULL, from_version BIGINT NOT NULL, data " + blob +
              ", PRIMARY KEY (name, version))" + clustered);
  session.run("CREATE INDEX gridpath_by_original ON gridpath_grids (original)");
  session.run("CREATE INDEX gridpath_by_checkpoint ON gridpath_grids (checkpoint)");
  session.run(
      "CREATE INDEX gridpath_by_lease ON gridpath_grids (leased_until_ms) WHERE ttl_ms > 0");
  session.run("CREATE INDEX gridpath_by_parent ON gridpath_layers (parent)");
  if (postgres) create_notifications(session);
}

// A server of format 1 that is still running would take a world for a damaged grid, or list it as
// a plain one. Every statement by which it reads or changes a grid names this column, so now each
// fails, as in an outage. It can still renew the leases of the grids that it goes on serving.
void shut_out_format_1(Session& session, Engine engine) {
  session.run("ALTER TABLE gridpath_grids RENAME COLUMN version TO head_version");
  if (engine != Engine::postgres) return;
  session.run(R"(
    CREATE OR REPLACE FUNCTION gridpath_notify() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      PERFORM pg_notify('gridpath', CASE TG_OP WHEN 'DELETE' THEN concat_ws(' ', OLD.name, OLD.id, 0)
                                    ELSE concat_ws(' ', NEW.name, NEW.id, NEW.head_version) END);
      RETURN NULL;
    END $$)");
}

// Worlds, and room for past versions. No row is written: a null reads as empty or 0, which is right
// for every grid of format 1.
void create_format_2(Session& session, Engine engine) {
  const bool postgres = engine == Engine::postgres;
  const std::string blob = postgres ? "BYTEA" : "BLOB";
  const auto add_to_grids = [&](const std::string& column) {
    session.run("ALTER TABLE gridpath_grids ADD COLUMN " + column);
  };
  // First, since other servers lock gridpath_grids before any other table.
  shut_out_format_1(session, engine);
  add_to_grids("geometry " + blob);
  for (const char* column :
       {"link_count BIGINT", "barrier_count BIGINT", "history BIGINT", "oldest_version BIGINT",
        "forked_from_name TEXT", "forked_from_id TEXT", "forked_from_version BIGINT"}) {
    add_to_grids(column);
  }
  session.run("ALTER TABLE gridpath_log ADD COLUMN changes " + blob);
  session.run(std::string("CREATE TABLE gridpath_history (name TEXT") +
              (postgres ? R"( COLLATE "C")" : "") + R"( NOT NULL, version BIGINT NOT NULL,
      layer TEXT NOT NULL, memory_bytes BIGINT NOT NULL, PRIMARY KEY (name, version)))" +
              (postgres ? "" : " WITHOUT ROWID"));
  session.run("CREATE INDEX gridpath_by_past_layer ON gridpath_history (layer)");
}

// Two more tables for SQLite's log. A server of format 2 that is still running would compact the
// past away, so a column that it names to read or edit any grid is renamed.
void create_format_3(Session& session, Engine engine) {
  session.run("ALTER TABLE gridpath_grids RENAME COLUMN open_cells TO open_cell_count");
  if (engine != Engine::sqlite) return;
  const std::string columns = R"((name TEXT NOT NULL, version BIGINT NOT NULL,
      from_version BIGINT NOT NULL, data BLOB NOT NULL, changes BLOB)";
  session.run("CREATE TABLE gridpath_journal " + columns + ")");
  session.run("CREATE TABLE gridpath_large_log " + columns + ", PRIMARY KEY (name, version))");
}

// Step n makes format n + 1 from format n. Once released, a step never changes.
constexpr std::array kMigrations{&create_format_1, &create_format_2, &create_format_3};
static_assert(kMigrations.size() == kFormat);

}  // namespace

std::optional<Error> check_format(std::int64_t format, std::string_view what) {
  if (format >= 0 && format <= kFormat) return std::nullopt;
  return Error{Code::store_unavailable,
               std::string(what) + " has store format " + std::to_string(format) +
                   ", which is newer than this gridpath's " + std::to_string(kFormat) +
                   "; run the release that wrote it, or a later one"};
}

void migrate(Session& session, Engine engine, std::int64_t format) {
  for (; format < kFormat; ++format) kMigrations.at(format)(session, engine);
}

}  // namespace gridpath::store
