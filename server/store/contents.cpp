#include "server/store/contents.hpp"

#include <set>

namespace gridpath::store {
namespace {

// These, and their ancestors.
std::vector<Layer> gather_layers(std::initializer_list<std::string> keys, const Known& known,
                                 GridRows& rows) {
  std::vector<Layer> layers;
  std::set<std::string> seen;
  for (std::string key : keys) {
    while (!key.empty() && seen.insert(key).second && !(known.has_layer && known.has_layer(key))) {
      std::optional<Layer> found = rows.layer(key);
      if (!found) break;
      key = found->parent;
      layers.push_back(std::move(*found));
    }
  }
  return layers;
}

}  // namespace

Contents gather_contents(Record record, const Known& known, GridRows& rows) {
  Contents contents{std::move(record)};
  const Record& stored = contents.record;
  const std::uint64_t latest = stored.head.version;
  // A replacement moves the checkpoint to its own version, so no reader follows the log across one.
  contents.follows_known = known.head && known.head->id == stored.head.id &&
                           known.head->version >= stored.checkpoint.version &&
                           known.head->version <= latest;
  if (contents.follows_known) {
    if (known.head->version < latest) {
      contents.log = rows.log(known.head->version, latest, WithChanges::yes);
    }
    return contents;
  }
  contents.layers = gather_layers({stored.original.layer, stored.checkpoint.layer}, known, rows);
  contents.log = rows.log(stored.checkpoint.version, latest, WithChanges::no);
  return contents;
}

PastContents gather_past(Record record, std::uint64_t version, const Known& known, GridRows& rows) {
  PastContents past{{std::move(record)}};
  const Record& stored = past.record;
  if (version < stored.oldest_version || version > stored.head.version) return past;
  past.checkpoint = version >= stored.checkpoint.version
                        ? PastCheckpoint{stored.checkpoint, stored.figures.memory_bytes}
                        : rows.checkpoint_for(version).value_or(PastCheckpoint{});
  const Mark& from = past.checkpoint.mark;
  if (from.layer.empty()) return past;

  past.layers = gather_layers({from.layer}, known, rows);
  past.log = rows.log(from.version, version, WithChanges::no);
  if ((past.log.empty() ? from.version : past.log.back().version) < version) {
    if (std::optional<LogEntry> last = rows.entry_after(version)) {
      past.log.push_back(std::move(*last));
    }
  }
  return past;
}

}  // namespace gridpath::store
