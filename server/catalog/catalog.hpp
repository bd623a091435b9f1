// The named grids: a cache in front of a store. Every method is thread-safe, and none waits for a
// writer or a database unless it says that it blocks.
//
// A `done` callback is called exactly once, either before the method returns or later on one of the
// catalog's threads, where it must be quick and must not block. Edits of one grid take effect in
// the order of the calls. A write is durable, and seen by pin(), before its callback runs. A
// method is never stopped half way by its caller's Claim.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/grid/edit.hpp"
#include "core/query/query.hpp"
#include "server/catalog/grid_version.hpp"
#include "server/catalog/history/undo_log.hpp"
#include "server/runtime/memory_budget.hpp"

namespace gridpath::service {

template <class T>
using Done = std::function<void(Result<T>)>;

struct CatalogOptions {
  std::size_t index_memory = std::size_t{512} << 20;  // For each index.
  std::chrono::milliseconds index_time = std::chrono::minutes(2);
  unsigned index_builds = 2;  // At a time. If there are several, one is kept for small grids.
  std::chrono::milliseconds min_version_wait{1000};
  std::uint64_t compact_after = 256;  // Commits of one grid between two compactions of its log.
  std::uint64_t history = 1000;       // For a grid that does not say.
  std::size_t past_memory = std::size_t{256} << 20;  // For past versions that have been asked for.

  unsigned long_workers = 2;  // For each of two paces; see workers.hpp.

  // What loads, writes and builds claim their memory from, or null. Its shedder may call shed().
  MemoryBudget* memory = nullptr;
  // How much memory is free without shedding any. Index builds keep within it.
  std::function<std::size_t()> spare_memory;
};

// What acquire() waits for.
struct Wanted {
  std::uint64_t min_version = 0;  // Else, after a brief wait, version_not_reached.
  bool index = false;   // Start a build if the grid wants an index, and wait while it is building.
  bool latest = false;  // On a replica, ask the database first, unless it is down.

  // In place of the current version and the first two of these. Else version_gone or
  // version_not_reached; or `timeout`, if making it has not begun by the deadline.
  std::optional<std::uint64_t> at_version;
  Deadline deadline;
};

struct PutOptions {
  GridSettings settings;
  Precondition precondition;
  bool wait_for_index = false;
  // For --load: source_digest() of the file. If the stored grid came from the same bytes, it stays
  // as it is, with its edits.
  std::string source;
  std::string request_id;  // For the history.
};

// `legend` and `passages` apply to the base as an edit's would. With another `diagonal` or
// `diagonal_cost`, none of the base's indexes serve the fork.
struct ForkSource {
  std::string from;
  std::vector<Terrain> legend;
  std::optional<Diagonal> diagonal;
  std::optional<DiagonalCost> diagonal_cost;
  PassageEdits passages;
  std::optional<std::uint64_t> at_version;
};

struct PutResult {
  GridSummary summary;
  bool created = false;               // Else replaced, or left alone because of PutOptions::source.
  std::vector<std::string> warnings;  // Of a fork's links.
};

// Checks the grid that an edit would make, for keep_connected: an error refuses the edit. No other
// change comes between the check and the commit. It runs on a worker of the catalog, and again if
// another replica got in first or it ran out of budget, so the last run is the one that counts.
using EditGuard = std::function<std::optional<Error>(const GridPtr& edited, QueryContext budget)>;

struct EditRequest {
  EditList edits;
  Precondition precondition;
  EditGuard guard;  // May be empty.
  bool dry_run = false;
  Deadline deadline;  // For the edits and the guard together. Past it, the error is `timeout`.
  std::optional<std::chrono::milliseconds> ttl;  // A new one; zero removes it.
  std::string request_id;                        // For the history.
};

struct EditResult {
  GridSummary summary;  // After a dry run, of the current version.
  std::uint64_t changed = 0;
  std::vector<std::string> warnings;
};

struct ListQuery {
  std::string prefix;
  std::string after;
  std::size_t limit = 100;
};

struct GridPage {
  std::vector<GridSummary> grids;   // By name, bytewise. Huge legends end a page early.
  std::optional<std::string> next;  // The `after` of the next page.
};

struct GridChange {
  enum class Kind : std::uint8_t { edited, replaced, deleted, expired };
  Kind kind = Kind::edited;
  // Null once the grid has gone. Versions that were committed together share one change.
  GridVersionPtr now;

  std::string_view why_gone() const { return kind == Kind::expired ? "expired" : "deleted"; }
};

// Dropping it ends the subscription, though a call that has begun may still finish.
using Subscription = std::shared_ptr<void>;

struct CatalogCounts {
  std::size_t cached_grids = 0;
  std::size_t cached_past_versions = 0;
  std::size_t builds_running = 0;
  std::size_t builds_waiting = 0;
  bool store_available = true;
  // Totals since the start.
  std::uint64_t builds_finished = 0;
  std::uint64_t builds_cancelled = 0;
  std::uint64_t loads = 0;
  std::uint64_t evictions = 0;
  std::uint64_t expiries = 0;
  std::uint64_t commits = 0;
  std::uint64_t compactions = 0;
  std::uint64_t versions_undone = 0;    // Past versions that were made from memory,
  std::uint64_t versions_replayed = 0;  // and from the store.
};

class Catalog {
 public:
  // Blocks. `store` is the value of --store. An error's detail is fit to show to the operator.
  // A catalog that has opened is ready: no grid is read until it is used.
  static Result<std::unique_ptr<Catalog>> open(std::string_view store, CatalogOptions options = {});

  Catalog(std::shared_ptr<store::Store> store, CatalogOptions options);
  ~Catalog();

  // The hot path: the current version if it is in memory. If null, or older than wanted, acquire().
  // Both count as use of the grid, for ttl_s and for eviction.
  GridVersionPtr pin(std::string_view name) const;
  void acquire(const std::string& name, const Wanted& wanted, Done<GridVersionPtr> done);
  GridSummary summarise(const GridVersion& grid) const;

  void put(const std::string& name, GridPtr grid, PutOptions options, Done<PutResult> done);
  void fork(const std::string& name, ForkSource source, PutOptions options, Done<PutResult> done);
  void edit(const std::string& name, EditRequest request, Done<EditResult> done);
  void remove(const std::string& name, Precondition precondition, Done<std::monostate> done);
  void list(ListQuery query, const Done<GridPage>& done);

  // Fills an empty page, whose `after` is no later than `grid`, with changes up to that version: at
  // least one if there are any, or else version_gone. It may know of more than are promised.
  void changes(const GridVersionPtr& grid, ChangePage page, const Done<ChangePage>& done);

  // Calls `then`, as it would a `done`, within a tenth of a second: for trying again. After stop()
  // it never does.
  void after_a_pause(std::function<void()> then);

  // For --load, so that a file need not be parsed: whether put() would skip it. Blocks.
  bool stored_from(const std::string& name, std::string_view source);
  static std::string source_digest(std::string_view bytes);

  // Calls `listener`, as it would a `done`, for each later change of the grid, made here or on
  // another replica. Subscribe first and then pin, to miss nothing. A subscribed grid is not
  // evicted. A grid that was deleted and made again is reported as deleted.
  Subscription subscribe(const std::string& name, std::function<void(const GridChange&)> listener);

  // Frees about `bytes`, least recently used first: past versions, indexes, grids that the
  // store can give back, then undo logs. Returns what it freed. A version that a query still holds
  // is freed after it. What has been unused for less than `idle` is spared, but for past versions.
  std::size_t shed(std::size_t bytes, std::chrono::milliseconds idle = {});

  CatalogCounts counts() const;

  // Answers all that wait for an index or a version now, and starts no more builds: for SIGTERM.
  void begin_shutdown();

  // Blocks until accepted writes are committed and answered. Later calls get `overloaded`. The
  // destructor does this too, and closes the store.
  void stop();

 private:
  struct Parts;

  void deliver(const GridVersionPtr& grid, const Wanted& wanted, Done<GridVersionPtr> done);

  std::unique_ptr<Parts> parts_;
};

}  // namespace gridpath::service
