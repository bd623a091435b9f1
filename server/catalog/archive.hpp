// Turns versions of grids into what the store keeps, and back. It remembers which layers are in
// memory, so that forks share their base's cells and index after loading as they did before.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>

#include "server/catalog/catalog.hpp"
#include "server/runtime/claim.hpp"
#include "server/store/store.hpp"

namespace gridpath::service {

// A layer's key is the id and version of the grid that it first held.
std::string layer_key(std::string_view id, std::uint64_t version);

// The key of the layer that holds these cells, stored or not.
std::string layer_key(const GridVersion& grid);

store::Head head_of(const GridVersion& grid);
store::Record record_of(const GridVersion& grid);
store::Append append_of(const GridVersion& before, const GridVersion& after, const Patch& patch);

// For the entry of the log that ends at `after`.
std::string pack_changes(const GridVersion& after, std::span<const store::VersionChange> changes);
GridSummary summary_of(const store::Record& record);

// out_of_space, or nothing if there is room for `bytes` more.
std::optional<Error> room_for(const CatalogOptions& options, std::size_t bytes);

// What `work` gives, or why it could not have its memory. It must not call the store.
template <class T, class Work>
Result<T> within_memory(const CatalogOptions& options, Purpose purpose, Work work) {
  if (options.memory == nullptr) return work();
  return Claim(*options.memory, purpose).result_of<T>(work);
}

class Archive {
 public:
  struct Loaded {
    GridVersionPtr grid;  // Null if the store has no such grid.
    std::size_t log_entries = 0;
    std::size_t log_bytes = 0;
    UndoLog::EntryPtr since_known;  // Or null.
  };

  Archive(store::Store& store, const CatalogOptions& options) : store_(store), options_(options) {}

  // The stored version, made from `known`, if that is not null, where the log allows. Blocks.
  Result<Loaded> load(const std::string& name, const GridVersionPtr& known);

  // A version before `current`, or version_gone. Blocks.
  Result<GridPtr> load_past(const GridVersion& current, std::uint64_t version);

  // Adds to the page the changes that the store has. Blocks.
  Result<ChangePage> load_changes(const GridVersion& current, ChangePage page);

  // The layer that would hold `grid` under `key`, or nothing if the store has it already. It is a
  // patch on the original of `relative`, if there is one and that is sensible. Blocks.
  Result<std::optional<store::Layer>> layer_for(const std::string& key, const Grid& grid,
                                                const GridVersion* relative);

  // Notes that an unedited grid's layer is in memory.
  void remember(const GridVersion& unedited);

 private:
  struct Resident {
    std::weak_ptr<const Grid> grid;
    std::weak_ptr<const IndexedGrid> indexed;
  };
  using Grids = std::unordered_map<std::string, GridPtr>;

  Result<GridVersionPtr> rebuild(const store::Contents& contents, Grids& held);
  Result<GridPtr> unpack(std::span<const store::Layer> layers, const std::string& key,
                         std::size_t memory_bytes, Grids& held);
  store::Known known_layers(Grids& held);
  GridPtr resident(const std::string& key);
  GridPtr share(const std::string& key, const GridPtr& grid);
  IndexedGridPtr share_indexed(const std::string& key, const IndexedGridPtr& indexed);

  store::Store& store_;
  const CatalogOptions& options_;
  std::mutex mutex_;
  std::unordered_map<std::string, Resident> residents_;
  std::size_t prune_at_ = 0;
};

}  // namespace gridpath::service
