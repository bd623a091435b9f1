#include "server/store/contents.hpp"

#include <set>

namespace gridpath::store {

Contents gather_contents(Record record, const Known& known, const LayerLookup& layer,
                         const LogLookup& log) {
  Contents contents{std::move(record)};
  const Record& stored = contents.record;
  // A replacement moves the checkpoint to its own version, so no reader follows the log across one.
  contents.follows_known = known.head && known.head->id == stored.head.id &&
                           known.head->version >= stored.checkpoint.version &&
                           known.head->version <= stored.head.version;
  if (contents.follows_known) {
    if (known.head->version < stored.head.version) contents.log = log(known.head->version);
    return contents;
  }

  std::set<std::string> seen;
  for (std::string key : {stored.original.layer, stored.checkpoint.layer}) {
    while (!key.empty() && seen.insert(key).second && !(known.has_layer && known.has_layer(key))) {
      std::optional<Layer> found = layer(key);
      if (!found) break;
      key = found->parent;
      contents.layers.push_back(std::move(*found));
    }
  }
  contents.log = log(stored.checkpoint.version);
  return contents;
}

}  // namespace gridpath::store
