// Where grids are kept; docs/storage.md has the format. A store orders changes and keeps bytes:
// codec.hpp gives the bytes their meaning. Every method is thread-safe and may block.
//
// A grid is its checkpoint layer with its log applied. A layer is a snapshot, or a patch on a
// parent layer. Layers never change, are shared between grids, and go when nothing refers to them.
// A past version is an earlier checkpoint, with the log up to that version applied.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "proto/text/error.hpp"

namespace gridpath::store {

// One version of one grid.
struct Head {
  std::string id;
  std::uint64_t version = 0;

  friend bool operator==(const Head&, const Head&) = default;
};

struct Layer {
  std::string key;
  std::string parent;  // Empty for a snapshot.
  std::string data;
};

// Takes a grid from one version to a later one: edits that were committed together, or an upload.
struct LogEntry {
  std::uint64_t from_version = 0;
  std::uint64_t version = 0;
  std::string data;     // One patch for them all. An upload has none, as it is a checkpoint.
  std::string changes;  // What the history says of each version. It may be empty.
};

// The layer that holds a grid as it was at a version.
struct Mark {
  std::string layer;
  std::uint64_t version = 0;
};

// What edits change of all that a listing shows.
struct Figures {
  std::uint64_t open_cells = 0;
  std::uint64_t memory_bytes = 0;
  std::string legend;  // In an Append, empty if it stays.
  std::uint64_t link_count = 0;
  std::uint64_t barrier_count = 0;
};

// What a fork was made from.
struct Origin {
  std::string name;
  Head head;
};

struct Record {
  std::string name;
  Head head;
  Mark original;
  Mark checkpoint;
  std::int32_t width = 0;
  std::int32_t height = 0;  // Of one floor.
  std::string diagonal;
  std::string geometry;
  Figures figures;
  bool index = true;
  std::chrono::milliseconds ttl{0};
  std::string source;    // The digest of the file that it was loaded from, or empty.
  bool overdue = false;  // On reading: it has a ttl, and its lease has run out.
  std::optional<std::uint64_t> history;  // Nothing if the grid is older than that option.
  std::uint64_t oldest_version = 0;
  std::optional<Origin> forked_from;
};

// Creates a grid if nothing is `expected`, or else replaces that. Its checkpoint is its original.
// That layer must be stored already, or be `layer` with its parent stored; so too for a Compact.
// Both then drop the checkpoints and the log that no version from the oldest on needs.
struct Put {
  std::optional<Head> expected;
  Record record;
  std::optional<Layer> layer;
  std::chrono::milliseconds lease{0};
  std::string changes;  // For an entry of the log, unless it is empty.
};

// A new ttl, and a lease that takes the place of the old one.
struct Lifetime {
  std::chrono::milliseconds ttl{0};
  std::chrono::milliseconds lease{0};
};

// Applies if the grid has this id and is at the entry's from_version.
struct Append {
  std::string id;
  LogEntry entry;
  Figures figures;
  std::uint64_t oldest_version = entry.version;
  std::optional<Lifetime> lifetime;
};

// Moves the checkpoint forward.
struct Compact {
  std::string id;
  Mark checkpoint;
  std::optional<Layer> layer;
};

struct Erase {
  Head expected;
  bool only_if_overdue = false;
};

// Makes the lease last at least this long from now, by the store's clock.
struct Renew {
  std::string id;
  std::chrono::milliseconds lease{0};
  std::chrono::milliseconds if_ttl{0};  // Unless 0, it applies only while the grid has this ttl.
};

struct Change {
  std::string name;
  std::variant<Put, Append, Compact, Erase, Renew> action;
  bool holds_lock = false;  // The writer holds lock_edits() for this name.
};

// What a reader has already, and so need not be given.
struct Known {
  std::optional<Head> head;
  std::function<bool(const std::string& layer)> has_layer;
};

// One consistent view of a grid. If `follows_known`, the log starts at Known::head and there are no
// layers. Otherwise it starts at the checkpoint. What is lost is left out, for the reader to miss.
// Only a log that follows what is known has its `changes`.
struct Contents {
  Record record;
  bool follows_known = false;
  std::vector<Layer> layers;
  std::vector<LogEntry> log;
};

// The checkpoint that a past version starts from.
struct PastCheckpoint {
  Mark mark;
  std::uint64_t memory_bytes = 0;
};

// Has only its record if the version is not kept. Otherwise the log starts at `checkpoint`. If the
// version lies inside an entry, that is the last, and the only one with its `changes`.
struct PastContents : Contents {
  PastCheckpoint checkpoint;
};

// The entries of the log that end after a version: so many at most, and no more once their
// `changes` have come to so many bytes.
struct LogPage {
  std::uint64_t after = 0;
  std::size_t entries = 0;
  std::size_t bytes = 0;
};

// Legends can be huge, so a listing ends early once they come to this many bytes.
inline constexpr std::size_t kListedLegendBytes = std::size_t{2} << 20;

struct Listing {
  std::vector<Record> records;
  bool more = false;  // Whether others follow.
};

struct NamedHead {
  std::string name;
  Head head;
};

// Hears of changes that any replica commits. It is called on a thread of the store.
struct Follower {
  std::function<void(const NamedHead&)> changed;  // The version is 0 after a delete.
  std::function<void()> may_have_missed;
};

class Store {
 public:
  Store() = default;
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  virtual ~Store() = default;

  // One transaction, durable on return. Says of each change whether it applied: one that finds
  // other than it expects does nothing, and spoils no other. After an error nothing has changed,
  // except that a database that was lost while it committed may have kept all of it.
  virtual Result<std::vector<bool>> commit(std::span<const Change> changes) = 0;

  virtual Result<std::optional<Record>> find(const std::string& name) = 0;
  virtual Result<std::optional<Contents>> read(const std::string& name, const Known& known) = 0;
  virtual Result<std::optional<PastContents>> read_past(const std::string& name,
                                                        std::uint64_t version,
                                                        const Known& known) = 0;

  // In order, and without their `data`. There are none unless the grid has this id.
  virtual Result<std::vector<LogEntry>> read_changes(const std::string& name, const std::string& id,
                                                     const LogPage& page) = 0;

  // In the order of their names. `prefix` and `after` hold only what a name may.
  virtual Result<Listing> list(const std::string& prefix, const std::string& after,
                               std::size_t limit) = 0;

  // Of those of `names` that exist, in any order.
  virtual Result<std::vector<NamedHead>> heads(std::span<const std::string> names) = 0;

  // Some of the grids whose lease has run out.
  virtual Result<std::vector<NamedHead>> overdue(std::size_t limit) = 0;

  // How many ancestors a layer has, or nothing if it is not stored.
  virtual Result<std::optional<int>> layer_depth(const std::string& key) = 0;

  // Whether it holds grids outside this process's memory.
  virtual bool durable() const { return true; }

  // The rest is for a store that other servers write to as well.
  virtual bool shared() const { return false; }
  virtual bool available() const { return true; }

  // Replaces the follower; once this returns, the old one is not called again.
  virtual void follow(const Follower& /*follower*/) {}

  // Waits for the lock on edits of `name`. Until the result is dropped, an Append without
  // `holds_lock` does not apply. A writer that lost a race takes it, so that it cannot lose for
  // ever.
  virtual Result<std::shared_ptr<void>> lock_edits(const std::string& /*name*/) {
    return std::shared_ptr<void>();
  }
};

// `location` is "memory", "sqlite:FILE" or a postgresql:// URL. No error repeats a password.
Result<std::shared_ptr<Store>> open_store(std::string_view location);

}  // namespace gridpath::store
