#include "server/catalog/archive.hpp"

#include <algorithm>
#include <iterator>

#include "core/grid/movement.hpp"
#include "server/catalog/patches.hpp"
#include "server/runtime/log.hpp"
#include "server/store/codec.hpp"

namespace gridpath::service {
namespace {

// A fork of a fork of a fork loads every layer below it, so a deep one starts afresh.
constexpr int kMaxLayerDepth = 8;

std::string layer_label(const store::Layer& layer) { return layer.key + "<" + layer.parent; }

std::string entry_label(const std::string& id, const store::LogEntry& entry) {
  return layer_key(id, entry.version) + "<" + std::to_string(entry.from_version);
}

std::string changes_label(const std::string& id, const store::LogEntry& entry) {
  return entry_label(id, entry) + " changes";
}

Error broken(std::string why) { return {Code::grid_damaged, std::move(why)}; }

store::Layer pack_layer(const std::string& key, const Grid& grid, const GridVersion* relative) {
  store::Layer layer{key};
  const auto patch = relative != nullptr ? patch_between(*relative->original, grid) : std::nullopt;
  if (patch) layer.parent = relative->original_layer;
  layer.data = patch ? store::encode_patch(*patch, layer_label(layer))
                     : store::encode_snapshot(grid, layer_label(layer));
  return layer;
}

Result<GridPtr> unpack_layer(const store::Layer& layer, const GridPtr& parent) {
  if (!parent) return store::decode_snapshot(layer.data, layer_label(layer));
  const Result<Patch> patch = store::decode_patch(layer.data, layer_label(layer));
  if (!patch) return patch.error();
  return parent->patched(*patch);
}

Result<std::vector<store::VersionChange>> unpack_changes(const std::string& id,
                                                         const store::LogEntry& entry) {
  auto changes = store::decode_changes(entry.changes, changes_label(id, entry));
  if (changes && changes->size() != entry.version - entry.from_version) {
    return broken("its history does not match its log");
  }
  return changes;
}

// The entry's edits as far as `until`, as one patch.
Result<Patch> patch_in(const std::string& id, const store::LogEntry& entry, std::uint64_t until) {
  if (entry.version <= until) return store::decode_patch(entry.data, entry_label(id, entry));
  auto changes = unpack_changes(id, entry);
  if (!changes) return changes.error();
  Patch part;
  for (std::size_t i = 0; entry.from_version + i < until; ++i) {
    extend(part, std::move((*changes)[i].patch));
  }
  return part;
}

// Applies the log as far as `until`, as one patch, to `grid` at `version`.
Result<GridPtr> replay(GridPtr grid, std::uint64_t version, const store::Contents& contents,
                       std::uint64_t until) {
  Patch whole;
  for (const store::LogEntry& entry : contents.log) {
    if (entry.from_version != version) break;
    Result<Patch> patch = patch_in(contents.record.head.id, entry, until);
    if (!patch) return patch.error();
    extend(whole, std::move(*patch));
    version = std::min(entry.version, until);
  }
  if (version != until) {
    return broken("the edit after version " + std::to_string(version) + " is missing");
  }
  if (whole.empty()) return grid;
  return grid->patched(whole);
}

Result<GridVersionPtr> catch_up(const GridVersionPtr& known, const store::Contents& contents) {
  const store::Record& record = contents.record;
  if (record.head.version == known->version) return known;
  const Result<GridPtr> grid =
      replay(known->indexed->grid_ptr(), known->version, contents, record.head.version);
  if (!grid) return grid.error();
  auto next = std::make_shared<GridVersion>(*known);
  next->version = record.head.version;
  next->oldest_version = record.oldest_version;
  next->settings.ttl = record.ttl;
  if (*grid != known->indexed->grid_ptr()) next->indexed = known->edited_to(*grid);
  return GridVersionPtr(std::move(next));
}

// Null if the log's changes cannot be read, which must not keep the grid itself from following.
UndoLog::EntryPtr undo_entry_for(const GridVersion& known, const GridVersion& next,
                                 const store::Contents& contents) {
  std::vector<store::VersionChange> all;
  for (const store::LogEntry& entry : contents.log) {
    auto changes = unpack_changes(next.id, entry);
    if (!changes) return nullptr;
    if (entry.version < next.version) {
      // It repeats the entry's earlier patches, which does no harm after them.
      Result<Patch> whole = patch_in(next.id, entry, entry.version);
      if (!whole) return nullptr;
      changes->back().patch = std::move(*whole);
    }
    std::ranges::move(*changes, std::back_inserter(all));
  }
  return UndoLog::make_entry(&known, next, std::move(all));
}

Error report_damage(const std::string& name, const Error& cause) {
  if (cause.code == Code::store_unavailable || cause.code == Code::out_of_space ||
      cause.code == Code::overloaded) {
    return cause;
  }
  log::error("a stored grid is damaged", {{"grid", name}, {"error", cause.detail}});
  return broken("the stored grid \"" + name + "\" is damaged: " + cause.detail +
                "; upload it again, delete it or restore a backup");
}

store::Figures figures_of(const GridVersion& grid, bool with_legend) {
  return {grid.grid().open_cells(), grid.grid().memory_bytes(),
          with_legend ? store::encode_legend(grid.grid().legend(), grid.id) : "",
          link_count_of(grid.grid()), barrier_count_of(grid.grid())};
}

bool is_as_recorded(const Grid& grid, const store::Figures& figures) {
  return grid.open_cells() == figures.open_cells && link_count_of(grid) == figures.link_count &&
         barrier_count_of(grid) == figures.barrier_count;
}

// A damaged grid is still listed, so that it can be found and deleted.
Geometry geometry_of(const store::Record& record) {
  const Result<Geometry> geometry = store::decode_geometry(record.geometry, record.head.id);
  return geometry ? *geometry : Geometry{};
}

GridSettings settings_of(const store::Record& record) {
  return {.persist = true, .index = record.index, .ttl = record.ttl, .history = record.history};
}

std::shared_ptr<const store::Origin> origin_of(const store::Record& record) {
  return record.forked_from ? std::make_shared<store::Origin>(*record.forked_from) : nullptr;
}

}  // namespace

std::string layer_key(std::string_view id, std::uint64_t version) {
  return std::string(id) + ":" + std::to_string(version);
}

std::string layer_key(const GridVersion& grid) {
  return grid.edited() ? layer_key(grid.id, grid.version) : grid.original_layer;
}

store::Head head_of(const GridVersion& grid) { return {grid.id, grid.version}; }

store::Record record_of(const GridVersion& grid) {
  return {.name = grid.name,
          .head = head_of(grid),
          .original = {grid.original_layer, grid.original_version},
          .width = grid.grid().width(),
          .height = grid.grid().lattice().floor_height(),
          .diagonal = std::string(name_of(grid.grid().diagonal())),
          .geometry = store::encode_geometry(grid.grid().geometry(), grid.id),
          .figures = figures_of(grid, true),
          .index = grid.settings.index,
          .ttl = grid.settings.ttl,
          .history = grid.settings.history,
          .oldest_version = grid.oldest_version,
          .forked_from = grid.forked_from ? std::optional(*grid.forked_from) : std::nullopt};
}

store::Append append_of(const GridVersion& before, const GridVersion& after, const Patch& patch) {
  store::LogEntry entry{before.version, after.version};
  entry.data = store::encode_patch(patch, entry_label(after.id, entry));
  return {after.id, std::move(entry), figures_of(after, patch.legend != nullptr),
          after.oldest_version};
}

std::string pack_changes(const GridVersion& after, std::span<const store::VersionChange> changes) {
  return store::encode_changes(
      changes, changes_label(after.id, {after.version - changes.size(), after.version}));
}

GridSummary summary_of(const store::Record& record) {
  return {.name = record.name,
          .id = record.head.id,
          .version = record.head.version,
          .width = record.width,
          .height = record.height,
          .diagonal = diagonal_named(record.diagonal).value_or(Diagonal::never),
          .open_cells = record.figures.open_cells,
          .memory_bytes = record.figures.memory_bytes,
          .settings = settings_of(record),
          .stored_legend = record.figures.legend,
          .geometry = geometry_of(record),
          .link_count = record.figures.link_count,
          .barrier_count = record.figures.barrier_count,
          .oldest_version = record.oldest_version,
          .forked_from = origin_of(record)};
}

std::optional<Error> room_for(const CatalogOptions& options, std::size_t bytes) {
  if (options.memory == nullptr) return std::nullopt;
  return options.memory->check_room_to_keep(bytes, Purpose::grid);
}

// `held` keeps alive the layers that the store is told to leave out.
store::Known Archive::known_layers(Grids& held) {
  const auto has_layer = [this, &held](const std::string& key) {
    const GridPtr grid = resident(key);
    if (grid) held[key] = grid;
    return grid != nullptr;
  };
  return {.has_layer = has_layer};
}

Result<Archive::Loaded> Archive::load(const std::string& name, const GridVersionPtr& known) {
  Grids held;
  store::Known have = known_layers(held);
  if (known) have.head = head_of(*known);
  const Result<std::optional<store::Contents>> read = store_.read(name, have);
  if (!read) return report_damage(name, read.error());
  if (!*read) return Loaded{};

  const store::Contents& contents = **read;
  const auto grid = within_memory<GridVersionPtr>(options_, Purpose::grid, [&] {
    return contents.follows_known ? catch_up(known, contents) : rebuild(contents, held);
  });
  if (!grid) return report_damage(name, grid.error());
  if (!is_as_recorded((*grid)->grid(), contents.record.figures)) {
    return report_damage(name,
                         broken("its cells, links or barriers are not those that were recorded"));
  }
  Loaded loaded{*grid, contents.log.size()};
  for (const store::LogEntry& entry : contents.log) loaded.log_bytes += entry.data.size();
  if (contents.follows_known && *grid != known) {
    const auto entry = within_memory<UndoLog::EntryPtr>(
        options_, Purpose::grid, [&] { return undo_entry_for(*known, **grid, contents); });
    if (entry) loaded.since_known = *entry;
  }
  return loaded;
}

Result<GridPtr> Archive::load_past(const GridVersion& current, std::uint64_t version) {
  Grids held;
  const auto read = store_.read_past(current.name, version, known_layers(held));
  if (!read) return report_damage(current.name, read.error());
  if (!*read || (*read)->record.head.id != current.id) return grid_not_found(current.name);
  const store::PastContents& past = **read;
  if (version < past.record.oldest_version) {
    return version_gone(version, past.record.oldest_version, "/at_version");
  }

  const auto grid = within_memory<GridPtr>(options_, Purpose::query, [&] {
    const store::Mark& from = past.checkpoint.mark;
    const auto checkpoint = unpack(past.layers, from.layer, past.checkpoint.memory_bytes, held);
    return checkpoint ? replay(*checkpoint, from.version, past, version) : checkpoint;
  });
  return grid ? grid : report_damage(current.name, grid.error());
}

Result<ChangePage> Archive::load_changes(const GridVersion& current, ChangePage page) {
  const auto entries =
      store_.read_changes(current.name, current.id, {page.after, page.most, page.most_bytes});
  if (!entries) return report_damage(current.name, entries.error());
  const auto filled =
      within_memory<ChangePage>(options_, Purpose::query, [&]() -> Result<ChangePage> {
        for (const store::LogEntry& entry : *entries) {
          if (page.is_full() || entry.changes.empty() || entry.from_version > page.last_version())
            break;
          auto changes = unpack_changes(current.id, entry);
          if (!changes) return changes.error();
          page.add(entry.from_version,
                   std::make_shared<const std::vector<store::VersionChange>>(std::move(*changes)));
        }
        return std::move(page);
      });
  return filled ? filled : report_damage(current.name, filled.error());
}

Result<GridVersionPtr> Archive::rebuild(const store::Contents& contents, Grids& held) {
  const store::Record& record = contents.record;
  const std::size_t bytes = record.figures.memory_bytes;
  const Result<GridPtr> original = unpack(contents.layers, record.original.layer, bytes, held);
  if (!original) return original.error();
  const Result<GridPtr> checkpoint = unpack(contents.layers, record.checkpoint.layer, bytes, held);
  if (!checkpoint) return checkpoint.error();
  const Result<GridPtr> grid =
      replay(*checkpoint, record.checkpoint.version, contents, record.head.version);
  if (!grid) return grid.error();

  // Edited forks of one base earn one index of it between them.
  IndexedGridPtr indexed = std::make_shared<const IndexedGrid>(*original);
  if (record.index) indexed = share_indexed(record.original.layer, indexed);
  if (*grid != *original) indexed = indexed->branch(*grid);
  return std::make_shared<const GridVersion>(
      GridVersion{record.name, record.head.id, record.head.version, settings_of(record), indexed,
                  *original, record.original.version, record.original.layer, record.oldest_version,
                  origin_of(record), std::make_shared<UndoLog>()});
}

Result<GridPtr> Archive::unpack(std::span<const store::Layer> layers, const std::string& key,
                                std::size_t memory_bytes, Grids& held) {
  std::vector<const store::Layer*> chain;
  std::string below = key;
  while (!below.empty() && !held.contains(below)) {
    const auto layer = std::ranges::find(layers, below, &store::Layer::key);
    if (layer == layers.end() || chain.size() == layers.size()) break;
    chain.push_back(&*layer);
    below = layer->parent;
  }
  const bool from_snapshot = below.empty() && !chain.empty();
  if (!from_snapshot && !held.contains(below)) return broken("its snapshot is missing");
  if (from_snapshot) {
    // The grid, and the flat cells that it is made from.
    if (std::optional<Error> error = room_for(options_, 2 * memory_bytes)) return *error;
  }

  GridPtr grid = from_snapshot ? nullptr : held.at(below);
  for (auto layer = chain.rbegin(); layer != chain.rend(); ++layer) {
    const Result<GridPtr> next = unpack_layer(**layer, grid);
    if (!next) return next.error();
    grid = held[(*layer)->key] = share((*layer)->key, *next);
  }
  return grid;
}

Result<std::optional<store::Layer>> Archive::layer_for(const std::string& key, const Grid& grid,
                                                       const GridVersion* relative) {
  if (relative != nullptr) {
    const Result<std::optional<int>> own_depth = store_.layer_depth(key);
    if (!own_depth) return own_depth.error();
    if (*own_depth) return std::optional<store::Layer>();
    const Result<std::optional<int>> depth = store_.layer_depth(relative->original_layer);
    if (!depth) return depth.error();
    if (depth->value_or(kMaxLayerDepth) >= kMaxLayerDepth) relative = nullptr;
  }
  return within_memory<std::optional<store::Layer>>(
      options_, Purpose::grid, [&] { return std::optional(pack_layer(key, grid, relative)); });
}

void Archive::remember(const GridVersion& unedited) {
  if (share(unedited.original_layer, unedited.original) == unedited.original &&
      unedited.settings.index) {
    share_indexed(unedited.original_layer, unedited.indexed);
  }
}

GridPtr Archive::resident(const std::string& key) {
  const std::lock_guard lock(mutex_);
  const auto found = residents_.find(key);
  return found == residents_.end() ? nullptr : found->second.grid.lock();
}

// Of two threads that unpack one layer at once, both end with the first's.
GridPtr Archive::share(const std::string& key, const GridPtr& grid) {
  const std::lock_guard lock(mutex_);
  if (residents_.size() >= prune_at_) {
    std::erase_if(residents_, [](const auto& entry) { return entry.second.grid.expired(); });
    prune_at_ = 2 * residents_.size() + 64;
  }
  Resident& entry = residents_[key];
  if (GridPtr first = entry.grid.lock()) return first;
  entry = {grid};
  return grid;
}

IndexedGridPtr Archive::share_indexed(const std::string& key, const IndexedGridPtr& indexed) {
  const std::lock_guard lock(mutex_);
  Resident& entry = residents_[key];
  if (IndexedGridPtr first = entry.indexed.lock()) return first;
  entry.indexed = indexed;
  return indexed;
}

}  // namespace gridpath::service
